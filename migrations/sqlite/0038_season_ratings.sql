-- A board is ordered by `score`. A provisional rating is stored this much lower than it is shown,
-- which lists it below every settled one. The boards of ended seasons stay as they are.
ALTER TABLE board_entries ADD COLUMN lowered_by BIGINT NOT NULL DEFAULT 0;

-- The player has had no rated match for so long that their rating is provisional again.
ALTER TABLE ratings ADD COLUMN idle BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX ratings_in_use ON ratings (rated_at) WHERE NOT idle;

-- A rating from one season's matches alone. `ratings` explains the columns.
CREATE TABLE season_ratings (
    player_id  BIGINT NOT NULL REFERENCES players,
    game       TEXT NOT NULL,
    season_id  BIGINT NOT NULL,
    score      BIGINT NOT NULL,
    rating     BIGINT NOT NULL,
    deviation  BIGINT NOT NULL,
    volatility BIGINT NOT NULL,
    wins       BIGINT NOT NULL,
    losses     BIGINT NOT NULL,
    draws      BIGINT NOT NULL,
    rated_at   BIGINT NOT NULL,
    PRIMARY KEY (player_id, game, season_id)
) WITHOUT ROWID;

-- Until now a season's board showed the all-time rating. Those who are on one go on from there.
INSERT INTO season_ratings
SELECT e.player_id, b.game, b.season_id, e.score, e.score * 1000000000, r.deviation, r.volatility, 0, 0, 0, r.rated_at
FROM board_entries e JOIN boards b ON b.id = e.board_id JOIN ratings r ON r.player_id = e.player_id AND r.game = b.game
WHERE b.season_id IS NOT NULL;

-- In a season, a rating is provisional and wins no trophy before five matches against three opponents.
CREATE INDEX rating_history_by_season ON rating_history (player_id, season_id) WHERE season_id IS NOT NULL;
UPDATE board_entries SET played = (
    SELECT count(*) >= 5 AND count(DISTINCT opponent_id) >= 3 FROM rating_history h
    WHERE h.player_id = board_entries.player_id AND h.season_id = (SELECT max(id) FROM seasons))
WHERE board_id IN (SELECT id FROM boards WHERE game <> 'DUEL' AND season_id = (SELECT max(id) FROM seasons));
UPDATE board_entries SET provisional = NOT played
WHERE board_id IN (SELECT id FROM boards WHERE game <> 'DUEL' AND season_id = (SELECT max(id) FROM seasons));

UPDATE board_entries SET score = score - 100000, lowered_by = 100000
WHERE provisional AND board_id IN (SELECT id FROM boards WHERE season_id IS NULL OR season_id = (SELECT max(id) FROM seasons));

-- A page of a board reads its entries from this index alone.
DROP INDEX board_entries_by_rank;
CREATE INDEX board_entries_by_rank ON board_entries (board_id, ranked, score DESC, player_id, played, provisional, lowered_by);

-- Each entry with its rank, which a suspended player has not.
CREATE VIEW board_ranks AS
SELECT e.player_id, e.board_id, e.score, e.lowered_by, e.provisional, e.played, e.ranked,
       CASE WHEN e.ranked THEN (SELECT CAST(coalesce(sum(c.players), 0) + 1 AS BIGINT) FROM score_counts c
                                WHERE c.board_id = e.board_id AND c.score > e.score) END AS rank
FROM board_entries e;
