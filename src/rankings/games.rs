//! The games whose boards have pages. Scores, ratings and seasons work for any game.

use crate::{
    boards::{Board, SeasonId},
    web::Message,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardGame {
    Duel,
    Bluff,
}

impl BoardGame {
    pub const ALL: [Self; 2] = [Self::Duel, Self::Bluff];

    pub fn board(self) -> Board {
        match self {
            Self::Duel => Board::ALL_TIME,
            Self::Bluff => Board::of("BLUFF"),
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Duel => Message::new("duel-title"),
            Self::Bluff => Message::new("bluff-title"),
        }
    }

    /// The page of a past season's board.
    pub fn path_in(self, season: &SeasonId) -> String {
        match self {
            Self::Duel => format!("/seasons/{season}"),
            Self::Bluff => format!("/seasons/{season}/bluff"),
        }
    }
}
