//! Checking that the data adds up. Each check is one statement, so it can run while people play.

use super::progress::Progress;
use crate::db::{self, Conn, fetch_one};

/// Each query counts the rows that break a rule.
const CHECKS: [(&str, &str); 6] = [
    (
        "players whose score or record is not the sum of their games",
        "WITH sides AS (
             SELECT attacker_id AS id, attacker_card AS mine, defender_card AS theirs, rule
             FROM games WHERE status = 'FINISHED' AND NOT practice
             UNION ALL
             SELECT defender_id, defender_card, attacker_card, rule
             FROM games WHERE status = 'FINISHED' AND NOT practice),
         gains AS (
             SELECT id, CASE WHEN mine = theirs THEN 0
                             WHEN (mine > theirs) = (rule = 'HIGH') THEN mine ELSE -mine END AS points
             FROM sides),
         sums AS (
             SELECT id, sum(points) AS score, count(*) FILTER (WHERE points > 0) AS wins,
                    count(*) FILTER (WHERE points < 0) AS losses, count(*) FILTER (WHERE points = 0) AS draws
             FROM gains GROUP BY id)
         SELECT count(*) FROM players p LEFT JOIN sums s ON s.id = p.id
         WHERE p.score <> coalesce(s.score, 0) OR p.wins <> coalesce(s.wins, 0)
            OR p.losses <> coalesce(s.losses, 0) OR p.draws <> coalesce(s.draws, 0)",
    ),
    (
        "rank counts that do not match the players with that score",
        "SELECT count(*) FROM (
             SELECT 1 FROM (
                 SELECT board, score, players FROM score_counts
                 UNION ALL SELECT 0, score, -1 FROM players WHERE standing <> 'DELETED'
                 UNION ALL SELECT week, score, -1 FROM weekly_scores) AS entries
             GROUP BY board, score HAVING sum(players) <> 0) AS wrong",
    ),
    (
        "score charts that do not end at the player's score",
        "SELECT count(*) FROM players p
         LEFT JOIN score_history h ON h.player_id = p.id AND h.number = p.wins + p.losses + p.draws
         WHERE p.standing <> 'DELETED' AND coalesce(h.score, 0) <> p.score",
    ),
    (
        "games missing from the head-to-head records, or extra there",
        "SELECT abs((SELECT count(*) FROM games WHERE status = 'FINISHED' AND NOT practice)
                  - (SELECT CAST(coalesce(sum(low_wins + high_wins + draws), 0) AS BIGINT) FROM rivalries))",
    ),
    (
        "games missing from the daily totals, or extra there",
        "SELECT abs((SELECT count(*) FROM games WHERE status = 'FINISHED' AND NOT practice)
                  - (SELECT CAST(coalesce(sum(games), 0) AS BIGINT) FROM daily_games))",
    ),
    (
        "waiting games of suspended or deleted players",
        "SELECT count(*) FROM games g WHERE g.status = 'WAITING' AND EXISTS (
             SELECT 1 FROM players WHERE id IN (g.attacker_id, g.defender_id) AND standing <> 'ACTIVE')",
    ),
];

/// Fails with a line for each fault.
pub async fn run(conn: &mut Conn) -> anyhow::Result<()> {
    let faults = faults(conn).await?;
    anyhow::ensure!(faults.is_empty(), "the data has faults:\n  {}", faults.join("\n  "));
    Ok(())
}

async fn faults(conn: &mut Conn) -> db::Result<Vec<String>> {
    let progress = Progress::start("Auditing", CHECKS.len() as u64 + 1);
    let mut faults = conn.damage().await?;
    progress.advance(1);
    for (what, sql) in CHECKS {
        let (count,): (i64,) = fetch_one!(conn, sql)?;
        if count > 0 {
            faults.push(format!("{what}: {count}"));
        }
        progress.advance(1);
    }
    Ok(faults)
}
