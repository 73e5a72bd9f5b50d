//! Everything that a seed decides in a duel. `docs/fairness.md` states the same for players.

use std::sync::LazyLock;

use crate::{
    cards::{Card, Hand, Rule},
    seed::Seed,
};

static HANDS: LazyLock<Vec<Hand>> = LazyLock::new(|| Hand::all().collect());

impl Seed {
    pub(super) fn attacker_hand(&self) -> Hand {
        deal(self.sign(b"cardduel:hand"))
    }

    pub(super) fn rule(&self, salt: &str) -> Rule {
        let [first, ..] = self.sign(&salted("cardduel:rule", salt));
        if first % 2 == 0 { Rule::High } else { Rule::Low }
    }

    pub(super) fn defender_hand(&self, salt: &str) -> Hand {
        deal(self.sign(&salted("cardduel:counter", salt)))
    }

    /// Shown to both while they wait, which binds the server to the salt and the card.
    pub(super) fn seal(&self, salt: &str, attacker_card: Card) -> [u8; 32] {
        let mut message = salted("cardduel:seal", salt);
        message.push(attacker_card.number() as u8);
        self.sign(&message)
    }
}

fn salted(label: &str, salt: &str) -> Vec<u8> {
    [label.as_bytes(), &(salt.len() as u32).to_be_bytes(), salt.as_bytes()].concat()
}

/// The first byte that numbers a hand picks it. Skipping 252 to 255 avoids modulo bias, and all
/// 32 bytes are skipped once in 2^192 deals.
fn deal(bytes: [u8; 32]) -> Hand {
    bytes.iter().find_map(|byte| HANDS.get(usize::from(*byte))).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::{collections::HashMap, hash::Hash};

    use rand::{SeedableRng, rngs::StdRng};

    use super::*;

    const DEALS: usize = 10_000;

    /// Asserts by chi-squared that `kinds` outcomes are equally likely, to five standard deviations.
    fn assert_even<T: Hash + Eq>(kinds: usize, outcome: impl Fn(&Seed) -> T) {
        let mut rng = StdRng::seed_from_u64(1);
        let mut counts = HashMap::new();
        for _ in 0..DEALS {
            *counts.entry(outcome(&Seed::random(&mut rng))).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.len(), kinds);
        let (expected, freedom) = (DEALS as f64 / kinds as f64, kinds as f64 - 1.0);
        let spread: f64 = counts.values().map(|n: &f64| (n - expected).powi(2) / expected).sum();
        assert!(spread < freedom + 5.0 * (2.0 * freedom).sqrt(), "chi-squared is {spread}");
    }

    #[test]
    fn hands_and_rules_are_even() {
        assert_even(252, Seed::attacker_hand);
        assert_even(252, |seed| seed.defender_hand("lucky"));
        assert_even(2, |seed| seed.rule("lucky").as_str());
    }

    #[test]
    fn the_rule_is_independent_of_all_that_players_see_whatever_the_salt() {
        for salt in ["", "cardduel:hand", "행운"] {
            let rule = |seed: &Seed| seed.rule(salt).as_str();
            let seal = |seed: &Seed| seed.seal(salt, seed.attacker_hand().cards().next().unwrap());
            assert_even(504, |seed| (rule(seed), seed.attacker_hand()));
            assert_even(504, |seed| (rule(seed), seed.defender_hand(salt)));
            assert_even(512, |seed| (rule(seed), seal(seed)[0]));
        }
    }

    #[test]
    fn bytes_past_the_last_hand_are_skipped() {
        let mut bytes = [0; 32];
        bytes[..3].copy_from_slice(&[252, 255, 251]);
        assert_eq!(deal(bytes).to_string(), "6 7 8 9 10");
    }
}
