//! The kinds of match, and what this module needs from each one.

use async_trait::async_trait;

use super::{
    model::{Match, MatchId, Seat},
    outcome::Forfeit,
};
use crate::{
    db::{self, Conn, Tx},
    player::PlayerId,
    web::{App, Message},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum Kind {
    Duel,
    Bluff,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Duel => "DUEL",
            Self::Bluff => "BLUFF",
        }
    }

    /// A match's page is at `{prefix}/{id}`.
    pub fn path_prefix(self) -> &'static str {
        match self {
            Self::Duel => "/games",
            Self::Bluff => "/bluff",
        }
    }

    /// The form for a new challenge, with this opponent chosen.
    pub fn challenge_path(self, opponent: PlayerId) -> String {
        match self {
            Self::Duel => format!("/games/attack?opponent={opponent}"),
            Self::Bluff => format!("/bluff/new?opponent={opponent}"),
        }
    }

    /// The attribute that holds the match's id in a list's row.
    pub fn row_attribute(self) -> &'static str {
        match self {
            Self::Duel => "data-game",
            Self::Bluff => "data-match",
        }
    }
}

/// The module that plays one kind of match.
#[async_trait]
pub trait Game: Sync {
    /// One line about a finished match for the player in `seat`. `summary` is what the game
    /// gave when it ended the match.
    fn describe(&self, summary: &str, seat: Seat) -> Option<Message>;

    /// The hash of a dealt match's seed, which its two players are shown.
    async fn fingerprint(&self, conn: &mut Conn, id: MatchId) -> db::Result<[u8; 32]>;

    /// Runs in the transaction that has seated the opponent of a challenge link.
    async fn link_accepted(&self, app: &App, tx: &mut Tx, match_: &Match) -> db::Result<()>;
}

/// Finds the game of each kind. `wiring.rs` supplies it.
#[derive(Clone, Copy)]
pub struct Games(pub fn(Kind) -> &'static dyn Game);

impl Games {
    pub fn of(self, kind: Kind) -> &'static dyn Game {
        self.0(kind)
    }

    pub fn describe(self, kind: Kind, summary: Option<&str>, seat: Seat) -> Option<Message> {
        match Forfeit::from_summary(summary?) {
            Some(forfeit) => Some(forfeit.label()),
            None => self.of(kind).describe(summary?, seat),
        }
    }
}
