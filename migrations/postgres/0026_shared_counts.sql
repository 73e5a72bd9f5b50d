-- How many players of the all-time board have each score, within each block of 512 player ids.
-- Everyone who has not played is tied at 0, and this finds a place among them without counting.
CREATE TABLE tie_counts (
    score   BIGINT NOT NULL,
    block   BIGINT NOT NULL,
    players BIGINT NOT NULL CHECK (players >= 0),
    PRIMARY KEY (score, block)
);
INSERT INTO tie_counts SELECT score, player_id / 512, count(*) FROM scores WHERE ranked GROUP BY 1, 2;

-- The players at 0 who have played, and so may stand on the podium.
CREATE INDEX scores_back_at_zero ON scores (ranked, score, player_id) WHERE score = 0 AND wins + losses + draws > 0;

-- The day whose total a game adds to. Only one of the game's two lines has it.
ALTER TABLE score_history ADD COLUMN counted_day BIGINT;

-- From now on, a count is removed as it reaches 0.
DELETE FROM score_counts WHERE players = 0;

-- `score_counts`, `tie_counts` and `daily_games` have rows that all players share. A move that
-- changed one would lock it until its commit, several round trips later, and other moves would
-- queue. So triggers only note their changes here, and the commit applies them and empties this.
CREATE UNLOGGED TABLE pending_counts (
    id     BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- A change to `daily_games` has a day, one to `tie_counts` has a block, and the others neither.
    day    BIGINT,
    board  BIGINT,
    score  BIGINT,
    block  BIGINT,
    change BIGINT NOT NULL
);

-- These tables are small but collect dead rows quickly, so a plan that scans one would soon be slow.
CREATE FUNCTION apply_pending_counts() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    pending RECORD;
BEGIN
    -- A transaction sees only its own rows, and the call for the first of them takes them all.
    IF NOT EXISTS (SELECT FROM pending_counts WHERE id = NEW.id) THEN
        RETURN NULL;
    END IF;
    -- One commit at a time changes the shared rows. The key is the one after the site's.
    PERFORM pg_advisory_xact_lock(1667330661);
    FOR pending IN
        WITH taken AS (DELETE FROM pending_counts WHERE id >= NEW.id RETURNING *)
        SELECT day, board, score, block, sum(change) AS change FROM taken
        GROUP BY day, board, score, block HAVING sum(change) <> 0
    LOOP
        IF pending.day IS NOT NULL THEN
            INSERT INTO daily_games VALUES (pending.day, pending.change)
            ON CONFLICT (day) DO UPDATE SET games = daily_games.games + pending.change;
        ELSIF pending.block IS NOT NULL THEN
            UPDATE tie_counts SET players = players + pending.change
            WHERE score = pending.score AND block = pending.block;
            IF NOT FOUND THEN
                INSERT INTO tie_counts VALUES (pending.score, pending.block, pending.change);
            ELSIF pending.change < 0 THEN
                DELETE FROM tie_counts WHERE score = pending.score AND block = pending.block AND players = 0;
            END IF;
        ELSE
            UPDATE score_counts SET players = players + pending.change
            WHERE board = pending.board AND score = pending.score;
            IF NOT FOUND THEN
                INSERT INTO score_counts VALUES (pending.board, pending.score, pending.change);
            ELSIF pending.change < 0 THEN
                DELETE FROM score_counts WHERE board = pending.board AND score = pending.score AND players = 0;
            END IF;
        END IF;
    END LOOP;
    RETURN NULL;
END;
$$;

CREATE CONSTRAINT TRIGGER apply_pending_counts AFTER INSERT ON pending_counts
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION apply_pending_counts();

-- Each score is counted twice: with its block for `tie_counts`, and without for `score_counts`.
CREATE OR REPLACE FUNCTION count_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        INSERT INTO pending_counts (board, score, block, change)
        SELECT 0, score, player_id / 512, -count(*) FROM old_rows WHERE ranked
        GROUP BY score, ROLLUP (player_id / 512);
    END IF;
    INSERT INTO pending_counts (board, score, block, change)
    SELECT 0, score, player_id / 512, count(*) FROM new_rows WHERE ranked
    GROUP BY score, ROLLUP (player_id / 512);
    RETURN NULL;
END;
$$;

CREATE OR REPLACE FUNCTION count_weekly_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        INSERT INTO pending_counts (board, score, change)
        SELECT week, score, -count(*) FROM old_rows WHERE ranked GROUP BY week, score;
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO pending_counts (board, score, change)
        SELECT week, score, count(*) FROM new_rows WHERE ranked GROUP BY week, score;
    END IF;
    RETURN NULL;
END;
$$;

CREATE OR REPLACE FUNCTION count_rating() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' AND OLD.ranked THEN
        INSERT INTO pending_counts (board, score, change) VALUES (-1, OLD.score, -1);
    END IF;
    IF TG_OP <> 'DELETE' AND NEW.ranked THEN
        INSERT INTO pending_counts (board, score, change) VALUES (-1, NEW.score, 1);
    END IF;
    RETURN NULL;
END;
$$;

CREATE OR REPLACE FUNCTION count_season_score() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' AND OLD.ranked THEN
        INSERT INTO pending_counts (board, score, change) VALUES (OLD.board, OLD.score, -1);
    END IF;
    IF TG_OP <> 'DELETE' AND NEW.ranked THEN
        INSERT INTO pending_counts (board, score, change) VALUES (NEW.board, NEW.score, 1);
    END IF;
    RETURN NULL;
END;
$$;

CREATE FUNCTION add_to_week_and_day() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO weekly_scores (player_id, week, score)
    SELECT player_id, week, sum(points) FROM new_rows WHERE points IS NOT NULL GROUP BY player_id, week
    ON CONFLICT (player_id, week) DO UPDATE SET score = weekly_scores.score + excluded.score;
    INSERT INTO pending_counts (day, change)
    SELECT counted_day, count(*) FROM new_rows WHERE counted_day IS NOT NULL GROUP BY counted_day;
    RETURN NULL;
END;
$$;

CREATE TRIGGER add_to_week_and_day AFTER INSERT ON score_history
REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION add_to_week_and_day();
