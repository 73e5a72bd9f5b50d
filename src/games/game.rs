//! A game as it is stored, secrets included. Pages get a [`super::view::GameView`] instead.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    receipt::Seed,
    rules::{Card, Hand, Rule},
};
use crate::{
    clock::Time,
    player::{Participant, PlayerId},
    token::Token,
    web::Message,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct GameId(pub i64);

impl GameId {
    pub fn path(self) -> String {
        format!("/games/{self}")
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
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

#[derive(sqlx::FromRow)]
pub(super) struct Game {
    pub id: GameId,
    status: Status,
    pub practice: bool,
    pub link_token: Option<Token>,
    pub attacker_id: PlayerId,
    attacker_name: Option<String>,
    pub defender_id: Option<PlayerId>,
    defender_name: Option<String>,
    pub seed: Seed,
    pub salt: String,
    pub rule: Rule,
    pub defender_hand: Hand,
    pub attacker_card: Card,
    pub defender_card: Option<Card>,
    pub unseen: bool,
    pub created_at: Time,
    pub expires_at: Time,
    pub ended_at: Option<Time>,
}

impl Game {
    /// An overdue game has expired, whether or not the periodic job has come by.
    pub fn status(&self, now: Time) -> Status {
        match self.status {
            Status::Waiting if self.expires_at <= now => Status::Expired,
            status => status,
        }
    }

    pub fn attacker(&self) -> Participant {
        Participant::new(self.attacker_id, self.attacker_name.clone())
    }

    pub fn defender(&self) -> Participant {
        match self.defender_id {
            Some(id) => Participant::new(id, self.defender_name.clone()),
            None if self.practice => Participant::Bot,
            None => Participant::Anyone,
        }
    }
}
