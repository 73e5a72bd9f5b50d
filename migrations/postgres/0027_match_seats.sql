-- One row for each person in a match. A player's matches are then one range of one index, whichever
-- seat they had. Triggers keep this table and the next.
CREATE TABLE match_seats (
    player_id BIGINT NOT NULL,
    match_id  BIGINT NOT NULL,
    -- Whoever has the other seat, if that is a person.
    other_id  BIGINT,
    PRIMARY KEY (player_id, match_id)
);
INSERT INTO match_seats
SELECT challenger_id, id, opponent_id FROM matches
UNION ALL SELECT opponent_id, id, challenger_id FROM matches WHERE opponent_id IS NOT NULL
ORDER BY 1, 2;
DROP INDEX matches_sent;
DROP INDEX matches_received;

-- How many seats each player has, so that a list need not count them.
CREATE TABLE match_counts (
    player_id BIGINT PRIMARY KEY,
    matches   BIGINT NOT NULL CHECK (matches >= 0)
);
INSERT INTO match_counts SELECT player_id, count(*) FROM match_seats GROUP BY player_id;

CREATE INDEX matches_against_bot ON matches (challenger_id, id) WHERE against_bot;

-- These run once for a statement. Updating one count for each of many rows would slow down
-- with every row, since a transaction keeps all the versions that it wrote.
CREATE FUNCTION count_seats() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO match_counts AS counts SELECT player_id, count(*) FROM added GROUP BY player_id
    ON CONFLICT (player_id) DO UPDATE SET matches = counts.matches + excluded.matches;
    RETURN NULL;
END $$;
CREATE TRIGGER count_seats AFTER INSERT ON match_seats REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION count_seats();

CREATE FUNCTION seat_players() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO match_seats
    SELECT challenger_id, id, opponent_id FROM added
    UNION ALL SELECT opponent_id, id, challenger_id FROM added WHERE opponent_id IS NOT NULL;
    RETURN NULL;
END $$;
CREATE TRIGGER seat_players AFTER INSERT ON matches REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION seat_players();

CREATE FUNCTION seat_link_opponent() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO match_seats VALUES (NEW.opponent_id, NEW.id, NEW.challenger_id);
    UPDATE match_seats SET other_id = NEW.opponent_id WHERE player_id = NEW.challenger_id AND match_id = NEW.id;
    RETURN NULL;
END $$;
CREATE TRIGGER seat_link_opponent AFTER UPDATE OF opponent_id ON matches
FOR EACH ROW WHEN (OLD.opponent_id IS NULL AND NEW.opponent_id IS NOT NULL)
EXECUTE FUNCTION seat_link_opponent();

-- Matches are deleted a few at a time, so this one can run for each row.
CREATE FUNCTION remove_seats() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM match_seats WHERE player_id IN (OLD.challenger_id, OLD.opponent_id) AND match_id = OLD.id;
    UPDATE match_counts SET matches = matches - 1 WHERE player_id IN (OLD.challenger_id, OLD.opponent_id);
    RETURN NULL;
END $$;
CREATE TRIGGER remove_seats AFTER DELETE ON matches FOR EACH ROW EXECUTE FUNCTION remove_seats();

-- A match takes its game's rows with it.
ALTER TABLE duels DROP CONSTRAINT duels_match_id_fkey,
    ADD FOREIGN KEY (match_id) REFERENCES matches ON DELETE CASCADE;
ALTER TABLE duel_deals DROP CONSTRAINT duel_deals_match_id_fkey,
    ADD FOREIGN KEY (match_id) REFERENCES matches ON DELETE CASCADE;
ALTER TABLE bluffs DROP CONSTRAINT bluffs_match_id_fkey,
    ADD FOREIGN KEY (match_id) REFERENCES matches ON DELETE CASCADE;
ALTER TABLE bluff_rounds DROP CONSTRAINT bluff_rounds_match_id_fkey,
    ADD FOREIGN KEY (match_id) REFERENCES bluffs ON DELETE CASCADE;

-- PostgreSQL takes a partial index that was empty when it last looked to be free, and reads all of
-- it for any query that implies its condition. So each index of open matches gets a condition that
-- only its own queries imply.
DROP INDEX matches_open_by_deadline;
CREATE INDEX matches_open_by_deadline ON matches (deadline) WHERE status IN ('WAITING', 'PLAYING');
DROP INDEX matches_open_sent;
CREATE INDEX matches_open_sent ON matches (challenger_id, id) WHERE ended_at IS NULL AND challenger_id IS NOT NULL;
DROP INDEX matches_open_received;
CREATE INDEX matches_open_received ON matches (opponent_id, id) WHERE ended_at IS NULL AND opponent_id IS NOT NULL;
