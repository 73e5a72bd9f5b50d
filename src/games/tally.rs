//! Scores and the running totals that go with them, so that no page has to add games up.

use crate::{
    clock::{Day, Time},
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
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

    pub(super) fn add(&mut self, points: i64) {
        let Self { wins, losses, draws } = Self::of(points);
        *self = Self {
            wins: self.wins + wins,
            losses: self.losses + losses,
            draws: self.draws + draws,
        };
    }

    /// The record of one game that gave these points.
    pub(super) fn of(points: i64) -> Self {
        Self { wins: (points > 0).into(), losses: (points < 0).into(), draws: (points == 0).into() }
    }
}

/// A player's score after their game with this number.
#[derive(sqlx::FromRow)]
pub struct HistoryPoint {
    pub number: i64,
    pub score: i64,
    pub scored_at: Time,
}

/// Counts a finished game, given each player's points. Gives the pair's games that day.
pub(super) async fn count(
    tx: &mut Tx,
    mut gains: [(PlayerId, i64); 2],
    now: Time,
    today: Day,
) -> db::Result<i64> {
    gains.sort();
    let [(low, low_points), (high, high_points)] = gains;
    for (player, points) in gains {
        let Record { wins, losses, draws } = Record::of(points);
        execute!(
            tx,
            "UPDATE players SET score = score + $2,
                 wins = wins + $3, losses = losses + $4, draws = draws + $5,
                 streak = (streak + 1) * $3,
                 best_streak = CASE WHEN streak + $3 > best_streak THEN streak + $3 ELSE best_streak END
             WHERE id = $1",
            player,
            points,
            wins,
            losses,
            draws,
        )?;
    }
    execute!(
        tx,
        "INSERT INTO score_history (player_id, number, score, scored_at)
         SELECT id, wins + losses + draws, score, $3 FROM players WHERE id IN ($1, $2)",
        low,
        high,
        now,
    )?;
    execute!(
        tx,
        "INSERT INTO weekly_scores (week, player_id, score) VALUES ($1, $2, $3), ($1, $4, $5)
         ON CONFLICT (player_id, week) DO UPDATE SET score = weekly_scores.score + excluded.score",
        today.monday(),
        low,
        low_points,
        high,
        high_points,
    )?;
    execute!(
        tx,
        "INSERT INTO daily_games (day, games) VALUES ($1, 1)
         ON CONFLICT (day) DO UPDATE SET games = daily_games.games + 1",
        today,
    )?;
    let Record { wins, losses, draws } = Record::of(low_points);
    let (games_today,) = fetch_one!(
        tx,
        "INSERT INTO rivalries AS r (low_id, high_id, low_wins, high_wins, draws, last_day, games_on_day)
         VALUES ($1, $2, $3, $4, $5, $6, 1)
         ON CONFLICT (low_id, high_id) DO UPDATE SET
             low_wins = r.low_wins + $3, high_wins = r.high_wins + $4, draws = r.draws + $5,
             games_on_day = CASE WHEN r.last_day = $6 THEN r.games_on_day + 1 ELSE 1 END,
             last_day = $6
         RETURNING games_on_day",
        low,
        high,
        wins,
        losses,
        draws,
        today,
    )?;
    Ok(games_today)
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
