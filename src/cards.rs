//! The cards 1 to 10, the two rules and their scoring, which the duel and the bluff match share.

use std::{cmp::Ordering, fmt};

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// A card from 1 to 10.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type,
)]
#[sqlx(transparent, no_pg_array)]
pub struct Card(i64);

impl Card {
    pub fn number(self) -> i64 {
        self.0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Distinct cards, of which five are dealt. Bit `n` is set when it holds card `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct Hand(i64);

impl Hand {
    /// All 252 hands, in the order that receipts number them.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..1 << 10).filter(|cards: &i64| cards.count_ones() == 5).map(|cards| Self(cards << 1))
    }

    /// All ten cards.
    pub const DECK: Self = Self(0b111_1111_1110);

    /// For constants, whose numbers are from 1 to 10.
    pub const fn of([a, b, c, d, e]: [u8; 5]) -> Self {
        Self(1 << a | 1 << b | 1 << c | 1 << d | 1 << e)
    }

    pub fn without(self, card: Card) -> Self {
        Self(self.0 & !(1 << card.0))
    }

    /// The cards that this hand does not hold.
    pub fn rest_of_deck(self) -> Self {
        Self(Self::DECK.0 & !self.0)
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// In ascending order.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        (1..=10).filter(move |number| self.0 >> number & 1 == 1).map(Card)
    }

    /// The card with this number, if the hand holds it.
    pub fn card(self, number: i64) -> Option<Card> {
        self.cards().find(|card| card.0 == number)
    }

    pub fn any_card(self, rng: &mut impl rand::Rng) -> Card {
        rand::seq::IteratorRandom::choose(self.cards(), rng).unwrap_or(Card(1))
    }

    pub fn bits(self) -> i64 {
        self.0
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<Cards: IntoIterator<Item = Card>>(cards: Cards) -> Self {
        Self(cards.into_iter().fold(0, |bits, card| bits | 1 << card.0))
    }
}

impl Default for Hand {
    /// The first of [`Hand::all`].
    fn default() -> Self {
        Self(0b11_1110)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cards().map(|card| card.to_string()).collect::<Vec<_>>().join(" "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "UPPERCASE")]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum Rule {
    High,
    Low,
}

impl Rule {
    pub const BOTH: [Self; 2] = [Self::High, Self::Low];

    pub fn random(rng: &mut impl Rng) -> Self {
        if rng.random() { Self::High } else { Self::Low }
    }

    pub fn other(self) -> Self {
        match self {
            Self::High => Self::Low,
            Self::Low => Self::High,
        }
    }

    /// What the player of `mine` gains. It is above 0 for a win and 0 only for a draw.
    pub fn points(self, mine: Card, theirs: Card) -> i64 {
        match (self, mine.cmp(&theirs)) {
            (_, Ordering::Equal) => 0,
            (Self::High, Ordering::Greater) | (Self::Low, Ordering::Less) => mine.0,
            _ => -mine.0,
        }
    }

    /// The arrow that stands for the rule in pictures.
    pub fn arrow(self) -> char {
        match self {
            Self::High => '▲',
            Self::Low => '▼',
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::High => "HIGH",
            Self::Low => "LOW",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The attacker's points under HIGH: a row for each of their cards, a column for the other's.
    const HIGH: [[i64; 10]; 10] = [
        [0, -1, -1, -1, -1, -1, -1, -1, -1, -1],
        [2, 0, -2, -2, -2, -2, -2, -2, -2, -2],
        [3, 3, 0, -3, -3, -3, -3, -3, -3, -3],
        [4, 4, 4, 0, -4, -4, -4, -4, -4, -4],
        [5, 5, 5, 5, 0, -5, -5, -5, -5, -5],
        [6, 6, 6, 6, 6, 0, -6, -6, -6, -6],
        [7, 7, 7, 7, 7, 7, 0, -7, -7, -7],
        [8, 8, 8, 8, 8, 8, 8, 0, -8, -8],
        [9, 9, 9, 9, 9, 9, 9, 9, 0, -9],
        [10, 10, 10, 10, 10, 10, 10, 10, 10, 0],
    ];

    #[test]
    fn all_200_combinations_score_as_the_table_says() {
        for (mine, row) in (1..).zip(HIGH) {
            for (theirs, points) in (1..).zip(row) {
                assert_eq!(Rule::High.points(Card(mine), Card(theirs)), points);
                assert_eq!(Rule::Low.points(Card(mine), Card(theirs)), -points);
            }
        }
    }

    #[test]
    fn there_are_252_hands_of_five_ascending_cards() {
        assert_eq!(Hand::all().count(), 252);
        assert_eq!(Hand::all().next(), Some(Hand::default()));
        assert!(Hand::all().all(|hand| hand.cards().count() == 5 && hand.cards().is_sorted()));
    }
}
