//! A player's rating and habits in the bluff match. `profile/bluff.html` draws them.

use super::chart::Chart;
use crate::{
    accounts::queries::Member,
    bluff::habits::{self, Habit},
    db::{self, Conn},
    player::AccountStatus,
    rankings::{
        Board,
        ratings::{self, Rating, STARTING_RATING},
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
    pub async fn load(conn: &mut Conn, member: &Member) -> db::Result<Option<Self>> {
        let Some(rating) = ratings::of(conn, member.id).await? else { return Ok(None) };
        let rank = match member.status {
            AccountStatus::Active => Some(Board::Bluff.placing(conn, rating.score).await?.rank),
            _ => None,
        };
        let habit = habits::of(conn, member.id).await?;
        let history = ratings::history(conn, member.id, &rating).await?;
        let chart = Chart::new(&history, STARTING_RATING);
        Ok(Some(Self { rating, rank, habit, history, chart }))
    }
}
