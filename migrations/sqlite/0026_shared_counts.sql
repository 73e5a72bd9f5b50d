-- How many players of the all-time board have each score, within each block of 512 player ids.
-- Everyone who has not played is tied at 0, and this finds a place among them without counting.
CREATE TABLE tie_counts (
    score   BIGINT NOT NULL,
    block   BIGINT NOT NULL,
    players BIGINT NOT NULL CHECK (players >= 0),
    PRIMARY KEY (score, block)
) WITHOUT ROWID;
INSERT INTO tie_counts SELECT score, player_id / 512, count(*) FROM scores WHERE ranked GROUP BY 1, 2;

-- The players at 0 who have played, and so may stand on the podium.
CREATE INDEX scores_back_at_zero ON scores (ranked, score, player_id) WHERE score = 0 AND wins + losses + draws > 0;

-- The day whose total a game adds to. Only one of the game's two lines has it.
ALTER TABLE score_history ADD COLUMN counted_day BIGINT;

-- From now on, a count is removed as it reaches 0.
DELETE FROM score_counts WHERE players = 0;

CREATE TRIGGER remove_empty_score_count AFTER UPDATE ON score_counts WHEN NEW.players = 0
BEGIN
    DELETE FROM score_counts WHERE board = NEW.board AND score = NEW.score;
END;

CREATE TRIGGER remove_empty_tie_count AFTER UPDATE ON tie_counts WHEN NEW.players = 0
BEGIN
    DELETE FROM tie_counts WHERE score = NEW.score AND block = NEW.block;
END;

CREATE TRIGGER count_new_tie AFTER INSERT ON scores WHEN NEW.ranked
BEGIN
    INSERT INTO tie_counts VALUES (NEW.score, NEW.player_id / 512, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_changed_tie AFTER UPDATE OF score, ranked ON scores
WHEN OLD.score <> NEW.score OR OLD.ranked <> NEW.ranked
BEGIN
    UPDATE tie_counts SET players = players - 1
    WHERE score = OLD.score AND block = OLD.player_id / 512 AND OLD.ranked;
    INSERT INTO tie_counts SELECT NEW.score, NEW.player_id / 512, 1 WHERE NEW.ranked
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER add_to_week_and_day AFTER INSERT ON score_history WHEN NEW.points IS NOT NULL
BEGIN
    INSERT INTO weekly_scores (player_id, week, score) VALUES (NEW.player_id, NEW.week, NEW.points)
    ON CONFLICT DO UPDATE SET score = score + excluded.score;
    INSERT INTO daily_games SELECT NEW.counted_day, 1 WHERE NEW.counted_day IS NOT NULL
    ON CONFLICT DO UPDATE SET games = games + 1;
END;
