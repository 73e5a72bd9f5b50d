//! Cards, hands and scoring.

use std::{cmp::Ordering, fmt};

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

/// Five distinct cards. Bit `n` is set when it holds card `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct Hand(i64);

impl Hand {
    /// All 252 hands, in the order that receipts number them.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..1 << 10).filter(|cards: &i64| cards.count_ones() == 5).map(|cards| Self(cards << 1))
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
    /// What the player of `mine` gains. It is above 0 for a win and 0 only for a draw.
    pub fn points(self, mine: Card, theirs: Card) -> i64 {
        match (self, mine.cmp(&theirs)) {
            (_, Ordering::Equal) => 0,
            (Self::High, Ordering::Greater) | (Self::Low, Ordering::Less) => mine.0,
            _ => -mine.0,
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
