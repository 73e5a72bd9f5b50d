//! What `cardduel check` verifies about the totals.
//!
//! `score_history` has each player's games in the order that they were counted, so the weeks and
//! streaks are worked out from it. A deleted player has no history.

use crate::feature::Audit;

pub const ALL: &[Audit] = &[
    Audit {
        fault: "rank counts that do not match the players with that score",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM (
                        SELECT board, score, players FROM score_counts
                        UNION ALL SELECT 0, score, -1 FROM scores WHERE ranked
                        UNION ALL SELECT -1, score, -1 FROM ratings WHERE ranked
                        UNION ALL SELECT board, score, -1 FROM season_scores WHERE ranked
                        UNION ALL SELECT week, score, -1 FROM weekly_scores WHERE ranked) AS entries
                    GROUP BY board, score HAVING sum(players) <> 0) AS wrong",
    },
    Audit {
        fault: "counts of tied players that do not match the players with that score",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM (
                        SELECT score, block, players FROM tie_counts
                        UNION ALL SELECT score, player_id / 512, -1 FROM scores WHERE ranked) AS entries
                    GROUP BY score, block HAVING sum(players) <> 0) AS wrong",
    },
    Audit {
        fault: "places on a board that do not follow the player's suspension or deletion",
        count: "SELECT count(*) FROM (
                    SELECT player_id, ranked FROM scores
                    UNION ALL SELECT player_id, ranked FROM ratings
                    UNION ALL SELECT player_id, ranked FROM season_scores
                    UNION ALL SELECT player_id, ranked FROM season_weeks
                    UNION ALL SELECT player_id, ranked FROM weekly_scores) AS entries
                JOIN players p ON p.id = entries.player_id WHERE ranked <> (p.status = 'ACTIVE' AND p.guest_until IS NULL)",
    },
    Audit {
        fault: "score charts that do not end at the player's score",
        count: "SELECT count(*) FROM scores s JOIN players p ON p.id = s.player_id
                LEFT JOIN score_history h
                    ON h.player_id = s.player_id AND h.number = s.wins + s.losses + s.draws
                WHERE p.status <> 'DELETED' AND coalesce(h.score, 0) <> s.score",
    },
    Audit {
        fault: "ratings that are not the sum of the changes in their history",
        count: "SELECT count(*) FROM ratings r LEFT JOIN (
                    SELECT player_id, count(*) AS rated, sum(change) AS change
                    FROM rating_history GROUP BY player_id) AS h ON h.player_id = r.player_id
                WHERE h.rated IS DISTINCT FROM r.wins + r.losses + r.draws OR r.score <> 1500 + h.change",
    },
    Audit {
        fault: "highest or lowest scores that the player's history does not bear out",
        count: "WITH extremes AS (
                    SELECT player_id, max(CASE WHEN score > 0 THEN score END) AS highest,
                           min(CASE WHEN score < 0 THEN score END) AS lowest
                    FROM score_history GROUP BY player_id)
                SELECT count(*) FROM scores s JOIN players p ON p.id = s.player_id
                LEFT JOIN extremes e ON e.player_id = s.player_id
                LEFT JOIN score_history high ON high.player_id = s.player_id AND high.number = s.highest_game
                LEFT JOIN score_history low ON low.player_id = s.player_id AND low.number = s.lowest_game
                WHERE p.status <> 'DELETED'
                  AND (s.highest_score <> coalesce(e.highest, 0) OR s.highest_score <> coalesce(high.score, 0)
                       OR s.lowest_score <> coalesce(e.lowest, 0) OR s.lowest_score <> coalesce(low.score, 0))",
    },
    // A week needs both its row and a reason for it: games, or a score carried over an upgrade.
    Audit {
        fault: "weekly scores that are not the sum of that week's games",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM (
                        SELECT player_id, week, score - coalesce(carried_score, 0) AS points, 1 AS listed,
                               CASE WHEN carried_score IS NULL THEN 0 ELSE 1 END AS played
                        FROM weekly_scores
                        UNION ALL
                        SELECT h.player_id, h.week, coalesce(previous.score, 0) - h.score, 0, 1
                        FROM score_history h LEFT JOIN score_history previous
                            ON previous.player_id = h.player_id AND previous.number = h.number - 1
                        WHERE h.week IS NOT NULL) AS entries
                    GROUP BY player_id, week
                    HAVING sum(points) <> 0 OR sum(listed) = 0 OR sum(played) = 0) AS wrong",
    },
    // A season's total takes the place of week 0.
    Audit {
        fault: "season scores that are not the sum of the games in that season or its week",
        count: "WITH games AS (
                    SELECT h.player_id, h.season_id, h.week, h.score - coalesce(previous.score, 0) AS points
                    FROM score_history h LEFT JOIN score_history previous
                        ON previous.player_id = h.player_id AND previous.number = h.number - 1
                    WHERE h.season_id IS NOT NULL)
                SELECT count(*) FROM (
                    SELECT 1 FROM (
                        SELECT player_id, season_id, week, score AS points, 1 AS listed FROM season_weeks
                        UNION ALL SELECT player_id, season_id, 0, score, 1 FROM season_scores WHERE game = 'DUEL'
                        UNION ALL SELECT player_id, season_id, week, -points, 0 FROM games
                        UNION ALL SELECT player_id, season_id, 0, -points, 0 FROM games) AS entries
                    GROUP BY player_id, season_id, week
                    HAVING sum(points) <> 0 OR sum(listed) = 0 OR sum(listed) = count(*)) AS wrong",
    },
    Audit {
        fault: "season ratings that are not the player's last one of that season",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM (
                        SELECT player_id, season_id, score, provisional FROM season_scores WHERE game = 'BLUFF'
                        UNION ALL
                        SELECT player_id, season_id, score, provisional FROM rating_history
                        WHERE (player_id, number) IN (
                            SELECT player_id, max(number) FROM rating_history
                            WHERE season_id IS NOT NULL GROUP BY player_id, season_id)) AS entries
                    GROUP BY player_id, season_id, score, provisional HAVING count(*) <> 2) AS wrong",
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
                SELECT count(*) FROM scores s JOIN players p ON p.id = s.player_id
                LEFT JOIN broken b ON b.player_id = s.player_id
                WHERE p.status <> 'DELETED'
                  AND (s.streak <> s.wins + s.losses + s.draws - coalesce(b.last_break, 0)
                       OR s.best_streak <> CASE WHEN b.longest > s.streak THEN b.longest ELSE s.streak END)",
    },
];
