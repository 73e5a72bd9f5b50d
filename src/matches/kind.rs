//! The kinds of match, and what this module needs from each one.

use super::model::Seat;
use crate::web::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum Kind {
    Duel,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Duel => "DUEL",
        }
    }

    /// A match's page is at `{prefix}/{id}`.
    pub fn path_prefix(self) -> &'static str {
        match self {
            Self::Duel => "/games",
        }
    }
}

/// The module that plays one kind of match.
pub trait Game: Sync {
    /// One line about a finished match for the player in `seat`. `summary` is what the game
    /// gave when it ended the match.
    fn describe(&self, summary: &str, seat: Seat) -> Option<Message>;
}

/// Finds the game of each kind. `wiring.rs` supplies it.
#[derive(Clone, Copy)]
pub struct Games(pub fn(Kind) -> &'static dyn Game);

impl Games {
    pub fn describe(self, kind: Kind, summary: Option<&str>, seat: Seat) -> Option<Message> {
        self.0(kind).describe(summary?, seat)
    }
}
