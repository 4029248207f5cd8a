SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA roundhouse;
ALTER SCHEMA roundhouse OWNER TO roundhouse;
CREATE FUNCTION roundhouse.field(document text, name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT replace(document, '\u0000', '\u0020')::json ->> name $$;
ALTER FUNCTION roundhouse.field(document text, name text) OWNER TO roundhouse;
CREATE FUNCTION roundhouse.instant(rfc3339 text) RETURNS timestamp with time zone
    LANGUAGE plpgsql IMMUTABLE
    AS $$ BEGIN RETURN rfc3339::timestamptz(3); END $$;
ALTER FUNCTION roundhouse.instant(rfc3339 text) OWNER TO roundhouse;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE roundhouse.actions (
    line bigint NOT NULL,
    entry text NOT NULL
);
ALTER TABLE roundhouse.actions OWNER TO roundhouse;
CREATE TABLE roundhouse.appearances (
    player text NOT NULL COLLATE pg_catalog."C",
    round bigint NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    played text NOT NULL
);
ALTER TABLE roundhouse.appearances OWNER TO roundhouse;
CREATE TABLE roundhouse.counted (
    first bigint NOT NULL,
    last bigint NOT NULL
);
ALTER TABLE roundhouse.counted OWNER TO roundhouse;
CREATE TABLE roundhouse.files (
    folder text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    data bytea NOT NULL
);
ALTER TABLE ONLY roundhouse.files ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE roundhouse.files OWNER TO roundhouse;
CREATE TABLE roundhouse.format (
    version integer NOT NULL
);
ALTER TABLE roundhouse.format OWNER TO roundhouse;
CREATE TABLE roundhouse.ignores (
    player text NOT NULL COLLATE pg_catalog."C",
    player_name text NOT NULL COLLATE pg_catalog."C",
    other text NOT NULL COLLATE pg_catalog."C",
    other_name text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE roundhouse.ignores OWNER TO roundhouse;
CREATE TABLE roundhouse.players (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    last_played bigint NOT NULL,
    profile text NOT NULL
);
ALTER TABLE roundhouse.players OWNER TO roundhouse;
CREATE TABLE roundhouse.preferences (
    player text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
ALTER TABLE roundhouse.preferences OWNER TO roundhouse;
CREATE TABLE roundhouse.records (
    kind text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C",
    player_name text NOT NULL COLLATE pg_catalog."C",
    other text NOT NULL COLLATE pg_catalog."C",
    other_name text NOT NULL COLLATE pg_catalog."C",
    expires bigint NOT NULL,
    value text NOT NULL
);
ALTER TABLE roundhouse.records OWNER TO roundhouse;
CREATE TABLE roundhouse.revisions (
    kind text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL
);
ALTER TABLE roundhouse.revisions OWNER TO roundhouse;
CREATE TABLE roundhouse.rounds (
    round bigint NOT NULL,
    match_id text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    result text NOT NULL
);
ALTER TABLE roundhouse.rounds OWNER TO roundhouse;
CREATE TABLE roundhouse.standings (
    player text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C",
    stat text NOT NULL COLLATE pg_catalog."C",
    period text NOT NULL COLLATE pg_catalog."C",
    value bigint NOT NULL,
    round bigint NOT NULL
);
ALTER TABLE roundhouse.standings OWNER TO roundhouse;
CREATE TABLE roundhouse.state (
    id text NOT NULL,
    reserved bigint NOT NULL,
    stored bigint NOT NULL,
    kept bigint NOT NULL,
    totalled bigint NOT NULL
);
ALTER TABLE roundhouse.state OWNER TO roundhouse;
INSERT INTO roundhouse.appearances VALUES ('4a3d2ef7-e594-574c-a229-70e7d1146a21', 2, 'mace', '{"round":2,"game":"mace","outcome":"won","ended":"2026-03-31T12:00:02Z","players":2,"winners":["ana"],"line":{"uuid":"4a3d2ef7-e594-574c-a229-70e7d1146a21","name":"ben","kills":0,"deaths":1,"damageDealt":0,"damageTaken":20,"placement":2,"won":false,"score":0,"objectives":0,"experience":10}}');
INSERT INTO roundhouse.appearances VALUES ('4a3d2ef7-e594-574c-a229-70e7d1146a21', 3, 'mace', '{"round":3,"game":"mace","outcome":"won","ended":"2026-03-31T12:00:03Z","players":2,"winners":["ben"],"line":{"uuid":"4a3d2ef7-e594-574c-a229-70e7d1146a21","name":"ben","kills":1,"deaths":0,"damageDealt":7.5,"damageTaken":0,"placement":1,"won":true,"score":0,"objectives":0,"experience":60}}');
INSERT INTO roundhouse.appearances VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 2, 'mace', '{"round":2,"game":"mace","outcome":"won","ended":"2026-03-31T12:00:02Z","players":2,"winners":["ana"],"line":{"uuid":"ef6e055f-38aa-5623-b611-0ceb88e3b079","name":"ana","kills":1,"deaths":0,"damageDealt":7.5,"damageTaken":0,"placement":1,"won":true,"score":0,"objectives":0,"experience":60}}');
INSERT INTO roundhouse.appearances VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 3, 'mace', '{"round":3,"game":"mace","outcome":"won","ended":"2026-03-31T12:00:03Z","players":2,"winners":["ben"],"line":{"uuid":"ef6e055f-38aa-5623-b611-0ceb88e3b079","name":"ana","kills":0,"deaths":1,"damageDealt":0,"damageTaken":20,"placement":2,"won":false,"score":0,"objectives":0,"experience":10}}');
INSERT INTO roundhouse.counted VALUES (1, 3);
INSERT INTO roundhouse.format VALUES (3);
INSERT INTO roundhouse.ignores VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 'ana', '4a3d2ef7-e594-574c-a229-70e7d1146a21', 'ben');
INSERT INTO roundhouse.players VALUES ('4a3d2ef7-e594-574c-a229-70e7d1146a21', 'ben', 1774958403000, '{"uuid":"4a3d2ef7-e594-574c-a229-70e7d1146a21","name":"ben","experience":80,"lastPlayed":"2026-03-31T12:00:03Z","total":{"rounds":3,"wins":1,"kills":1,"deaths":2,"damageDealt":7.5,"damageTaken":40,"score":0,"objectives":0},"games":{"mace":{"rounds":3,"wins":1,"kills":1,"deaths":2,"damageDealt":7.5,"damageTaken":40,"score":0,"objectives":0}}}');
INSERT INTO roundhouse.players VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 'ana', 1774958403000, '{"uuid":"ef6e055f-38aa-5623-b611-0ceb88e3b079","name":"ana","experience":130,"lastPlayed":"2026-03-31T12:00:03Z","total":{"rounds":3,"wins":2,"kills":2,"deaths":1,"damageDealt":15,"damageTaken":20,"score":0,"objectives":0},"games":{"mace":{"rounds":3,"wins":2,"kills":2,"deaths":1,"damageDealt":15,"damageTaken":20,"score":0,"objectives":0}}}');
INSERT INTO roundhouse.preferences VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 'game/duels/kit', 'archer');
INSERT INTO roundhouse.records VALUES ('friend', 'ana/ben', 'ef6e055f-38aa-5623-b611-0ceb88e3b079', 'ana', '4a3d2ef7-e594-574c-a229-70e7d1146a21', 'ben', 9223372036854775807, '{"version":1}');
INSERT INTO roundhouse.revisions VALUES ('friend', 1798679958553236);
INSERT INTO roundhouse.rounds VALUES (2, 'match-2', 'mace', 0, '{"match":"match-2","round":2,"game":"mace","outcome":"won","started":"2026-03-31T12:00:00Z","ended":"2026-03-31T12:00:02Z","ticks":20,"players":[{"uuid":"ef6e055f-38aa-5623-b611-0ceb88e3b079","name":"ana","kills":1,"deaths":0,"damageDealt":7.5,"damageTaken":0,"placement":1,"won":true,"score":0,"objectives":0,"experience":60},{"uuid":"4a3d2ef7-e594-574c-a229-70e7d1146a21","name":"ben","kills":0,"deaths":1,"damageDealt":0,"damageTaken":20,"placement":2,"won":false,"score":0,"objectives":0,"experience":10}]}');
INSERT INTO roundhouse.rounds VALUES (3, 'match-3', 'mace', 0, '{"match":"match-3","round":3,"game":"mace","outcome":"won","started":"2026-03-31T12:00:00Z","ended":"2026-03-31T12:00:03Z","ticks":20,"players":[{"uuid":"4a3d2ef7-e594-574c-a229-70e7d1146a21","name":"ben","kills":1,"deaths":0,"damageDealt":7.5,"damageTaken":0,"placement":1,"won":true,"score":0,"objectives":0,"experience":60},{"uuid":"ef6e055f-38aa-5623-b611-0ceb88e3b079","name":"ana","kills":0,"deaths":1,"damageDealt":0,"damageTaken":20,"placement":2,"won":false,"score":0,"objectives":0,"experience":10}]}');
INSERT INTO roundhouse.standings VALUES ('4a3d2ef7-e594-574c-a229-70e7d1146a21', 'mace', 'kills', '2026-03', 1, 3);
INSERT INTO roundhouse.standings VALUES ('4a3d2ef7-e594-574c-a229-70e7d1146a21', 'mace', 'kills', '2026-W14', 1, 3);
INSERT INTO roundhouse.standings VALUES ('4a3d2ef7-e594-574c-a229-70e7d1146a21', 'mace', 'kills', 'all', 1, 3);
INSERT INTO roundhouse.standings VALUES ('4a3d2ef7-e594-574c-a229-70e7d1146a21', 'mace', 'wins', '2026-03', 1, 3);
INSERT INTO roundhouse.standings VALUES ('4a3d2ef7-e594-574c-a229-70e7d1146a21', 'mace', 'wins', '2026-W14', 1, 3);
INSERT INTO roundhouse.standings VALUES ('4a3d2ef7-e594-574c-a229-70e7d1146a21', 'mace', 'wins', 'all', 1, 3);
INSERT INTO roundhouse.standings VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 'mace', 'kills', '2026-03', 2, 2);
INSERT INTO roundhouse.standings VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 'mace', 'kills', '2026-W14', 2, 2);
INSERT INTO roundhouse.standings VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 'mace', 'kills', 'all', 2, 2);
INSERT INTO roundhouse.standings VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 'mace', 'wins', '2026-03', 2, 2);
INSERT INTO roundhouse.standings VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 'mace', 'wins', '2026-W14', 2, 2);
INSERT INTO roundhouse.standings VALUES ('ef6e055f-38aa-5623-b611-0ceb88e3b079', 'mace', 'wins', 'all', 2, 2);
INSERT INTO roundhouse.state VALUES ('07c020f4-28ed-4702-ac4d-679527fae693', 1000, 3, 2, 0);
ALTER TABLE ONLY roundhouse.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (line);
ALTER TABLE ONLY roundhouse.appearances
    ADD CONSTRAINT appearances_pkey PRIMARY KEY (player, round);
