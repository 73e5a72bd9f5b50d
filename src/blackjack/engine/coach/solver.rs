//! The expected gain of one hand, by a search of every card it can draw.
//!
//! A peek that found nothing says something about the hole card, and so about every later draw.
//! Rather than adjust each draw, the search treats the hole card as dealt last and counts a dealer
//! blackjack as 0. Dividing once at the end by the chance of no blackjack makes that exact.

use std::collections::HashMap;

use super::{
    super::{action::Move, rules::Rules, total::Total},
    dealer::{Dealer, Odds, STANDS},
    question::Question,
    tally::{POINTS, Tally},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    /// Every card out of the shoe, but for the dealer's hidden ones.
    seen: Tally,
    total: Total,
    spare_bets: u8,
}

pub(super) struct Solver {
    rules: &'static Rules,
    start: Position,
    /// The hole card that the peek has ruled out, if any.
    ruled_out: Option<u8>,
    dealer: Dealer,
    odds: HashMap<Tally, Odds>,
    best: HashMap<Position, f64>,
}

impl Solver {
    pub fn new(question: &Question) -> Self {
        let &Question { table, up, seen, total, spare_bets, .. } = question;
        let rules = table.rules();
        let ruled_out = match up {
            Some(1) if rules.blackjacks => Some(10),
            Some(10) if rules.blackjacks => Some(1),
            _ => None,
        };
        Self {
            rules,
            start: Position { seen, total, spare_bets },
            ruled_out,
            dealer: Dealer::new(up, rules),
            odds: HashMap::new(),
            best: HashMap::new(),
        }
    }

    /// The gain of the hand under best play, short of a split.
    pub fn hand_gain(&mut self) -> f64 {
        self.best(self.start) / self.no_blackjack(self.start)
    }

    /// The gain of a move, or `None` for one that does not play a hand.
    pub fn move_gain(&mut self, chosen: Move) -> Option<f64> {
        Some(self.after(chosen, self.start)? / self.no_blackjack(self.start))
    }

    fn after(&mut self, chosen: Move, at: Position) -> Option<f64> {
        Some(match chosen {
            Move::Stand => self.stand(at),
            Move::Hit => self.draw(at, Self::best),
            Move::Double => 2.0 * self.draw(at, Self::stand),
            Move::Surrender => -0.5 * self.no_blackjack(at),
            // Twice one hand, played with the other card of the pair out of the shoe.
            Move::Split => {
                let points = if at.total.soft { 1 } else { at.total.value / 2 };
                let total = Total::default().plus(points);
                let spare_bets = at.spare_bets.saturating_sub(1);
                2.0 * self.draw(Position { total, spare_bets, ..at }, Self::best)
            }
            Move::Insure | Move::EvenMoney | Move::Decline => return None,
        })
    }

    fn best(&mut self, at: Position) -> f64 {
        if at.total.ends_hand() {
            return self.stand(at);
        }
        if let Some(&known) = self.best.get(&at) {
            return known;
        }
        let moves = self.rules.hand_moves(false, at.spare_bets > 0);
        let best = moves.filter_map(|chosen| self.after(chosen, at)).fold(f64::MIN, f64::max);
        self.best.insert(at, best);
        best
    }

    /// The average of `then` over the next card.
    fn draw(&mut self, at: Position, then: impl Fn(&mut Self, Position) -> f64) -> f64 {
        let mut average = 0.0;
        for points in POINTS {
            let chance = at.seen.chance_of(points, self.rules);
            if chance > 0.0 {
                let (seen, total) = (at.seen.plus(points), at.total.plus(points));
                average += chance * then(self, Position { seen, total, ..at });
            }
        }
        average
    }

    fn stand(&mut self, at: Position) -> f64 {
        let in_play = self.no_blackjack(at);
        if at.total.is_bust() {
            return -in_play;
        }
        let odds = self.odds.entry(at.seen).or_insert_with(|| self.dealer.odds(at.seen));
        // Start from a sure win, so that the many ways to bust the dealer need no counting.
        let mut gain = in_play;
        for (dealer, chance) in STANDS.into_iter().zip(*odds) {
            if dealer > at.total.value {
                gain -= 2.0 * chance;
            } else if dealer == at.total.value && !self.rules.ties_win {
                gain -= chance;
            }
        }
        gain
    }

    fn no_blackjack(&self, at: Position) -> f64 {
        1.0 - self.ruled_out.map_or(0.0, |points| at.seen.chance_of(points, self.rules))
    }
}
