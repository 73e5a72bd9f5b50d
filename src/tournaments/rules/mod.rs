//! The standings, the pairing and the bracket. They know nothing of HTTP, SQL or the clock.

pub mod bracket;
pub mod pairing;
pub mod standings;
#[cfg(test)]
mod tests;

use crate::player::PlayerId;

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum GameResult {
    First,
    Second,
    Draw,
    /// The game was called off, and counts for nothing.
    Void,
}

/// One game of a tournament.
#[derive(Clone, Copy, Debug, sqlx::FromRow)]
pub struct PairedGame {
    /// The number of its series in the final. The arena's games have none.
    pub series: Option<i64>,
    /// This player attacks first, except against the bot.
    pub first_id: PlayerId,
    /// `None` is the bot.
    pub second_id: Option<PlayerId>,
    /// `None` while the game is in play.
    pub result: Option<GameResult>,
    /// Nothing was played, since a finalist was absent. It decides the whole series.
    pub walkover: bool,
}

impl PairedGame {
    /// Whether it counts in the standings, which have the arena's finished games.
    pub fn counts(&self) -> bool {
        self.series.is_none() && self.result.is_some_and(|result| result != GameResult::Void)
    }

    /// The winner, unless that is the bot or nobody.
    pub fn winner(&self) -> Option<PlayerId> {
        match self.result? {
            GameResult::First => Some(self.first_id),
            GameResult::Second => self.second_id,
            GameResult::Draw | GameResult::Void => None,
        }
    }

    /// Each person in the game, with their opponent.
    pub fn sides(&self) -> impl Iterator<Item = (PlayerId, Option<PlayerId>)> + use<> {
        let second = self.second_id.map(|second| (second, Some(self.first_id)));
        [(self.first_id, self.second_id)].into_iter().chain(second)
    }
}
