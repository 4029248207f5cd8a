-- Who ignores whom. player_name is empty where it is not known.
CREATE TABLE ignores (
    player      TEXT NOT NULL,
    player_name TEXT NOT NULL COLLATE NOCASE,
    other       TEXT NOT NULL,
    other_name  TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (player, other)
) STRICT, WITHOUT ROWID;
CREATE INDEX ignores_by_other ON ignores (other);

-- What is remembered for each player, such as how they arrange a kit.
CREATE TABLE preferences (
    player TEXT NOT NULL,
    name   TEXT NOT NULL,
    value  TEXT NOT NULL,
    PRIMARY KEY (player, name)
) STRICT, WITHOUT ROWID;

CREATE INDEX rounds_by_end ON rounds (julianday(json_extract(result, '$.ended')));

-- 1 while the file may hold bytes of rows that version 1 deleted: see Compact.
ALTER TABLE state ADD COLUMN uncompacted INTEGER NOT NULL DEFAULT 0;
UPDATE state SET uncompacted = stored > 0;
