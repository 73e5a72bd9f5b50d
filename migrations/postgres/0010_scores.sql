-- Each player's totals. A trigger adds the row, so that signing up needs to know nothing of it.
CREATE TABLE scores (
    player_id   BIGINT PRIMARY KEY REFERENCES players,
    -- Whether the player is on the boards.
    ranked      BOOLEAN NOT NULL DEFAULT TRUE,
    score       BIGINT NOT NULL DEFAULT 0,
    wins        BIGINT NOT NULL DEFAULT 0,
    losses      BIGINT NOT NULL DEFAULT 0,
    draws       BIGINT NOT NULL DEFAULT 0,
    streak      BIGINT NOT NULL DEFAULT 0,
    best_streak BIGINT NOT NULL DEFAULT 0
);

INSERT INTO scores (player_id, ranked, score, wins, losses, draws, streak, best_streak)
SELECT id, standing <> 'DELETED', score, wins, losses, draws, streak, best_streak FROM players;

CREATE INDEX scores_by_rank ON scores (score DESC, player_id) WHERE ranked;

DROP INDEX players_by_rank;
DROP TRIGGER count_player ON players;
DROP FUNCTION count_player;
ALTER TABLE players DROP COLUMN score;
ALTER TABLE players DROP COLUMN wins;
ALTER TABLE players DROP COLUMN losses;
ALTER TABLE players DROP COLUMN draws;
ALTER TABLE players DROP COLUMN streak;
ALTER TABLE players DROP COLUMN best_streak;

-- These triggers run once a statement. Run once a row, a bulk load would update the count of
-- score 0 for every player, and PostgreSQL slows down with each update of a row in a transaction.
CREATE FUNCTION add_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO scores (player_id) SELECT id FROM new_rows;
    RETURN NULL;
END;
$$;

CREATE FUNCTION count_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        UPDATE score_counts SET players = score_counts.players - gone.players
        FROM (SELECT score, count(*) AS players FROM old_rows WHERE ranked GROUP BY score) AS gone
        WHERE board = 0 AND score_counts.score = gone.score;
    END IF;
    INSERT INTO score_counts SELECT 0, score, count(*) FROM new_rows WHERE ranked GROUP BY score
    ON CONFLICT (board, score) DO UPDATE SET players = score_counts.players + excluded.players;
    RETURN NULL;
END;
$$;

CREATE TRIGGER add_scores AFTER INSERT ON players
REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION add_scores();

CREATE TRIGGER count_new_scores AFTER INSERT ON scores
REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION count_scores();

CREATE TRIGGER count_changed_scores AFTER UPDATE ON scores
REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION count_scores();
