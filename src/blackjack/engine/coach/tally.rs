//! Cards counted by their points, since neither order, suit nor a ten's face changes the odds.

use std::ops::RangeInclusive;

use super::super::{card::Rank, rules::Rules};

/// What a card can count, with an ace as 1.
pub(super) const POINTS: RangeInclusive<u8> = 1..=10;

/// Six bits for each count, which makes a cheap key; no round shows 64 cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tally {
    counts: u64,
    len: u8,
}

impl Tally {
    const BITS: u8 = 6;

    pub fn of(ranks: impl IntoIterator<Item = Rank>) -> Self {
        ranks.into_iter().map(Rank::points).fold(Self::default(), Self::plus)
    }

    pub fn plus(self, points: u8) -> Self {
        Self {
            counts: self.counts.saturating_add(1 << Self::shift(points)),
            len: self.len.saturating_add(1),
        }
    }

    pub fn len(self) -> u8 {
        self.len
    }

    pub fn count(self, points: u8) -> u8 {
        (self.counts >> Self::shift(points)) as u8 % (1 << Self::BITS)
    }

    /// How many cards of these points a full shoe holds besides the tallied ones.
    pub fn left_of(self, points: u8, rules: &Rules) -> u8 {
        let ranks = if points == 10 { 4 } else { 1 };
        (ranks * rules.copies_of_a_rank()).saturating_sub(self.count(points))
    }

    /// How many cards a full shoe holds besides the tallied ones.
    pub fn left(self, rules: &Rules) -> u8 {
        (13 * rules.copies_of_a_rank()).saturating_sub(self.len)
    }

    /// The chance that one of the cards left has these points.
    pub fn chance_of(self, points: u8, rules: &Rules) -> f64 {
        f64::from(self.left_of(points, rules)) / f64::from(self.left(rules))
    }

    fn shift(points: u8) -> u8 {
        (points - 1) * Self::BITS
    }
}
