//! The record of what the player saw and chose, from which the coach reviews a round.

use serde::{Deserialize, Serialize};

use super::{
    action::{Action, Move},
    card::Cards,
    chips::Chips,
};

/// What a round is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Classic: the cards are dealt, and the player bets or passes.
    Bet,
    Insurance,
    EvenMoney,
    Play,
    Over,
}

/// One side of a decision that the coach can put a value on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Classic: any bet above 0.
    Bet,
    /// Classic: a bet of 0.
    Pass,
    #[serde(untagged)]
    Play(Move),
}

impl Choice {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bet => "bet",
            Self::Pass => "pass",
            Self::Play(played) => Action::Play(played).name(),
        }
    }
}

/// The player's side of the table at one decision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Situation {
    pub phase: Phase,
    /// Which hand is to act.
    pub hand: usize,
    pub cards: Cards,
    /// The other hand of a split, or no cards.
    pub other: Cards,
    pub bet: Chips,
    /// The chips not yet staked, which decide whether a double or a split is open.
    pub balance: Chips,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Decision {
    pub saw: Situation,
    pub chose: Choice,
}
