-- A player's Glicko-2 rating in the bluff match, from their first rated match on.
CREATE TABLE ratings (
    player_id  INTEGER PRIMARY KEY REFERENCES players,
    -- Whether the player is on the board.
    ranked     BOOLEAN NOT NULL DEFAULT TRUE,
    -- The rating as players see it, rounded.
    score      BIGINT NOT NULL,
    -- Glicko-2's three numbers, in billionths.
    rating     BIGINT NOT NULL,
    deviation  BIGINT NOT NULL,
    volatility BIGINT NOT NULL,
    wins       BIGINT NOT NULL,
    losses     BIGINT NOT NULL,
    draws      BIGINT NOT NULL,
    rated_at   BIGINT NOT NULL
);
CREATE INDEX ratings_by_rank ON ratings (score DESC, player_id) WHERE ranked;

-- A player's rounded rating after each of their rated matches, which are numbered from 1.
CREATE TABLE rating_history (
    player_id   BIGINT NOT NULL REFERENCES players,
    number      BIGINT NOT NULL,
    match_id    BIGINT NOT NULL,
    opponent_id BIGINT NOT NULL,
    score       BIGINT NOT NULL,
    change      BIGINT NOT NULL,
    provisional BOOLEAN NOT NULL,
    scored_at   BIGINT NOT NULL,
    day         BIGINT NOT NULL,
    PRIMARY KEY (player_id, number)
);
-- A match moves a rating once.
CREATE UNIQUE INDEX rating_history_by_match ON rating_history (match_id, player_id);
CREATE INDEX rating_history_by_pair ON rating_history (player_id, opponent_id, day);

-- In `score_counts`, the rating board is board -1.
CREATE TRIGGER count_new_rating AFTER INSERT ON ratings WHEN NEW.ranked
BEGIN
    INSERT INTO score_counts VALUES (-1, NEW.score, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_changed_rating AFTER UPDATE OF score, ranked ON ratings
BEGIN
    UPDATE score_counts SET players = players - 1 WHERE board = -1 AND score = OLD.score AND OLD.ranked;
    INSERT INTO score_counts SELECT -1, NEW.score, 1 WHERE NEW.ranked
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_removed_rating AFTER DELETE ON ratings WHEN OLD.ranked
BEGIN
    UPDATE score_counts SET players = players - 1 WHERE board = -1 AND score = OLD.score;
END;
