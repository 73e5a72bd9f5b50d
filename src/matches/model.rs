//! A match as it is stored. It holds no secret of any game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{kind::Kind, timed::Timing};
use crate::{
    clock::{SiteTime, Time},
    db::Scope,
    player::{Avatar, Participant, PlayerId},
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

/// A row of the view `matches_with_names`. The migration `0007_matches.sql` explains the columns.
#[derive(sqlx::FromRow)]
pub struct Match {
    pub id: MatchId,
    pub kind: Kind,
    status: Status,
    pub challenger_id: PlayerId,
    challenger_name: Option<String>,
    challenger_avatar: Option<Avatar>,
    pub opponent_id: Option<PlayerId>,
    opponent_name: Option<String>,
    opponent_avatar: Option<Avatar>,
    pub against_bot: bool,
    pub(super) link_token: Option<Token>,
    pub(super) turn_id: Option<PlayerId>,
    pub deadline: SiteTime,
    pub scored: bool,
    pub winner: Option<Seat>,
    pub challenger_points: i64,
    pub opponent_points: i64,
    pub summary: Option<String>,
    pub(super) challenger_unseen: bool,
    pub(super) opponent_unseen: bool,
    pub created_at: Time,
    pub ended_at: Option<Time>,
    #[sqlx(flatten)]
    pub(super) timing: Timing,
}

impl Match {
    /// An overdue challenge has expired, whether or not the periodic job has marked it yet.
    pub fn status(&self, now: SiteTime) -> Status {
        match self.status {
            Status::Waiting if self.deadline <= now => Status::Expired,
            status => status,
        }
    }

    pub fn path(&self) -> String {
        self.id.path(self.kind)
    }

    pub fn has_player(&self, player: PlayerId) -> bool {
        self.challenger_id == player || self.opponent_id == Some(player)
    }

    /// `player` must be one of the match's two.
    pub fn seat_of(&self, player: PlayerId) -> Seat {
        if self.challenger_id == player { Seat::Challenger } else { Seat::Opponent }
    }

    /// The bot, and the empty seat of a link, have no id.
    pub fn player_in(&self, seat: Seat) -> Option<PlayerId> {
        seat.mine_first(Some(self.challenger_id), self.opponent_id).0
    }

    /// The number that JSON gives for whoever is in the seat. No player has the bot's, which is 0.
    pub fn number_of(&self, seat: Seat) -> PlayerId {
        self.player_in(seat).unwrap_or(PlayerId(0))
    }

    pub fn challenger(&self) -> Participant {
        Participant::new(self.challenger_id, self.challenger_name.clone(), self.challenger_avatar)
    }

    pub fn opponent(&self) -> Participant {
        match self.opponent_id {
            Some(id) => Participant::new(id, self.opponent_name.clone(), self.opponent_avatar),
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
