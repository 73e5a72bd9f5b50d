-- Each player's totals. A trigger adds the row, so that signing up needs to know nothing of it.
CREATE TABLE scores (
    player_id   INTEGER PRIMARY KEY REFERENCES players,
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
DROP TRIGGER count_new_player;
DROP TRIGGER count_changed_player;
ALTER TABLE players DROP COLUMN score;
ALTER TABLE players DROP COLUMN wins;
ALTER TABLE players DROP COLUMN losses;
ALTER TABLE players DROP COLUMN draws;
ALTER TABLE players DROP COLUMN streak;
ALTER TABLE players DROP COLUMN best_streak;

CREATE TRIGGER add_score AFTER INSERT ON players
BEGIN
    INSERT INTO scores (player_id) VALUES (NEW.id);
END;

CREATE TRIGGER count_new_score AFTER INSERT ON scores WHEN NEW.ranked
BEGIN
    INSERT INTO score_counts VALUES (0, NEW.score, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_changed_score AFTER UPDATE OF score, ranked ON scores
BEGIN
    UPDATE score_counts SET players = players - 1 WHERE board = 0 AND score = OLD.score AND OLD.ranked;
    INSERT INTO score_counts SELECT 0, NEW.score, 1 WHERE NEW.ranked
    ON CONFLICT DO UPDATE SET players = players + 1;
END;
