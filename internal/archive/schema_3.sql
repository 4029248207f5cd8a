-- See the type Record. player and other are empty where it concerns nobody.
CREATE TABLE records (
    kind        TEXT    NOT NULL,
    key         TEXT    NOT NULL,
    player      TEXT    NOT NULL,
    player_name TEXT    NOT NULL,
    other       TEXT    NOT NULL,
    other_name  TEXT    NOT NULL,
    expires     INTEGER NOT NULL, -- Unix milliseconds; the highest integer for never
    value       TEXT    NOT NULL, -- JSON
    PRIMARY KEY (kind, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX records_by_player ON records (player, kind);
CREATE INDEX records_by_other ON records (other, kind);
CREATE INDEX records_by_expiry ON records (expires);

CREATE TABLE revisions (
    kind     TEXT    PRIMARY KEY,
    revision INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Under the YAML type, the records whose files are behind the index.
CREATE TABLE unfiled (
    kind TEXT NOT NULL,
    key  TEXT NOT NULL,
    PRIMARY KEY (kind, key)
) STRICT, WITHOUT ROWID;
