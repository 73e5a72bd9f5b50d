//! Bets, and checking one against the table and the balance.

use serde::Serialize;

use super::{action::Refusal, chips::Chips, rules::Rules};

/// An amount that is not negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bet(Chips);

impl Bet {
    pub const PASS: Self = Self(0);

    pub fn new(amount: Chips) -> Result<Self, Refusal> {
        if amount < 0 { Err(Refusal::BetNegative) } else { Ok(Self(amount)) }
    }

    pub fn chips(self) -> Chips {
        self.0
    }
}

/// The bets that the table takes and the balance covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct BetRange {
    pub min: Chips,
    pub max: Chips,
    pub step: Chips,
}

impl BetRange {
    pub(super) fn new(rules: &Rules, balance: Chips) -> Self {
        let step = rules.bet_step;
        Self { min: rules.min_bet, max: rules.max_bet.min(balance / step * step), step }
    }

    pub(super) fn check(self, Bet(amount): Bet) -> Result<Chips, Refusal> {
        let Self { min, max, step } = self;
        if amount < min {
            Err(Refusal::BetTooSmall { min })
        } else if amount > max {
            Err(Refusal::BetTooLarge { max })
        } else if amount % step != 0 {
            Err(Refusal::BetOffStep { step })
        } else {
            Ok(amount)
        }
    }
}