ALTER TABLE ONLY roundhouse.counted
    ADD CONSTRAINT counted_pkey PRIMARY KEY (first);
ALTER TABLE ONLY roundhouse.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (folder, name);
ALTER TABLE ONLY roundhouse.ignores
    ADD CONSTRAINT ignores_pkey PRIMARY KEY (player, other);
ALTER TABLE ONLY roundhouse.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY roundhouse.preferences
    ADD CONSTRAINT preferences_pkey PRIMARY KEY (player, name);
ALTER TABLE ONLY roundhouse.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (kind, key);
ALTER TABLE ONLY roundhouse.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY roundhouse.rounds
    ADD CONSTRAINT rounds_match_id_key UNIQUE (match_id);
ALTER TABLE ONLY roundhouse.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (round);
ALTER TABLE ONLY roundhouse.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (player, game, stat, period);
CREATE INDEX appearances_by_round ON roundhouse.appearances USING btree (round);
CREATE INDEX ignores_by_other ON roundhouse.ignores USING btree (other);
CREATE INDEX players_by_name ON roundhouse.players USING btree (lower(name), last_played);
CREATE INDEX records_by_expiry ON roundhouse.records USING btree (expires);
CREATE INDEX records_by_other ON roundhouse.records USING btree (other, kind);
CREATE INDEX records_by_player ON roundhouse.records USING btree (player, kind);
CREATE INDEX rounds_by_end ON roundhouse.rounds USING btree (roundhouse.instant(roundhouse.field(result, 'ended'::text)), round);
CREATE INDEX rounds_by_game ON roundhouse.rounds USING btree (game, round);
CREATE INDEX standings_in_order ON roundhouse.standings USING btree (game, stat, period, value DESC, round, player);
