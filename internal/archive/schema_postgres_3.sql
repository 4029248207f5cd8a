-- The tables of schema_1.sql to schema_3.sql, for PostgreSQL, and tables for what
-- the other types keep in files. "C" makes text sort by its bytes, as in SQLite.

CREATE TABLE format (version integer NOT NULL);
INSERT INTO format VALUES (3);

CREATE TABLE state (
    id       text   NOT NULL,
    reserved bigint NOT NULL,
    stored   bigint NOT NULL,
    kept     bigint NOT NULL,
    totalled bigint NOT NULL
);
INSERT INTO state VALUES ('', 0, 0, 0, 0);

CREATE TABLE counted (
    first bigint PRIMARY KEY,
    last  bigint NOT NULL
);

-- PostgreSQL reads no part of a JSON document that has the character 0 anywhere.
CREATE FUNCTION field(document text, name text) RETURNS text LANGUAGE sql IMMUTABLE
    AS $$ SELECT replace(document, '\u0000', '\u0020')::json ->> name $$;
-- Every time here names its zone, so no setting changes the outcome.
CREATE FUNCTION instant(rfc3339 text) RETURNS timestamptz LANGUAGE plpgsql IMMUTABLE
    AS $$ BEGIN RETURN rfc3339::timestamptz(3); END $$;

CREATE TABLE rounds (
    round    bigint           PRIMARY KEY,
    match_id text COLLATE "C" NOT NULL UNIQUE,
    game     text COLLATE "C" NOT NULL,
    sequence bigint           NOT NULL,
    result   text             NOT NULL
);
CREATE INDEX rounds_by_game ON rounds (game, round);
CREATE INDEX rounds_by_end ON rounds (instant(field(result, 'ended')), round);

CREATE TABLE appearances (
    player text COLLATE "C" NOT NULL,
    round  bigint           NOT NULL,
    game   text COLLATE "C" NOT NULL,
    played text             NOT NULL,
    PRIMARY KEY (player, round)
);
CREATE INDEX appearances_by_round ON appearances (round);

CREATE TABLE players (
    id          text COLLATE "C" PRIMARY KEY,
    name        text COLLATE "C" NOT NULL,
    last_played bigint           NOT NULL,
    profile     text             NOT NULL
);
CREATE INDEX players_by_name ON players (lower(name), last_played);

CREATE TABLE standings (
    player text COLLATE "C" NOT NULL,
    game   text COLLATE "C" NOT NULL,
    stat   text COLLATE "C" NOT NULL,
    period text COLLATE "C" NOT NULL,
    value  bigint           NOT NULL,
    round  bigint           NOT NULL,
    PRIMARY KEY (player, game, stat, period)
);
CREATE INDEX standings_in_order ON standings (game, stat, period, value DESC, round, player);

CREATE TABLE ignores (
    player      text COLLATE "C" NOT NULL,
    player_name text COLLATE "C" NOT NULL,
    other       text COLLATE "C" NOT NULL,
    other_name  text COLLATE "C" NOT NULL,
    PRIMARY KEY (player, other)
);
CREATE INDEX ignores_by_other ON ignores (other);

CREATE TABLE preferences (
    player text COLLATE "C" NOT NULL,
    name   text COLLATE "C" NOT NULL,
    value  text             NOT NULL,
    PRIMARY KEY (player, name)
);

CREATE TABLE records (
    kind        text COLLATE "C" NOT NULL,
    key         text COLLATE "C" NOT NULL,
    player      text COLLATE "C" NOT NULL,
    player_name text COLLATE "C" NOT NULL,
    other       text COLLATE "C" NOT NULL,
    other_name  text COLLATE "C" NOT NULL,
    expires     bigint           NOT NULL,
    value       text             NOT NULL,
    PRIMARY KEY (kind, key)
);
CREATE INDEX records_by_player ON records (player, kind);
CREATE INDEX records_by_other ON records (other, kind);
CREATE INDEX records_by_expiry ON records (expires);

CREATE TABLE revisions (
    kind     text COLLATE "C" PRIMARY KEY,
    revision bigint           NOT NULL
);

-- The entries of the moderation log, numbered from 1.
CREATE TABLE actions (
    line  bigint PRIMARY KEY,
    entry text   NOT NULL -- JSON
);

-- Replays, pictures and maps. Uncompressed, a piece can be read without the rest.
CREATE TABLE files (
    folder text COLLATE "C" NOT NULL,
    name   text COLLATE "C" NOT NULL,
    data   bytea            NOT NULL,
    PRIMARY KEY (folder, name)
);
ALTER TABLE files ALTER data SET STORAGE EXTERNAL;
