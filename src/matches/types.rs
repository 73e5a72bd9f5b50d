//! A match's id, seats, opponent and status, and the reasons for a forfeit.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{db::Scope, player::PlayerId, rankings::scoring::Verdict, web::Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct MatchId(pub i64);

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum Seat {
    Challenger,
    Opponent,
}

impl Seat {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Challenger => "CHALLENGER",
            Self::Opponent => "OPPONENT",
        }
    }

    pub fn other(self) -> Self {
        self.mine_first(Self::Challenger, Self::Opponent).1
    }

    /// Puts this seat's value first, and the other seat's second.
    pub fn mine_first<T>(self, challengers: T, opponents: T) -> (T, T) {
        match self {
            Self::Challenger => (challengers, opponents),
            Self::Opponent => (opponents, challengers),
        }
    }

    /// How a finished match went for this seat. A draw has no winner.
    pub fn verdict(self, winner: Option<Self>) -> Verdict {
        match winner {
            None => Verdict::Draw,
            Some(winner) if winner == self => Verdict::Win,
            Some(_) => Verdict::Loss,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, sqlx::Type)]
#[serde(rename_all = "UPPERCASE")]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum Status {
    Waiting,
    /// A game of several moves, whose challenge has been accepted.
    Playing,
    Finished,
    Cancelled,
    Declined,
    Expired,
}

impl Status {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Waiting | Self::Playing)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Waiting => "WAITING",
            Self::Playing => "PLAYING",
            Self::Finished => "FINISHED",
            Self::Cancelled => "CANCELLED",
            Self::Declined => "DECLINED",
            Self::Expired => "EXPIRED",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Waiting => Message::new("status-waiting"),
            Self::Playing => Message::new("status-playing"),
            Self::Finished => Message::new("status-finished"),
            Self::Cancelled => Message::new("status-cancelled"),
            Self::Declined => Message::new("status-declined"),
            Self::Expired => Message::new("status-expired"),
        }
    }
}

/// Why a match was lost without being played out. As JSON, it is that match's summary.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Forfeit {
    /// A block and a deletion count as this too, so that a block stays private.
    Resigned,
    OutOfTime,
    /// A host has removed the player from the match's tournament.
    Removed,
}

impl Forfeit {
    pub fn summary(self) -> String {
        serde_json::json!(self).to_string()
    }

    pub fn from_summary(summary: &str) -> Option<Self> {
        serde_json::from_str(summary).ok()
    }

    pub fn label(self) -> Message {
        match self {
            Self::Resigned => Message::new("forfeit-resigned"),
            Self::OutOfTime => Message::new("forfeit-out-of-time"),
            Self::Removed => Message::new("forfeit-removed"),
        }
    }
}

/// Whom a player challenges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opponent {
    Player(PlayerId),
    /// Whoever accepts the challenge link first.
    Link,
    Bot,
}

impl Opponent {
    pub fn player(self) -> Option<PlayerId> {
        if let Self::Player(id) = self { Some(id) } else { None }
    }

    /// The scope of the transaction in which `me` challenges this opponent.
    pub fn scope(self, me: PlayerId) -> Scope {
        Scope::Players([me].into_iter().chain(self.player()).collect())
    }
}

/// Who has the second seat of a live match or a warm-up.
#[derive(Clone, Copy)]
pub enum Against {
    Person,
    Bot,
    TeachingBot,
}
