//! The odds of the dealer's final total.
//!
//! One piece of advice needs these for about two thousand different shoes. So the sets of cards
//! that the dealer can draw are listed once, each with its number of possible orders. All orders
//! of a set are equally likely, which leaves one short product for each set and shoe.

use std::{array, collections::BTreeMap};

use super::{
    super::{rules::Rules, total::Total},
    tally::{POINTS, Tally},
};

/// The totals on which the dealer stands.
pub(super) const STANDS: [u8; 5] = [17, 18, 19, 20, 21];

/// The chance of each of [`STANDS`]. What is missing is a bust, or a blackjack found by the peek.
pub(super) type Odds = [f64; STANDS.len()];

pub(super) struct Dealer {
    rules: &'static Rules,
    draws: [Vec<Draw>; STANDS.len()],
}

/// A set of cards that takes the dealer to one of the totals in [`STANDS`].
struct Draw {
    orders: f64,
    /// The [`Factors`] of its chance: one for its size, and one for each kind of card in it.
    /// Six kinds already make 21 points.
    slots: [u8; 7],
}

impl Draw {
    fn new(cards: Tally, orders: f64) -> Self {
        let kinds = POINTS.filter(|&points| cards.count(points) > 0);
        let mut slots = kinds
            .map(|points| Factors::slot(points, cards.count(points)))
            .chain([Factors::slot(Factors::SIZE_ROW, cards.len())]);
        Self { orders, slots: array::from_fn(|_| slots.next().unwrap_or(Factors::ONE)) }
    }
}

impl Dealer {
    pub fn new(up: Option<u8>, rules: &'static Rules) -> Self {
        let start = up.into_iter().fold(Total::default(), Total::plus);
        let mut draws: [Vec<Draw>; STANDS.len()] = Default::default();
        // Sorted maps keep the order of the sums, and so the last digits, the same on every run.
        let mut drawing = BTreeMap::from([((Tally::default(), start), 1.0)]);
        while !drawing.is_empty() {
            let mut next = BTreeMap::new();
            for ((cards, total), orders) in drawing {
                let is_blackjack = rules.blackjacks
                    && total.value == 21
                    && cards.len() + u8::from(up.is_some()) == 2;
                if total.dealer_draws() {
                    for points in POINTS.filter(|&points| cards.left_of(points, rules) > 0) {
                        let total = total.plus(points);
                        if !total.is_bust() {
                            *next.entry((cards.plus(points), total)).or_default() += orders;
                        }
                    }
                } else if !is_blackjack
                    && let Some(draws) = draws.get_mut(usize::from(total.value - STANDS[0]))
                {
                    draws.push(Draw::new(cards, orders));
                }
            }
            drawing = next;
        }
        Self { rules, draws }
    }

    /// The odds when drawing from a full shoe less `seen`.
    pub fn odds(&self, seen: Tally) -> Odds {
        let factors = Factors::new(seen, self.rules);
        let chance = |draw: &Draw| draw.slots.iter().fold(draw.orders, |p, &i| p * factors.get(i));
        self.draws.each_ref().map(|draws| draws.iter().map(chance).sum())
    }
}

/// For one shoe: the ways to draw `n` cards of some points in order, in a row for each of
/// [`POINTS`], and the inverse of the ways to draw any `n` cards.
///
/// A `u8` cannot miss among 256 slots, so the hot loop has no bounds checks.
struct Factors([f64; 256]);

impl Factors {
    /// The dealer never draws this many cards.
    const ROW_LEN: u8 = 16;
    const SIZE_ROW: u8 = 0;
    /// There is one way to draw no cards.
    const ONE: u8 = Self::slot(Self::SIZE_ROW, 0);

    const fn slot(row: u8, n: u8) -> u8 {
        row * Self::ROW_LEN + n
    }

    fn new(seen: Tally, rules: &Rules) -> Self {
        let mut factors = [0.0; 256];
        for (row, slots) in (0..=*POINTS.end()).zip(factors.chunks_mut(Self::ROW_LEN.into())) {
            let is_size = row == Self::SIZE_ROW;
            let left = if is_size { seen.left(rules) } else { seen.left_of(row, rules) };
            let mut ways = 1.0;
            for (n, slot) in (0..).zip(slots) {
                *slot = if is_size { 1.0 / ways } else { ways };
                ways *= f64::from(left.saturating_sub(n));
            }
        }
        Self(factors)
    }

    fn get(&self, slot: u8) -> f64 {
        self.0.get(usize::from(slot)).copied().unwrap_or_default()
    }
}
