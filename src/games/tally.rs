//! Scores and the running totals that go with them, so that no page has to add games up.

use crate::{
    clock::{Day, Time},
    db::{self, Conn, Tx, execute_all, fetch_all, fetch_optional},
    player::PlayerId,
};

/// How many points of a player's history a chart gets, however many games they have played.
const HISTORY_POINTS: i64 = 40;

#[derive(Clone, Copy, Default, sqlx::FromRow)]
pub struct Record {
    pub wins: i64,
    pub losses: i64,
    pub draws: i64,
}

impl Record {
    pub fn games(&self) -> i64 {
        self.wins + self.losses + self.draws
    }

    /// Counts one game that gave these points.
    pub(super) fn add(&mut self, points: i64) {
        match points {
            1.. => self.wins += 1,
            0 => self.draws += 1,
            _ => self.losses += 1,
        }
    }
}

/// A player's score after their game with this number.
#[derive(sqlx::FromRow)]
pub struct HistoryPoint {
    pub number: i64,
    pub score: i64,
    pub scored_at: Time,
}

/// Counts a finished game, given each player's points.
pub(super) async fn count(
    tx: &mut Tx,
    mut gains: [(PlayerId, i64); 2],
    now: Time,
    today: Day,
) -> db::Result<()> {
    gains.sort();
    let [(low, low_points), (high, high_points)] = gains;
    execute_all!(
        tx,
        [
            "UPDATE players SET score = score + gain.points,
                 wins = wins + gain.won, losses = losses + gain.lost, draws = draws + 1 - gain.won - gain.lost,
                 streak = (streak + 1) * gain.won,
                 best_streak = CASE WHEN streak + gain.won > best_streak THEN streak + 1 ELSE best_streak END
             FROM (SELECT $1 AS id, $3 AS points, $5 AS won, $6 AS lost
                   UNION ALL SELECT $2, $4, $6, $5) AS gain
             WHERE players.id = gain.id",
            "INSERT INTO score_history (player_id, number, score, scored_at)
             SELECT id, wins + losses + draws, score, $7 FROM players WHERE id IN ($1, $2)",
            "INSERT INTO weekly_scores (week, player_id, score) VALUES ($9, $1, $3), ($9, $2, $4)
             ON CONFLICT (player_id, week) DO UPDATE SET score = weekly_scores.score + excluded.score",
            "INSERT INTO daily_games (day, games) VALUES ($8, 1)
             ON CONFLICT (day) DO UPDATE SET games = daily_games.games + 1",
            "INSERT INTO rivalries AS r (low_id, high_id, low_wins, high_wins, draws, last_day, games_on_day)
             VALUES ($1, $2, $5, $6, 1 - $5 - $6, $8, 1)
             ON CONFLICT (low_id, high_id) DO UPDATE SET
                 low_wins = r.low_wins + $5, high_wins = r.high_wins + $6, draws = r.draws + excluded.draws,
                 games_on_day = CASE WHEN r.last_day = $8 THEN r.games_on_day + 1 ELSE 1 END,
                 last_day = $8",
        ],
        low,
        high,
        low_points,
        high_points,
        i64::from(low_points > 0),
        i64::from(high_points > 0),
        now,
        today,
        today.monday(),
    )
}

/// How many scored games a pair has played today.
pub(super) async fn games_on(
    conn: &mut Conn,
    one: PlayerId,
    other: PlayerId,
    today: Day,
) -> db::Result<i64> {
    let sql =
        "SELECT games_on_day FROM rivalries WHERE low_id = $1 AND high_id = $2 AND last_day = $3";
    let found = fetch_optional!(conn, sql, one.min(other), one.max(other), today)?;
    Ok(found.map_or(0, |(games,)| games))
}

/// `player`'s record against `other`.
pub async fn head_to_head(
    conn: &mut Conn,
    player: PlayerId,
    other: PlayerId,
) -> db::Result<Record> {
    let found: Option<Record> = fetch_optional!(
        conn,
        "SELECT low_wins AS wins, high_wins AS losses, draws FROM rivalries
         WHERE low_id = $1 AND high_id = $2",
        player.min(other),
        player.max(other),
    )?;
    let low = found.unwrap_or_default();
    Ok(if player < other { low } else { Record { wins: low.losses, losses: low.wins, ..low } })
}

/// Evenly spaced points from the first to the last of a player's `games`.
pub async fn history(
    conn: &mut Conn,
    player: PlayerId,
    games: i64,
) -> db::Result<Vec<HistoryPoint>> {
    fetch_all!(
        conn,
        "WITH RECURSIVE steps (step) AS (
             SELECT CAST(0 AS BIGINT) UNION ALL SELECT step + 1 FROM steps WHERE step < $3)
         SELECT number, score, scored_at FROM score_history
         WHERE player_id = $1 AND number IN (SELECT 1 + step * ($2 - 1) / $3 FROM steps)
         ORDER BY number",
        player,
        games,
        HISTORY_POINTS - 1,
    )
}
