//! Which positions make a puzzle, how hard each is, and why its best card is best.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use rand::{Rng, seq::IteratorRandom};

use crate::{
    bluff::engine::{FAIR_DEALS, Position, Solver},
    cards::{Card, Hand},
};

pub const A_DAY: usize = 3;
/// How much more often the best card must win than the next.
const LEAST_MARGIN: f64 = 0.15;

/// Pages get its position alone until it is answered.
#[derive(Clone, Copy)]
pub struct Puzzle {
    pub position: Position,
    pub best: Card,
}

/// From the easiest to the hardest. More cards are harder, and then a smaller margin.
static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let mut found = HashMap::new();
    for deal in FAIR_DEALS {
        let mut solver = Solver::default();
        solver.value(Position::opening(deal));
        for position in solver.positions().collect::<Vec<_>>() {
            if let [.., (_, next), (best, value)] = ascending(&mut solver, position)[..]
                && value - next >= LEAST_MARGIN
            {
                found.insert(position, (best, value - next));
            }
        }
    }
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|(position, (_, margin))| {
        let Position { attacker, defender, lead } = *position;
        (attacker.count(), (-1e6 * margin).round() as i64, attacker.bits(), defender.bits(), lead)
    });
    found.into_iter().map(|(position, (best, _))| Puzzle { position, best }).collect()
});

fn ascending(solver: &mut Solver, position: Position) -> Vec<(Card, f64)> {
    let mut values = solver.card_values(position);
    values.sort_by(|one, other| one.1.total_cmp(&other.1));
    values
}

/// One from each third of all puzzles. The first call solves every deal, so keep it off the async threads.
pub fn draw(recent: &HashSet<Position>, rng: &mut impl Rng) -> Vec<Puzzle> {
    let is_fresh = |puzzle: &&Puzzle| !recent.contains(&puzzle.position);
    let thirds = ALL.chunks(ALL.len().div_ceil(A_DAY));
    thirds.filter_map(|third| third.iter().filter(is_fresh).choose(rng).copied()).collect()
}

pub struct Solution {
    pub best: Card,
    /// Each card with its chance of winning, in which a draw counts as half.
    pub chances: Vec<(Card, f64)>,
    /// How often best play picks HIGH with the best card.
    pub chance_of_high: f64,
    /// The card to compare the best with, and how a good opponent counters it.
    pub rival: (Card, Hand),
}

impl Solution {
    /// The rival is the player's card if that was wrong, and otherwise the next best.
    pub fn of(Puzzle { position, best }: Puzzle, played: Card) -> Self {
        let mut solver = Solver::default();
        let next_best = ascending(&mut solver, position)
            .into_iter()
            .map(|(card, _)| card)
            .rfind(|card| *card != best);
        let rival = next_best.filter(|_| played == best).unwrap_or(played);
        Self {
            best,
            chances: solver.card_values(position),
            chance_of_high: solver.chance_of_high(position, best),
            rival: (rival, solver.best_counters(position, rival)),
        }
    }

    pub fn chance_of(&self, card: Card) -> f64 {
        self.chances.iter().find(|(each, _)| *each == card).map_or(0.0, |(_, chance)| *chance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_has_puzzles_for_years_and_none_has_fewer_cards_than_an_easier_one() {
        assert!(ALL.len() / A_DAY > 3 * 366, "{}", ALL.len());
        assert!(ALL.is_sorted_by_key(|puzzle| puzzle.position.attacker.count()));
        assert!(ALL.iter().all(|puzzle| puzzle.position.result().is_none()));
    }
}
