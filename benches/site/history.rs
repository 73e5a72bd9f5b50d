//! Gives one player more duels than there is time to play. None is scored, so no score changes.

use crate::support::Site;

/// PostgreSQL slows down when a trigger updates one row many times in a transaction.
const BATCH: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Duels {
    /// Drawn friendlies, half of them as the attacker.
    Finished,
    /// Half of them sent, and half received.
    Waiting,
    Practice,
}

/// The opponents are the players from 101 to 1,000. Gives the SQL that selects the new matches.
pub async fn add(site: &Site, player: usize, count: usize, duels: Duels) -> String {
    let (sent, other) = ("n % 2 = 0", "101 + n / 2 % 900");
    let (challenger, opponent) = match duels {
        Duels::Practice => (player.to_string(), "NULL".into()),
        _ => (
            format!("CASE WHEN {sent} THEN {player} ELSE {other} END"),
            format!("CASE WHEN {sent} THEN {other} ELSE {player} END"),
        ),
    };
    let now = site.db.number("SELECT max(created_at) FROM matches").await;
    let (state, defender_card) = match duels {
        Duels::Waiting => (format!("'WAITING', {opponent}, TRUE, NULL, NULL"), "NULL"),
        _ => (format!(r#"'FINISHED', NULL, FALSE, '["HIGH",5,5]', {now}"#), "5"),
    };
    let bytes = if site.db.is_postgres() { "sha256(int8send(id))" } else { "randomblob(32)" };
    let against_bot = duels == Duels::Practice;
    for first in (1..=count).step_by(BATCH) {
        let last = count.min(first + BATCH - 1);
        let sql = format!(
            "WITH RECURSIVE numbers (n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})
             INSERT INTO matches (kind, challenger_id, opponent_id, against_bot, created_at, deadline,
                                  status, turn_id, scored, summary, ended_at)
             SELECT 'DUEL', {challenger}, {opponent}, {against_bot}, {now}, {now} + 86400, {state} FROM numbers;
             INSERT INTO duels (match_id, seed, fingerprint, salt, rule, defender_hand, attacker_card, defender_card)
             SELECT id, {bytes}, {bytes}, '', 'HIGH', 62, 5, {defender_card} FROM matches
             WHERE id > (SELECT max(match_id) FROM duels)"
        );
        site.db.execute(sql).await;
    }
    settle(site).await;
    let last = site.db.number("SELECT max(id) FROM matches").await;
    format!("SELECT 1 FROM matches WHERE id > {last} - {count} AND id <= {last}")
}

/// Does now what PostgreSQL would do by itself a minute after a bulk load.
pub async fn settle(site: &Site) {
    if site.db.is_postgres() {
        site.db.execute("VACUUM ANALYZE").await;
    }
}
