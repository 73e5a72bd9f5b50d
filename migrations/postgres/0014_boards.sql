-- Whether the player is on the week's board, as in `scores`.
ALTER TABLE weekly_scores ADD COLUMN ranked BOOLEAN NOT NULL DEFAULT TRUE;
DROP INDEX weekly_scores_by_rank;
CREATE INDEX weekly_scores_by_rank ON weekly_scores (week, score DESC, player_id) WHERE ranked;

DROP TRIGGER count_weekly_score ON weekly_scores;
DROP FUNCTION count_weekly_score, count_score, uncount_score;

-- Like the triggers on `scores`, these run once a statement so that a bulk load stays quick.
CREATE FUNCTION count_weekly_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        UPDATE score_counts SET players = score_counts.players - gone.players
        FROM (SELECT week, score, count(*) AS players FROM old_rows WHERE ranked GROUP BY week, score) AS gone
        WHERE board = gone.week AND score_counts.score = gone.score;
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO score_counts SELECT week, score, count(*) FROM new_rows WHERE ranked GROUP BY week, score
        ON CONFLICT (board, score) DO UPDATE SET players = score_counts.players + excluded.players;
    END IF;
    RETURN NULL;
END;
$$;

CREATE TRIGGER count_new_weekly_scores AFTER INSERT ON weekly_scores
REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION count_weekly_scores();

CREATE TRIGGER count_changed_weekly_scores AFTER UPDATE ON weekly_scores
REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION count_weekly_scores();

CREATE TRIGGER count_removed_weekly_scores AFTER DELETE ON weekly_scores
REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION count_weekly_scores();

-- A suspended player is on no board. The index lets the admin's overview still count them.
CREATE INDEX players_suspended ON players (id) WHERE status = 'SUSPENDED';
UPDATE scores SET ranked = FALSE WHERE player_id IN (SELECT id FROM players WHERE status = 'SUSPENDED');
UPDATE weekly_scores SET ranked = FALSE WHERE player_id IN (SELECT id FROM players WHERE status = 'SUSPENDED');

-- The week that a game counted towards. Its time cannot tell, since the time zone may change.
-- It is null for games from before this column, whose sum `carried_score` holds instead.
ALTER TABLE score_history ADD COLUMN week BIGINT;
ALTER TABLE weekly_scores ADD COLUMN carried_score BIGINT;
UPDATE weekly_scores SET carried_score = score;

-- A player's highest and lowest score, and the number of the first game that reached each.
-- Game 0 stands for the score of 0 before any game.
ALTER TABLE scores ADD COLUMN highest_score BIGINT NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN highest_game BIGINT NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN lowest_score BIGINT NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN lowest_game BIGINT NOT NULL DEFAULT 0;
UPDATE scores SET (highest_score, highest_game) = (
    SELECT h.score, h.number FROM score_history h WHERE h.player_id = scores.player_id
    ORDER BY h.score DESC, h.number LIMIT 1)
WHERE EXISTS (SELECT 1 FROM score_history h WHERE h.player_id = scores.player_id AND h.score > 0);
UPDATE scores SET (lowest_score, lowest_game) = (
    SELECT h.score, h.number FROM score_history h WHERE h.player_id = scores.player_id
    ORDER BY h.score, h.number LIMIT 1)
WHERE EXISTS (SELECT 1 FROM score_history h WHERE h.player_id = scores.player_id AND h.score < 0);

-- The few pairs who have played all the scored games that a day allows.
CREATE INDEX rivalries_at_daily_limit ON rivalries (last_day) WHERE games_on_day >= 50;

-- Every page counts a player's unseen results.
CREATE INDEX matches_unseen_results ON matches (challenger_id, id) WHERE challenger_unseen AND status = 'FINISHED';

-- The parts of a round's stake. They are null for rounds from before these columns.
ALTER TABLE blackjack_rounds ADD COLUMN opening_bet BIGINT;
ALTER TABLE blackjack_rounds ADD COLUMN insurance BIGINT;
