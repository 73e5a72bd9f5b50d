//! A player's rating and habits in the bluff match. `profile/bluff.html` draws them.

use super::chart::Chart;
use crate::{
    bluff::{
        self,
        habits::{self, Habit},
    },
    db::{self, Conn},
    player::PlayerId,
    rankings::{
        ratings::{self, Rating, STARTING_RATING},
        rows,
        totals::HistoryPoint,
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
