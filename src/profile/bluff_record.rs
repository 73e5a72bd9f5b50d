//! A player's rating and habits in the bluff match. `profile/bluff.html` draws them.

use super::chart::Chart;
use crate::{
    bluff::{
        self,
        habits::{self, Habit},
    },
    db::{self, Conn, fetch_one},
    player::PlayerId,
    rankings::{
        ratings::{self, Rating, STARTING_RATING},
        rows,
        totals::{HistoryPoint, Record},
    },
};

pub struct BluffRecord {
    pub rating: Rating,
    /// A suspended player has none.
    pub rank: Option<i64>,
    pub habit: Habit,
    pub history: Vec<HistoryPoint>,
    pub chart: Chart,
}

impl BluffRecord {
    /// A player has none before their first rated match.
    pub async fn load(conn: &mut Conn, player: PlayerId) -> db::Result<Option<Self>> {
        let board = bluff::KIND.board();
        let Some(rating) = ratings::of(conn, board.game, player).await? else { return Ok(None) };
        let rank = rows::rank_of(conn, board, player).await?;
        let habit = habits::of(conn, player).await?;
        let history = ratings::history(conn, board.game, player, &rating).await?;
        let chart = Chart::new(&history, STARTING_RATING);
        Ok(Some(Self { rating, rank, habit, history, chart }))
    }
}

/// The player's record in their rated matches with the other. Each is in the history of one or both.
pub async fn head_to_head(
    conn: &mut Conn,
    player: PlayerId,
    other: PlayerId,
) -> db::Result<Record> {
    let sql = "SELECT count(*) FILTER (WHERE (winner = 'CHALLENGER') = (challenger_id = $1)) AS wins,
                      count(*) FILTER (WHERE (winner = 'CHALLENGER') = (challenger_id = $2)) AS losses,
                      count(*) FILTER (WHERE winner IS NULL) AS draws
               FROM matches WHERE id IN (
                   SELECT match_id FROM rating_history WHERE player_id = $1 AND opponent_id = $2 AND game = $3
                   UNION SELECT match_id FROM rating_history WHERE player_id = $2 AND opponent_id = $1 AND game = $3)";
    fetch_one!(conn, sql, player, other, bluff::KIND.name())
}
