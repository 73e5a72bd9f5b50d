//! The standings, the pairing, the bracket and the moments. They know nothing of HTTP, SQL or the clock.

pub mod bracket;
pub mod moments;
pub mod pairing;
#[cfg(test)]
mod simulation;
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
    /// Whether each made a move themselves. The clock's moves are not theirs.
    pub first_moved: bool,
    pub second_moved: bool,
    /// The loser resigned, was removed or ran out of time.
    pub forfeited: bool,
}

impl PairedGame {
    /// Whether it is a game of the arena that has a result.
    fn is_decided(&self) -> bool {
        self.series.is_none() && self.result.is_some_and(|result| result != GameResult::Void)
    }

    /// Whether it was given up before the loser's first move.
    pub fn was_given_away(&self) -> bool {
        let is_first_loser = self.result == Some(GameResult::Second);
        self.forfeited && !if is_first_loser { self.first_moved } else { self.second_moved }
    }

    /// Whether it counts in the standings for both players.
    pub fn counts_for_both(&self) -> bool {
        self.is_decided() && !self.was_given_away()
    }

    /// A game that was given away counts only against its loser.
    pub fn counts_for(&self, player: PlayerId) -> bool {
        self.counts_for_both() || self.is_decided() && self.winner() != Some(player)
    }

    /// Whether it counts, and the player moved in it or had an opponent who moved and then gave up.
    pub fn was_played_by(&self, player: PlayerId) -> bool {
        let moved = if player == self.first_id { self.first_moved } else { self.second_moved };
        self.counts_for_both() && (moved || self.forfeited)
    }

    /// The winner, unless that is the bot or nobody.
    pub fn winner(&self) -> Option<PlayerId> {
        match self.result? {
            GameResult::First => Some(self.first_id),
            GameResult::Second => self.second_id,
            GameResult::Draw | GameResult::Void => None,
        }
    }

    /// `None` is the bot.
    pub fn opponent_of(&self, player: PlayerId) -> Option<PlayerId> {
        if player == self.first_id { self.second_id } else { Some(self.first_id) }
    }

    /// Each person in the game, with their opponent.
    pub fn sides(&self) -> impl Iterator<Item = (PlayerId, Option<PlayerId>)> + use<> {
        let second = self.second_id.map(|second| (second, Some(self.first_id)));
        [(self.first_id, self.second_id)].into_iter().chain(second)
    }
}
