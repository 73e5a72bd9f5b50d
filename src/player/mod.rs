//! What every feature knows of a player: the id, the name, the class, the status and the avatar.

mod avatar;
pub mod generated_names;
mod name;
pub mod name_filter;
pub mod search_terms;

use std::fmt;

pub use avatar::Avatar;
pub use name::{Name, NameError, fold, prefix_range, visible_line, visible_title};
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, sqlx::Type,
)]
#[sqlx(transparent, no_pg_array)]
pub struct PlayerId(pub i64);

impl PlayerId {
    pub fn parse(text: &str) -> Option<Self> {
        text.trim().parse().ok().map(Self)
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct ClassId(pub i64);

impl ClassId {
    pub fn parse(text: &str) -> Option<Self> {
        text.trim().parse().ok().map(Self)
    }

    pub fn path(self) -> String {
        format!("/classes/{self}")
    }
}

impl fmt::Display for ClassId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum AccountStatus {
    Active,
    Suspended,
    /// The row stays, without its name, so that opponents keep their history.
    Deleted,
}

/// A player as lists show one.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    pub avatar: Option<Avatar>,
    pub score: i64,
}

impl Player {
    pub fn participant(&self) -> Participant {
        Participant::new(self.id, Some(self.name.clone()), self.avatar)
    }
}

/// Whoever sits on one side of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Participant {
    Player(PlayerId, String, Avatar),
    /// A player who deleted their account.
    Former,
    Bot,
    /// The empty seat of a challenge link.
    Anyone,
}

impl Participant {
    /// From a `players` row, whose name is gone once the account is deleted, and whose avatar is
    /// null until the player chooses one.
    pub fn new(id: PlayerId, name: Option<String>, avatar: Option<Avatar>) -> Self {
        let avatar = avatar.unwrap_or(Avatar::default_of(id));
        name.map_or(Self::Former, |name| Self::Player(id, name, avatar))
    }

    pub fn id(&self) -> Option<PlayerId> {
        match self {
            Self::Player(id, ..) => Some(*id),
            _ => None,
        }
    }

    /// The picture's name in `static/images/avatars`.
    pub fn avatar(&self) -> &'static str {
        match self {
            Self::Player(.., avatar) => avatar.as_str(),
            Self::Former => "former",
            Self::Bot => "bot",
            Self::Anyone => "anyone",
        }
    }
}
