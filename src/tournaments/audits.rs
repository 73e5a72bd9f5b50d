//! What `cardduel check` verifies about tournaments. Those that are ranked by points began under
//! earlier rules, and are not held to the later ones.

use crate::feature::Audit;

pub const ALL: &[Audit] = &[
    Audit {
        fault: "tournament players whose record is not the sum of their games",
        count: "WITH games AS (
                    SELECT *, forfeited AND NOT CASE result WHEN 'SECOND' THEN first_moved ELSE second_moved END AS given_away
                    FROM tournament_games WHERE series IS NULL AND result <> 'VOID'),
                sides AS (
                    SELECT tournament_id, first_id AS player_id, second_id AS other_id, given_away, first_moved OR forfeited AS took_part,
                           CASE result WHEN 'FIRST' THEN 2 WHEN 'DRAW' THEN 1 ELSE 0 END AS points FROM games
                    UNION ALL SELECT tournament_id, second_id, first_id, given_away, second_moved OR forfeited,
                           CASE result WHEN 'SECOND' THEN 2 WHEN 'DRAW' THEN 1 ELSE 0 END FROM games),
                sums AS (
                    SELECT s.tournament_id, s.player_id, sum(s.points) AS points, count(*) AS games,
                           count(*) FILTER (WHERE s.points = 2) AS wins, count(*) FILTER (WHERE s.points = 0) AS losses,
                           count(*) FILTER (WHERE took_part AND NOT given_away) AS played,
                           sum(other.points) FILTER (WHERE NOT given_away) AS opponent_points
                    FROM sides s LEFT JOIN tournament_entries other
                        ON other.tournament_id = s.tournament_id AND other.player_id = s.other_id
                    WHERE NOT given_away OR s.points = 0 GROUP BY s.tournament_id, s.player_id)
                SELECT count(*) FROM tournament_entries e
                LEFT JOIN sums s ON s.tournament_id = e.tournament_id AND s.player_id = e.player_id
                WHERE e.points <> coalesce(s.points, 0) OR e.games <> coalesce(s.games, 0)
                   OR e.wins <> coalesce(s.wins, 0) OR e.losses <> coalesce(s.losses, 0)
                   OR e.played <> coalesce(s.played, 0) OR e.opponent_points <> coalesce(s.opponent_points, 0)",
    },
    Audit {
        fault: "tournament ranks that do not follow from the records and tie-breaks",
        count: "SELECT count(*) FROM (
                    SELECT rank, row_number() OVER (PARTITION BY tournament_id ORDER BY
                        (ranked_by_points OR played > 0) DESC,
                        CASE WHEN ranked_by_points THEN points ELSE wins - losses END DESC,
                        wins DESC, opponent_points DESC, number) AS expected
                    FROM tournament_entries JOIN tournaments t ON t.id = tournament_id WHERE rank IS NOT NULL) AS ranked
                WHERE rank <> expected",
    },
    Audit {
        fault: "tournament results that differ from their match, or whose match was scored",
        count: "SELECT count(*) FROM tournament_games g JOIN matches m ON m.id = g.match_id
                WHERE m.scored OR g.result <> CASE
                    WHEN m.ended_at IS NULL THEN 'OPEN' WHEN m.status <> 'FINISHED' THEN 'VOID'
                    WHEN m.winner IS NULL THEN 'DRAW'
                    WHEN (m.winner = 'CHALLENGER') = (m.challenger_id = g.first_id) THEN 'FIRST'
                    ELSE 'SECOND' END",
    },
    Audit {
        fault: "players who are in two tournament games at once",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM matches m JOIN players p ON p.id IN (m.challenger_id, m.opponent_id)
                    WHERE m.tournament_id IS NOT NULL AND m.ended_at IS NULL AND m.move_seconds IS NOT NULL
                    GROUP BY p.id HAVING count(*) > 1) AS doubled",
    },
    Audit {
        fault: "tournament games that differ from their match in who moved or gave up",
        count: "SELECT count(*) FROM tournament_games g JOIN matches m ON m.id = g.match_id
                JOIN tournaments t ON t.id = g.tournament_id
                WHERE NOT t.ranked_by_points AND g.result <> 'VOID' AND (g.forfeited = (m.summary LIKE '[%')
                    OR g.first_moved <> CASE g.first_id WHEN m.challenger_id THEN m.challenger_moved ELSE m.opponent_moved END
                    OR g.second_moved <> CASE g.first_id WHEN m.challenger_id THEN m.opponent_moved ELSE m.challenger_moved END)",
    },
    Audit {
        fault: "tournament players who met an opponent again too soon",
        count: "WITH sides AS (
                    SELECT id, tournament_id, rematch_gap, first_id AS player_id, second_id AS other_id
                    FROM tournament_games WHERE series IS NULL
                    UNION ALL SELECT id, tournament_id, rematch_gap, second_id, first_id
                    FROM tournament_games WHERE series IS NULL AND second_id IS NOT NULL),
                in_order AS (
                    SELECT *, lag(other_id) OVER mine AS last_id, lag(other_id, 2) OVER mine AS before_last_id
                    FROM sides WINDOW mine AS (PARTITION BY tournament_id, player_id ORDER BY id))
                SELECT count(*) FROM in_order s JOIN tournaments t ON t.id = s.tournament_id
                WHERE NOT t.ranked_by_points
                  AND (rematch_gap > 0 AND other_id = last_id OR rematch_gap > 1 AND other_id = before_last_id)",
    },
    Audit {
        fault: "seats in a final or places on a podium that took no game",
        count: "SELECT count(*) FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id
                WHERE NOT t.ranked_by_points AND e.played = 0 AND (e.seed IS NOT NULL OR e.place IS NOT NULL)",
    },
    Audit {
        fault: "series of a final with more than five games",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM tournament_games g JOIN tournaments t ON t.id = g.tournament_id
                    WHERE NOT t.ranked_by_points AND g.series IS NOT NULL AND g.result <> 'VOID'
                    GROUP BY g.tournament_id, g.series HAVING count(*) > 5) AS too_long",
    },
    Audit {
        fault: "tournament games whose clock runs during a hold, or stands still without one",
        count: "SELECT count(*) FROM matches m JOIN tournaments t ON t.id = m.tournament_id
                WHERE m.ended_at IS NULL AND m.held <> t.held",
    },
    Audit {
        fault: "tournaments with a wrong number of champions, or a game in play after the end",
        count: "WITH counted AS (
                    SELECT t.id, t.status, t.ended_at,
                           count(*) FILTER (WHERE e.place = 1) AS champions,
                           count(e.rank) FILTER (WHERE e.played > 0) AS contenders
                    FROM tournaments t LEFT JOIN tournament_entries e ON e.tournament_id = t.id GROUP BY t.id)
                SELECT count(*) FROM counted t
                WHERE champions > CASE status WHEN 'FINISHED' THEN 1 ELSE 0 END
                   OR (status = 'FINISHED' AND contenders > 0 AND champions = 0)
                   OR (t.ended_at IS NOT NULL AND EXISTS (
                          SELECT 1 FROM tournament_games WHERE tournament_id = t.id AND ended_at IS NULL))",
    },
    Audit {
        fault: "tournament players whose team is not one of their tournament's",
        count: "SELECT count(*) FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id
                WHERE coalesce(e.team NOT BETWEEN 1 AND t.teams, t.teams > 0)",
    },
    Audit {
        fault: "warm-ups that are in play after their lobby has closed",
        count: "SELECT count(*) FROM matches m JOIN tournaments t ON t.id = m.tournament_id
                WHERE m.ended_at IS NULL AND m.move_seconds IS NULL AND t.status <> 'LOBBY'",
    },
    Audit {
        fault: "guesses outside a final, or by a player of the game",
        count: "SELECT count(*) FROM tournament_guesses s LEFT JOIN tournament_games g ON g.match_id = s.match_id
                WHERE g.series IS NULL OR s.player_id IN (g.first_id, g.second_id)",
    },
    Audit {
        fault: "awards of a tournament that has not finished",
        count: "SELECT count(*) FROM tournament_awards a JOIN tournaments t ON t.id = a.tournament_id
                WHERE t.status <> 'FINISHED'",
    },
    Audit {
        fault: "guests of an open tournament who have the same name",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM tournament_entries_with_names e JOIN tournaments t ON t.id = e.tournament_id
                    WHERE t.ended_at IS NULL AND e.is_guest AND e.name IS NOT NULL
                    GROUP BY t.id, e.name HAVING count(*) > 1) AS doubled",
    },
];
