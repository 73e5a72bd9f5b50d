CREATE INDEX players_by_rank ON players (score DESC, id) WHERE standing <> 'DELETED';
CREATE INDEX weekly_scores_by_rank ON weekly_scores (week, score DESC, player_id);

-- How many players have each score, which gives ranks and page starts without counting players.
-- Board 0 is the all-time board, and any other is a week. The triggers keep it.
CREATE TABLE score_counts (
    board   BIGINT NOT NULL,
    score   BIGINT NOT NULL,
    players BIGINT NOT NULL CHECK (players >= 0),
    PRIMARY KEY (board, score)
) WITHOUT ROWID;

CREATE TRIGGER count_new_player AFTER INSERT ON players WHEN NEW.standing <> 'DELETED'
BEGIN
    INSERT INTO score_counts VALUES (0, NEW.score, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_changed_player AFTER UPDATE OF score, standing ON players
WHEN OLD.score <> NEW.score OR OLD.standing <> NEW.standing
BEGIN
    UPDATE score_counts SET players = players - 1
    WHERE board = 0 AND score = OLD.score AND OLD.standing <> 'DELETED';
    INSERT INTO score_counts SELECT 0, NEW.score, 1 WHERE NEW.standing <> 'DELETED'
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_new_weekly_score AFTER INSERT ON weekly_scores
BEGIN
    INSERT INTO score_counts VALUES (NEW.week, NEW.score, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_changed_weekly_score AFTER UPDATE OF score ON weekly_scores
BEGIN
    UPDATE score_counts SET players = players - 1 WHERE board = OLD.week AND score = OLD.score;
    INSERT INTO score_counts VALUES (NEW.week, NEW.score, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_removed_weekly_score AFTER DELETE ON weekly_scores
BEGIN
    UPDATE score_counts SET players = players - 1 WHERE board = OLD.week AND score = OLD.score;
END;
