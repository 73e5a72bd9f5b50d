//! A match as it is stored. It holds no secret of any game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::kind::Kind;
use crate::{
    clock::Time,
    db::Scope,
    player::{Participant, PlayerId},
    rankings::scoring::Verdict,
    token::Token,
    web::Message,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct MatchId(pub i64);

impl MatchId {
    pub fn path(self, kind: Kind) -> String {
        format!("{}/{self}", kind.path_prefix())
    }
}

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
    Finished,
    Cancelled,
    Declined,
    Expired,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Waiting => "WAITING",
            Self::Finished => "FINISHED",
            Self::Cancelled => "CANCELLED",
            Self::Declined => "DECLINED",
            Self::Expired => "EXPIRED",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Waiting => Message::new("status-waiting"),
            Self::Finished => Message::new("status-finished"),
            Self::Cancelled => Message::new("status-cancelled"),
            Self::Declined => Message::new("status-declined"),
            Self::Expired => Message::new("status-expired"),
        }
    }
}

/// A row of the view `matches_with_names`. The migration `0007_matches.sql` explains the columns.
#[derive(sqlx::FromRow)]
pub struct Match {
    pub id: MatchId,
    pub kind: Kind,
    status: Status,
    pub challenger_id: PlayerId,
    challenger_name: Option<String>,
    pub opponent_id: Option<PlayerId>,
    opponent_name: Option<String>,
    pub against_bot: bool,
    pub(super) link_token: Option<Token>,
    pub(super) turn_id: Option<PlayerId>,
    pub deadline: Time,
    pub scored: bool,
    pub winner: Option<Seat>,
    pub challenger_points: i64,
    pub opponent_points: i64,
    pub summary: Option<String>,
    pub(super) challenger_unseen: bool,
    pub(super) opponent_unseen: bool,
    pub created_at: Time,
    pub ended_at: Option<Time>,
}

impl Match {
    /// An overdue challenge has expired, whether or not the periodic job has marked it yet.
    pub fn status(&self, now: Time) -> Status {
        match self.status {
            Status::Waiting if self.deadline <= now => Status::Expired,
            status => status,
        }
    }

    pub fn path(&self) -> String {
        self.id.path(self.kind)
    }

    /// `player` must be one of the match's two.
    pub fn seat_of(&self, player: PlayerId) -> Seat {
        if self.challenger_id == player { Seat::Challenger } else { Seat::Opponent }
    }

    pub fn challenger(&self) -> Participant {
        Participant::new(self.challenger_id, self.challenger_name.clone())
    }

    pub fn opponent(&self) -> Participant {
        match self.opponent_id {
            Some(id) => Participant::new(id, self.opponent_name.clone()),
            None if self.against_bot => Participant::Bot,
            None => Participant::Anyone,
        }
    }

    /// The scope of a transaction that changes this match.
    pub fn scope(&self) -> Scope {
        match self.opponent_id {
            Some(opponent) => [self.challenger_id, opponent].into(),
            None if self.against_bot => [self.challenger_id].into(),
            // Anyone may accept the link before the transaction begins.
            None => Scope::WholeSite,
        }
    }
}
