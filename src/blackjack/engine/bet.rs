//! Bets: reading a typed amount, and checking it against the table and the balance.

use std::str::FromStr;

use serde::Serialize;

use super::{action::Refusal, chips::Chips, rules::Rules};

/// An amount that a player typed: a whole number that is not negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bet(Chips);

impl Bet {
    pub const PASS: Self = Self(0);

    pub fn chips(self) -> Chips {
        self.0
    }
}

impl FromStr for Bet {
    type Err = Refusal;

    /// Accepts surrounding spaces, thousands separators and full-width characters. A number of any
    /// length is read, so that the refusal of a huge one can name the table's real limit.
    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let text: String = typed.trim().chars().map(to_ascii).collect();
        let number = text.strip_prefix(['+', '-']).unwrap_or(&text);
        if !is_whole_number(number) {
            return Err(Refusal::BetNotANumber);
        }
        let amount = number.replace(',', "").parse().unwrap_or(Chips::MAX);
        if text.starts_with('-') && amount > 0 {
            return Err(Refusal::BetNegative);
        }
        Ok(Self(amount))
    }
}

/// Korean keyboards can type full-width forms, which lie at a fixed distance from ASCII.
fn to_ascii(typed: char) -> char {
    match typed {
        '！'..='～' => char::from_u32(u32::from(typed) - 0xFEE0).unwrap_or(typed),
        '\u{2212}' => '-',
        _ => typed,
    }
}

/// Commas must part groups of three: `10,0` is a slip or a decimal, and should not stake 100.
fn is_whole_number(text: &str) -> bool {
    let digits = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    match text.split_once(',') {
        None => digits(text),
        Some((head, tail)) => {
            digits(head) && head.len() <= 3 && tail.split(',').all(|g| digits(g) && g.len() == 3)
        }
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
