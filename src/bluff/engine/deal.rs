//! What a match's seed decides. `docs/fairness.md` states the same for players.

use crate::{
    cards::{Card, Hand, Rule},
    seed::Seed,
};

/// The first attacker's hands that are worth 45% to 55% under best play, in the order that
/// receipts number them. A test derives this list from the rules.
pub const FAIR_DEALS: [Hand; 30] = [
    Hand::of([1, 2, 3, 4, 8]),
    Hand::of([1, 2, 4, 5, 9]),
    Hand::of([1, 3, 4, 5, 9]),
    Hand::of([2, 3, 4, 5, 9]),
    Hand::of([1, 2, 3, 6, 9]),
    Hand::of([1, 2, 3, 7, 9]),
    Hand::of([1, 2, 4, 8, 9]),
    Hand::of([1, 2, 5, 8, 9]),
    Hand::of([1, 2, 7, 8, 9]),
    Hand::of([1, 4, 5, 6, 10]),
    Hand::of([2, 4, 5, 6, 10]),
    Hand::of([1, 3, 5, 7, 10]),
    Hand::of([1, 4, 5, 7, 10]),
    Hand::of([2, 4, 5, 7, 10]),
    Hand::of([2, 3, 6, 7, 10]),
    Hand::of([1, 4, 6, 7, 10]),
    Hand::of([1, 4, 5, 8, 10]),
    Hand::of([3, 4, 5, 8, 10]),
    Hand::of([1, 4, 6, 8, 10]),
    Hand::of([2, 4, 6, 8, 10]),
    Hand::of([1, 5, 6, 8, 10]),
    Hand::of([2, 5, 6, 8, 10]),
    Hand::of([1, 4, 7, 8, 10]),
    Hand::of([2, 4, 7, 8, 10]),
    Hand::of([3, 4, 7, 8, 10]),
    Hand::of([1, 5, 7, 8, 10]),
    Hand::of([2, 5, 7, 8, 10]),
    Hand::of([1, 6, 7, 8, 10]),
    Hand::of([2, 6, 7, 8, 10]),
    Hand::of([4, 5, 6, 9, 10]),
];

/// The first attacker's hand. The first byte below 240 picks it, which avoids modulo bias.
pub fn deal(seed: &Seed) -> Hand {
    let deals = FAIR_DEALS.len();
    let bytes = seed.sign(b"cardduel:bluff:deal").map(usize::from);
    let byte = bytes.into_iter().find(|byte| *byte < 256 - 256 % deals).unwrap_or(0);
    FAIR_DEALS.get(byte % deals).copied().unwrap_or(FAIR_DEALS[0])
}

/// Shown with an attack, which binds the server to its rule. Rounds are numbered from 1.
pub fn seal(seed: &Seed, round: usize, card: Card, rule: Rule) -> [u8; 32] {
    seed.sign(format!("cardduel:bluff:seal:{round}:{card}:{}", rule.as_str()).as_bytes())
}
