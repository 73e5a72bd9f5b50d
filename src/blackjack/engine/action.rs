//! What a player can ask for besides a bet, and why the table may refuse.

use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::chips::Chips;

/// A move within a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Stand,
    Hit,
    Double,
    Surrender,
    Split,
    Insure,
    EvenMoney,
    /// Turns down insurance or even money.
    Decline,
}

/// One button at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Move),
    /// Classic: deals the first round of a run, or goes on to the next.
    Deal,
    /// Classic: ends the run with a record.
    Save,
    /// Classic: ends the run without a record.
    Quit,
    /// Starts again after game over.
    Restart,
}

impl Action {
    pub(super) const ALL: [Self; 12] = [
        Self::Play(Move::Stand),
        Self::Play(Move::Hit),
        Self::Play(Move::Double),
        Self::Play(Move::Surrender),
        Self::Play(Move::Split),
        Self::Play(Move::Insure),
        Self::Play(Move::EvenMoney),
        Self::Play(Move::Decline),
        Self::Deal,
        Self::Save,
        Self::Quit,
        Self::Restart,
    ];

    /// The name in a form, which [`FromStr`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Play(Move::Stand) => "stand",
            Self::Play(Move::Hit) => "hit",
            Self::Play(Move::Double) => "double",
            Self::Play(Move::Surrender) => "surrender",
            Self::Play(Move::Split) => "split",
            Self::Play(Move::Insure) => "insure",
            Self::Play(Move::EvenMoney) => "even_money",
            Self::Play(Move::Decline) => "decline",
            Self::Deal => "deal",
            Self::Save => "save",
            Self::Quit => "quit",
            Self::Restart => "restart",
        }
    }
}

impl FromStr for Action {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        Self::ALL.into_iter().find(|action| action.name() == name).ok_or(Refusal::IllegalMove)
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Why a bet or an action was refused. No card or chip has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("that move is not open now")]
    IllegalMove,
    #[error("there are not enough chips for that move")]
    NotEnoughChips,
    #[error("a bet is a whole number")]
    BetNotANumber,
    #[error("a bet cannot be negative")]
    BetNegative,
    #[error("the smallest bet is {min}")]
    BetTooSmall { min: Chips },
    #[error("the largest bet is {max}")]
    BetTooLarge { max: Chips },
    #[error("bets go in steps of {step}")]
    BetOffStep { step: Chips },
    /// Only a stored seat that was damaged can get here.
    #[error("the shoe is empty")]
    EmptyShoe,
}
