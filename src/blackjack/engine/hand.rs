//! One of the player's hands, and how it is judged and paid.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{
    card::{Card, Cards},
    chips::Chips,
    rules::Rules,
};

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub(super) struct Hand {
    pub cards: Cards,
    /// Includes a double.
    pub bet: Chips,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Status {
    /// Takes moves for as long as it is under 21.
    Open,
    Stood,
    Doubled,
    Surrendered,
    EvenMoney,
    Passed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Blackjack,
    Win,
    /// Equal totals at a table where ties win.
    TieWin,
    EvenMoney,
    Push,
    Pass,
    Surrender,
    Loss,
    Bust,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Blackjack => "blackjack",
            Self::Win => "win",
            Self::TieWin => "tie_win",
            Self::EvenMoney => "even_money",
            Self::Push => "push",
            Self::Pass => "pass",
            Self::Surrender => "surrender",
            Self::Loss => "loss",
            Self::Bust => "bust",
        }
    }

    /// Halves are exact, since a table that pays them takes bets in tens.
    pub(super) fn net(self, bet: Chips) -> Chips {
        match self {
            Self::Blackjack => bet + bet / 2,
            Self::Win | Self::TieWin | Self::EvenMoney => bet,
            Self::Push | Self::Pass => 0,
            Self::Surrender => -bet / 2,
            Self::Loss | Self::Bust => -bet,
        }
    }
}

impl Hand {
    pub fn new(cards: [Card; 2], bet: Chips) -> Self {
        Self { cards: Cards(cards.into()), bet, status: Status::Open }
    }

    pub fn is_live(&self) -> bool {
        self.status == Status::Open && !self.cards.total().ends_hand()
    }

    /// The outcome, if it does not depend on the dealer's cards.
    pub fn early_outcome(&self) -> Option<Outcome> {
        match self.status {
            Status::Surrendered => Some(Outcome::Surrender),
            Status::EvenMoney => Some(Outcome::EvenMoney),
            Status::Passed => Some(Outcome::Pass),
            Status::Open | Status::Stood | Status::Doubled => {
                self.cards.total().is_bust().then_some(Outcome::Bust)
            }
        }
    }

    /// The outcome against the dealer's finished hand, when neither side has a blackjack.
    pub fn showdown(&self, dealer: &Cards, rules: &Rules) -> Outcome {
        let dealer = dealer.total();
        match self.cards.total().value.cmp(&dealer.value) {
            _ if dealer.is_bust() => Outcome::Win,
            Ordering::Greater => Outcome::Win,
            Ordering::Equal if rules.ties_win => Outcome::TieWin,
            Ordering::Equal => Outcome::Push,
            Ordering::Less => Outcome::Loss,
        }
    }
}
