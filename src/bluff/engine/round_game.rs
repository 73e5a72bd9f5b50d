//! One round once its card is shown: the attacker picks a rule, and the defender a counter, each
//! without knowing the other's choice. This is a matrix game with two rows.

use crate::cards::{Card, Rule};

/// Values that differ by less than this are equal but for rounding.
pub const TOLERANCE: f64 = 1e-9;

/// The attacker's chances after this counter, under each rule.
#[derive(Clone, Copy)]
pub struct Answer {
    pub card: Card,
    pub high: f64,
    pub low: f64,
}

impl Answer {
    fn under(self, rule: Rule) -> f64 {
        match rule {
            Rule::High => self.high,
            Rule::Low => self.low,
        }
    }

    /// The attacker's chances if they choose HIGH with this probability.
    fn against_mix(self, high: f64) -> f64 {
        high * self.high + (1.0 - high) * self.low
    }

    fn slope(self) -> f64 {
        self.high - self.low
    }
}

/// Playing `first` with this probability, and otherwise `second`.
#[derive(Clone, Copy)]
pub struct Mix<T> {
    pub first: T,
    pub second: T,
    pub probability: f64,
}

pub struct RoundGame(pub Vec<Answer>);

impl RoundGame {
    /// The attacker's chances under best play by both.
    pub fn value(&self) -> f64 {
        self.turning_points().map(|high| self.guarantee(high)).fold(0.0, f64::max)
    }

    /// A best mix of rules, which never includes a mistake.
    pub fn best_rules(&self) -> Mix<Rule> {
        let value = self.value();
        let best =
            || self.turning_points().filter(|high| self.guarantee(*high) > value - TOLERANCE);
        let probability = if self.is_bad_rule(Rule::High) {
            0.0
        } else if self.is_bad_rule(Rule::Low) {
            1.0
        } else {
            // Every mix between two best ones is best too, and the middle is the hardest to read.
            best().fold(1.0, f64::min).midpoint(best().fold(0.0, f64::max))
        };
        Mix { first: Rule::High, second: Rule::Low, probability }
    }

    /// The best mixes of counters that include no mistake. Two cards are always enough for one.
    pub fn best_counters(&self) -> Vec<Mix<Card>> {
        let value = self.value();
        let sound = || self.0.iter().filter(|answer| self.better_counter(answer.card).is_none());
        let pairs = sound().flat_map(|one| sound().map(move |other| (one, other)));
        let mixes = pairs.filter_map(|(one, other)| {
            // With two cards, the mix is the one under which both rules give the same.
            let probability = match (one.slope(), other.slope()) {
                _ if one.card == other.card => 1.0,
                (rising, falling) if rising > 0.0 && falling < 0.0 => falling / (falling - rising),
                _ => return None,
            };
            let concedes =
                |rule| probability * one.under(rule) + (1.0 - probability) * other.under(rule);
            let is_best = Rule::BOTH.into_iter().all(|rule| concedes(rule) < value + TOLERANCE);
            is_best.then_some(Mix { first: one.card, second: other.card, probability })
        });
        mixes.collect()
    }

    /// Whether the other rule is at least as good against every counter, and better against some.
    pub fn is_bad_rule(&self, rule: Rule) -> bool {
        dominates(self.0.iter().map(|answer| answer.under(rule.other()) - answer.under(rule)))
    }

    /// The best of the counters that are at least as good under both rules, and better under one.
    pub fn better_counter(&self, card: Card) -> Option<Card> {
        let played = self.0.iter().find(|answer| answer.card == card)?;
        let is_better = |other: &&Answer| {
            dominates(Rule::BOTH.into_iter().map(|rule| played.under(rule) - other.under(rule)))
        };
        let better = self.0.iter().filter(is_better);
        let best =
            better.min_by(|one, other| one.against_mix(0.5).total_cmp(&other.against_mix(0.5)));
        best.map(|answer| answer.card)
    }

    /// What the attacker gets at least, with this probability of HIGH.
    fn guarantee(&self, high: f64) -> f64 {
        self.0.iter().map(|answer| answer.against_mix(high)).fold(1.0, f64::min)
    }

    /// The probabilities of HIGH at which the guarantee can peak: the ends, and where the lines of
    /// two answers cross.
    fn turning_points(&self) -> impl Iterator<Item = f64> {
        let pairs = self.0.iter().flat_map(|one| self.0.iter().map(move |other| (one, other)));
        let crossings = pairs
            .filter(|(one, other)| one.slope() > other.slope() + TOLERANCE)
            .map(|(one, other)| (other.low - one.low) / (one.slope() - other.slope()));
        [0.0, 1.0].into_iter().chain(crossings.filter(|high| (0.0..=1.0).contains(high)))
    }
}

/// Whether one choice beats another, given what it gains over it in each case.
fn dominates(mut gains: impl Iterator<Item = f64> + Clone) -> bool {
    gains.clone().all(|gain| gain > -TOLERANCE) && gains.any(|gain| gain > TOLERANCE)
}
