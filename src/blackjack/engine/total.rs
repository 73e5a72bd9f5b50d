//! What a hand counts.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Total {
    pub value: u8,
    /// An ace is counting 11.
    pub soft: bool,
}

impl Total {
    pub(super) fn of(points: impl IntoIterator<Item = u8>) -> Self {
        points.into_iter().fold(Self::default(), Self::plus)
    }

    /// The total after one more card, where an ace is 1 point.
    pub(super) fn plus(self, points: u8) -> Self {
        let hard = (self.value - if self.soft { 10 } else { 0 }).saturating_add(points);
        let soft = (self.soft || points == 1) && hard <= 11;
        Self { value: if soft { hard + 10 } else { hard }, soft }
    }

    pub fn is_bust(self) -> bool {
        self.value > 21
    }

    /// A 21 stands by itself, and anything higher has lost.
    pub(super) fn ends_hand(self) -> bool {
        self.value >= 21
    }

    pub(super) fn dealer_draws(self) -> bool {
        self.value < 17
    }
}
