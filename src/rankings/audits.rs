//! What `cardduel check` verifies about the totals and the boards.
//!
//! `score_history` has each player's games in the order that they were counted, so the weeks and
//! streaks are worked out from it. A deleted player has no history.

use crate::feature::Audit;

pub const ALL: &[Audit] = &[
    Audit {
        fault: "places on a board that do not follow the player's suspension, deletion or class",
        count: "SELECT count(*) FROM board_entries e JOIN players p ON p.id = e.player_id
                WHERE e.ranked <> (p.status = 'ACTIVE' AND p.class_id IS NULL)
                   OR p.status = 'DELETED' OR p.guest_until IS NOT NULL",
    },
    Audit {
        fault: "members whose place on the all-time board does not follow their totals",
        count: "SELECT count(*) FROM players p JOIN scores s ON s.player_id = p.id
                LEFT JOIN board_entries e ON e.player_id = p.id AND e.board_id = (
                    SELECT id FROM boards WHERE game = 'DUEL' AND season_id IS NULL AND week IS NULL)
                WHERE p.status <> 'DELETED' AND p.guest_until IS NULL
                  AND (e.score IS DISTINCT FROM s.score OR e.played <> (s.wins + s.losses + s.draws > 0))",
    },
    Audit {
        fault: "score charts that do not end at the player's score",
        count: "SELECT count(*) FROM totals s JOIN players p ON p.id = s.player_id
                LEFT JOIN score_history h
                    ON h.player_id = s.player_id AND h.number = s.wins + s.losses + s.draws
                WHERE p.status <> 'DELETED' AND coalesce(h.score, 0) <> s.score",
    },
    Audit {
        fault: "ratings that are not the sum of the changes in their history",
        count: "SELECT count(*) FROM ratings r LEFT JOIN (
                    SELECT player_id, game, count(*) AS rated, sum(change) AS change
                    FROM rating_history GROUP BY player_id, game) AS h
                    ON h.player_id = r.player_id AND h.game = r.game
                WHERE h.rated IS DISTINCT FROM r.wins + r.losses + r.draws OR r.score <> 1500 + h.change",
    },
    Audit {
        fault: "highest or lowest scores that the player's history does not bear out",
        count: "WITH extremes AS (
                    SELECT player_id, max(CASE WHEN score > 0 THEN score END) AS highest,
                           min(CASE WHEN score < 0 THEN score END) AS lowest
                    FROM score_history GROUP BY player_id)
                SELECT count(*) FROM totals s JOIN players p ON p.id = s.player_id
                LEFT JOIN extremes e ON e.player_id = s.player_id
                LEFT JOIN score_history high ON high.player_id = s.player_id AND high.number = s.highest_game
                LEFT JOIN score_history low ON low.player_id = s.player_id AND low.number = s.lowest_game
                WHERE p.status <> 'DELETED'
                  AND (s.highest_score <> coalesce(e.highest, 0) OR s.highest_score <> coalesce(high.score, 0)
                       OR s.lowest_score <> coalesce(e.lowest, 0) OR s.lowest_score <> coalesce(low.score, 0))",
    },
    // An entry needs games in its period, and each such period needs its entry.
    Audit {
        fault: "weekly scores and season scores that are not the sum of their games",
        count: "WITH games AS (
                    SELECT player_id, season_id, week, sum(points) AS points FROM score_history
                    WHERE week IS NOT NULL GROUP BY player_id, season_id, week)
                SELECT count(*) FROM (
                    SELECT 1 FROM (
                        SELECT e.player_id, b.season_id, b.week, e.score AS points, 1 AS listed
                        FROM board_entries e JOIN boards b ON b.id = e.board_id
                        WHERE b.game = 'DUEL' AND (b.season_id IS NOT NULL OR b.week IS NOT NULL)
                        UNION ALL SELECT player_id, NULL, week, -points, 0 FROM games
                        UNION ALL SELECT player_id, season_id, NULL, -points, 0 FROM games WHERE season_id IS NOT NULL
                        UNION ALL SELECT player_id, season_id, week, -points, 0 FROM games WHERE season_id IS NOT NULL
                    ) AS entries GROUP BY player_id, season_id, week
                    HAVING sum(points) <> 0 OR sum(listed) = 0 OR sum(listed) = count(*)) AS wrong",
    },
    Audit {
        fault: "listed ratings and season ratings that are not the player's",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM (
                        SELECT e.player_id, b.game, b.season_id, e.score + e.lowered_by AS score
                        FROM board_entries e JOIN boards b ON b.id = e.board_id WHERE b.game <> 'DUEL'
                        UNION ALL SELECT player_id, game, NULL, score FROM ratings
                        UNION ALL SELECT player_id, game, season_id, score FROM season_ratings) AS entries
                    GROUP BY player_id, game, season_id, score HAVING count(*) <> 2) AS wrong",
    },
    // The boards of ended seasons keep the rules of their time.
    Audit {
        fault: "ratings that are wrongly listed as settled or as provisional",
        count: "SELECT count(*) FROM board_entries e JOIN boards b ON b.id = e.board_id
                JOIN ratings r ON r.player_id = e.player_id AND r.game = b.game
                WHERE (b.season_id IS NULL OR b.season_id = (SELECT max(id) FROM seasons))
                  AND (e.provisional <> (e.lowered_by > 0) OR e.provisional <> CASE
                      WHEN b.season_id IS NULL THEN r.idle OR r.deviation > 110000000000
                      ELSE (SELECT count(*) < 5 OR count(DISTINCT opponent_id) < 3 FROM rating_history h
                            WHERE h.player_id = e.player_id AND h.game = b.game AND h.season_id = b.season_id) END)",
    },
    Audit {
        fault: "seasons that do not end as the next one starts, or that the site's settings leave out",
        count: "SELECT count(*) FROM (
                    SELECT ended_at, lead(started_at) OVER (ORDER BY id) AS next_start FROM seasons) AS s
                WHERE ended_at IS DISTINCT FROM next_start OR NOT (SELECT has_seasons FROM site)",
    },
    // Only a win raises a score, so a streak is a gap between two games that did not.
    Audit {
        fault: "streaks that do not follow from the player's games",
        count: "WITH breaks AS (
                    SELECT h.player_id, h.number, h.number - 1
                           - coalesce(lag(h.number) OVER (PARTITION BY h.player_id ORDER BY h.number), 0) AS wins
                    FROM score_history h LEFT JOIN score_history previous
                        ON previous.player_id = h.player_id AND previous.number = h.number - 1
                    WHERE h.score <= coalesce(previous.score, 0)),
                broken AS (
                    SELECT player_id, max(number) AS last_break, max(wins) AS longest
                    FROM breaks GROUP BY player_id)
                SELECT count(*) FROM totals s JOIN players p ON p.id = s.player_id
                LEFT JOIN broken b ON b.player_id = s.player_id
                WHERE p.status <> 'DELETED'
                  AND (s.streak <> s.wins + s.losses + s.draws - coalesce(b.last_break, 0)
                       OR s.best_streak <> CASE WHEN b.longest > s.streak THEN b.longest ELSE s.streak END)",
    },
];
