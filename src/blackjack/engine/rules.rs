//! The two tables, and everything in which they differ.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{action::Move, chips::Chips};

pub const STARTING_BALANCE: Chips = 1_000;
/// Winnings beyond this are not paid.
pub const MAX_BALANCE: Chips = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Table {
    Casino,
    Classic,
}

impl Table {
    pub const ALL: [Self; 2] = [Self::Casino, Self::Classic];

    pub fn name(self) -> &'static str {
        match self {
            Self::Casino => "casino",
            Self::Classic => "classic",
        }
    }

    pub(super) fn rules(self) -> &'static Rules {
        match self {
            Self::Casino => &CASINO,
            Self::Classic => &CLASSIC,
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tables are casino and classic")]
pub struct UnknownTable;

impl FromStr for Table {
    type Err = UnknownTable;

    fn from_str(name: &str) -> Result<Self, UnknownTable> {
        Self::ALL.into_iter().find(|table| table.name() == name).ok_or(UnknownTable)
    }
}

pub(super) struct Rules {
    pub decks: u8,
    pub min_bet: Chips,
    pub max_bet: Chips,
    /// Also the least balance that can play on.
    pub bet_step: Chips,
    /// The player sees their two cards before betting.
    pub deals_first: bool,
    /// The dealer's first card lies face up, and an ace there brings an offer of insurance.
    pub up_card: bool,
    /// A blackjack is more than a 21: it pays 3:2, and the dealer peeks for one.
    pub blackjacks: bool,
    pub ties_win: bool,
    /// The player ends a run by saving it as a record, or by quitting.
    pub saves_runs: bool,
    /// What a live hand may do, cards and chips permitting.
    moves: &'static [Move],
}

const CASINO: Rules = Rules {
    decks: 4,
    min_bet: 10,
    max_bet: 500,
    bet_step: 10,
    deals_first: false,
    up_card: true,
    blackjacks: true,
    ties_win: false,
    saves_runs: false,
    moves: &[Move::Stand, Move::Hit, Move::Double, Move::Surrender, Move::Split],
};

const CLASSIC: Rules = Rules {
    decks: 1,
    min_bet: 0,
    max_bet: MAX_BALANCE,
    bet_step: 1,
    deals_first: true,
    up_card: false,
    blackjacks: false,
    ties_win: true,
    saves_runs: true,
    moves: &[Move::Stand, Move::Hit],
};

impl Rules {
    /// The moves of a live hand. `pair` is an unsplit first two cards of equal rank, and `funded`
    /// says that the balance covers the same bet again.
    pub fn hand_moves(&self, pair: bool, funded: bool) -> impl Iterator<Item = Move> + use<> {
        self.moves.iter().copied().filter(move |candidate| match candidate {
            Move::Double => funded,
            Move::Split => funded && pair,
            _ => true,
        })
    }

    pub fn copies_of_a_rank(&self) -> u8 {
        4 * self.decks
    }
}
