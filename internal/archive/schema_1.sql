-- One row: see the type state.
CREATE TABLE state (
    id       TEXT    NOT NULL,
    reserved INTEGER NOT NULL,
    stored   INTEGER NOT NULL,
    kept     INTEGER NOT NULL,
    totalled INTEGER NOT NULL
) STRICT;
INSERT INTO state VALUES ('', 0, 0, 0, 0);

-- The number of every round ever stored, as ranges. Pruning leaves it alone.
CREATE TABLE counted (
    first INTEGER PRIMARY KEY,
    last  INTEGER NOT NULL
) STRICT;

-- The rounds that are kept. sequence is state.stored as of this round.
CREATE TABLE rounds (
    round    INTEGER PRIMARY KEY,
    match_id TEXT    NOT NULL UNIQUE,
    game     TEXT    NOT NULL,
    sequence INTEGER NOT NULL,
    result   TEXT    NOT NULL -- stats.Result, as JSON
) STRICT;
CREATE INDEX rounds_by_game ON rounds (game, round);

CREATE TABLE appearances (
    player TEXT    NOT NULL,
    round  INTEGER NOT NULL,
    game   TEXT    NOT NULL,
    played TEXT    NOT NULL, -- stats.Played, as JSON
    PRIMARY KEY (player, round)
) STRICT, WITHOUT ROWID;
CREATE INDEX appearances_by_round ON appearances (round);

CREATE TABLE players (
    id          TEXT    PRIMARY KEY,
    name        TEXT    NOT NULL COLLATE NOCASE,
    last_played INTEGER NOT NULL, -- Unix milliseconds
    profile     TEXT    NOT NULL  -- stats.Profile, as JSON
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_name ON players (name, last_played);

CREATE TABLE standings (
    player TEXT    NOT NULL,
    game   TEXT    NOT NULL,
    stat   TEXT    NOT NULL,
    period TEXT    NOT NULL,
    value  INTEGER NOT NULL,
    round  INTEGER NOT NULL,
    PRIMARY KEY (player, game, stat, period)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (game, stat, period, value DESC, round, player);
