//! Reading a player's running totals. No page has to add games up.

use crate::{
    clock::{Day, Time},
    db::{self, Conn, fetch_all, fetch_optional},
    player::PlayerId,
};

/// How many evenly spaced points a chart gets, however many games the player has played.
pub(super) const HISTORY_POINTS: i64 = 40;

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
}

#[derive(Clone, Copy, Default, sqlx::FromRow)]
pub struct Totals {
    pub score: i64,
    #[sqlx(flatten)]
    pub record: Record,
    /// Wins in a row.
    pub streak: i64,
    pub best_streak: i64,
    pub highest_score: i64,
    /// The number of the first game that reached that score, or 0 for the score before any game.
    pub highest_game: i64,
    pub lowest_score: i64,
    pub lowest_game: i64,
}

/// A player's score after their game with this number.
#[derive(sqlx::FromRow)]
pub struct HistoryPoint {
    pub number: i64,
    pub score: i64,
    pub scored_at: Time,
}

pub async fn of(conn: &mut Conn, player: PlayerId) -> db::Result<Totals> {
    let sql = "SELECT score, wins, losses, draws, streak, best_streak,
                      highest_score, highest_game, lowest_score, lowest_game
               FROM totals WHERE player_id = $1";
    Ok(fetch_optional!(conn, sql, player)?.unwrap_or_default())
}

/// Those of two players, without any who has not played.
pub(super) async fn of_pair(
    conn: &mut Conn,
    [one, other]: [PlayerId; 2],
) -> db::Result<Vec<(PlayerId, Totals)>> {
    #[derive(sqlx::FromRow)]
    struct Row {
        player_id: PlayerId,
        #[sqlx(flatten)]
        totals: Totals,
    }
    let rows: Vec<Row> =
        fetch_all!(conn, "SELECT * FROM totals WHERE player_id IN ($1, $2)", one, other)?;
    Ok(rows.into_iter().map(|row| (row.player_id, row.totals)).collect())
}

/// How many scored games the whole site had on each day from `first` on that had any.
pub async fn games_a_day(conn: &mut Conn, first: Day) -> db::Result<Vec<(Day, i64)>> {
    fetch_all!(conn, "SELECT day, games FROM daily_games WHERE day >= $1 ORDER BY day", first)
}

/// Evenly spaced points from a player's first game to their last, with the highest and the lowest.
pub async fn history(
    conn: &mut Conn,
    player: PlayerId,
    totals: &Totals,
) -> db::Result<Vec<HistoryPoint>> {
    fetch_all!(
        conn,
        "WITH RECURSIVE steps (step) AS (
             SELECT CAST(0 AS BIGINT) UNION ALL SELECT step + 1 FROM steps WHERE step < $3)
         SELECT number, score, scored_at FROM score_history
         WHERE player_id = $1 AND number IN (
             SELECT 1 + step * ($2 - 1) / $3 FROM steps UNION ALL SELECT $4 UNION ALL SELECT $5)
         ORDER BY number",
        player,
        totals.record.games(),
        HISTORY_POINTS - 1,
        totals.highest_game,
        totals.lowest_game,
    )
}
