-- One row for each person in a match. A player's matches are then one range of one index, whichever
-- seat they had. Triggers keep this table and the next.
CREATE TABLE match_seats (
    player_id BIGINT NOT NULL,
    match_id  BIGINT NOT NULL,
    -- Whoever has the other seat, if that is a person.
    other_id  BIGINT,
    PRIMARY KEY (player_id, match_id)
) WITHOUT ROWID;
INSERT INTO match_seats
SELECT challenger_id, id, opponent_id FROM matches
UNION ALL SELECT opponent_id, id, challenger_id FROM matches WHERE opponent_id IS NOT NULL
ORDER BY 1, 2;
DROP INDEX matches_sent;
DROP INDEX matches_received;

-- How many seats each player has, so that a list need not count them.
CREATE TABLE match_counts (
    player_id INTEGER PRIMARY KEY,
    matches   BIGINT NOT NULL CHECK (matches >= 0)
);
INSERT INTO match_counts SELECT player_id, count(*) FROM match_seats GROUP BY player_id;

CREATE INDEX matches_against_bot ON matches (challenger_id, id) WHERE against_bot;

CREATE TRIGGER count_seat AFTER INSERT ON match_seats
BEGIN
    INSERT INTO match_counts VALUES (NEW.player_id, 1) ON CONFLICT DO UPDATE SET matches = matches + 1;
END;

CREATE TRIGGER uncount_seat AFTER DELETE ON match_seats
BEGIN
    UPDATE match_counts SET matches = matches - 1 WHERE player_id = OLD.player_id;
END;

CREATE TRIGGER seat_players AFTER INSERT ON matches
BEGIN
    INSERT INTO match_seats VALUES (NEW.challenger_id, NEW.id, NEW.opponent_id);
    INSERT INTO match_seats SELECT NEW.opponent_id, NEW.id, NEW.challenger_id WHERE NEW.opponent_id IS NOT NULL;
END;

CREATE TRIGGER seat_link_opponent AFTER UPDATE OF opponent_id ON matches
WHEN OLD.opponent_id IS NULL AND NEW.opponent_id IS NOT NULL
BEGIN
    INSERT INTO match_seats VALUES (NEW.opponent_id, NEW.id, NEW.challenger_id);
    UPDATE match_seats SET other_id = NEW.opponent_id WHERE player_id = NEW.challenger_id AND match_id = NEW.id;
END;

-- A match takes its game's rows with it. SQLite cannot add a cascade to an existing foreign key.
CREATE TRIGGER remove_match BEFORE DELETE ON matches
BEGIN
    DELETE FROM match_seats WHERE player_id IN (OLD.challenger_id, OLD.opponent_id) AND match_id = OLD.id;
    DELETE FROM duels WHERE match_id = OLD.id;
    DELETE FROM duel_deals WHERE match_id = OLD.id;
    DELETE FROM bluff_rounds WHERE match_id = OLD.id;
    DELETE FROM bluffs WHERE match_id = OLD.id;
END;

-- PostgreSQL takes a partial index that was empty when it last looked to be free, and reads all of
-- it for any query that implies its condition. So each index of open matches gets a condition that
-- only its own queries imply.
DROP INDEX matches_open_by_deadline;
CREATE INDEX matches_open_by_deadline ON matches (deadline) WHERE status IN ('WAITING', 'PLAYING');
