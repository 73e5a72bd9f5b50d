-- The latest season is the one that runs.
CREATE TABLE seasons (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    started_at BIGINT NOT NULL,
    ended_at   BIGINT
);

-- A player's points in a season's duels, or their rating after its last rated bluff match.
CREATE TABLE season_scores (
    player_id   BIGINT NOT NULL REFERENCES players,
    -- The board's number in `score_counts`.
    board       BIGINT NOT NULL,
    season_id   BIGINT NOT NULL REFERENCES seasons,
    game        TEXT NOT NULL,
    score       BIGINT NOT NULL,
    provisional BOOLEAN NOT NULL DEFAULT FALSE,
    ranked      BOOLEAN NOT NULL DEFAULT TRUE,
    PRIMARY KEY (player_id, board),
    CHECK ((game = 'DUEL' AND board = -2 * season_id) OR (game = 'BLUFF' AND board = -2 * season_id - 1))
) WITHOUT ROWID;
CREATE INDEX season_scores_by_rank ON season_scores (board, score DESC, player_id) WHERE ranked;

-- A player's points in each week of a season. A week that two seasons share is split between them.
CREATE TABLE season_weeks (
    player_id BIGINT NOT NULL REFERENCES players,
    season_id BIGINT NOT NULL REFERENCES seasons,
    week      BIGINT NOT NULL,
    score     BIGINT NOT NULL,
    ranked    BOOLEAN NOT NULL DEFAULT TRUE,
    PRIMARY KEY (player_id, season_id, week)
) WITHOUT ROWID;
CREATE INDEX season_weeks_by_rank ON season_weeks (season_id, week, score DESC, player_id) WHERE ranked;

-- What a game added to the score, which is null for games from before this column.
ALTER TABLE score_history ADD COLUMN points BIGINT;
-- The season that was running when a game was counted, or when a tournament ended.
ALTER TABLE score_history ADD COLUMN season_id BIGINT;
ALTER TABLE rating_history ADD COLUMN season_id BIGINT;
ALTER TABLE tournaments ADD COLUMN season_id BIGINT;
CREATE INDEX tournaments_by_season ON tournaments (season_id, id) WHERE status = 'FINISHED';

-- The menu needs this on every page, so it is one of the site's cached settings.
ALTER TABLE site ADD COLUMN has_seasons BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TRIGGER add_to_season AFTER INSERT ON score_history WHEN NEW.season_id IS NOT NULL
BEGIN
    INSERT INTO season_scores (player_id, board, season_id, game, score)
    VALUES (NEW.player_id, -2 * NEW.season_id, NEW.season_id, 'DUEL', NEW.points)
    ON CONFLICT DO UPDATE SET score = score + excluded.score;
    INSERT INTO season_weeks (player_id, season_id, week, score)
    VALUES (NEW.player_id, NEW.season_id, NEW.week, NEW.points)
    ON CONFLICT DO UPDATE SET score = score + excluded.score;
END;

CREATE TRIGGER rate_in_season AFTER INSERT ON rating_history WHEN NEW.season_id IS NOT NULL
BEGIN
    INSERT INTO season_scores (player_id, board, season_id, game, score, provisional)
    VALUES (NEW.player_id, -2 * NEW.season_id - 1, NEW.season_id, 'BLUFF', NEW.score, NEW.provisional)
    ON CONFLICT DO UPDATE SET score = excluded.score, provisional = excluded.provisional;
END;

CREATE TRIGGER count_new_season_score AFTER INSERT ON season_scores WHEN NEW.ranked
BEGIN
    INSERT INTO score_counts VALUES (NEW.board, NEW.score, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_changed_season_score AFTER UPDATE OF score, ranked ON season_scores
BEGIN
    UPDATE score_counts SET players = players - 1 WHERE board = OLD.board AND score = OLD.score AND OLD.ranked;
    INSERT INTO score_counts SELECT NEW.board, NEW.score, 1 WHERE NEW.ranked
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_removed_season_score AFTER DELETE ON season_scores WHEN OLD.ranked
BEGIN
    UPDATE score_counts SET players = players - 1 WHERE board = OLD.board AND score = OLD.score;
END;
