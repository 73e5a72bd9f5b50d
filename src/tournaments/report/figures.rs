//! What the players did, beside what is exact for the cards that they played. The bot's moves are
//! left out.

use super::rounds::Round;
use crate::{
    cards::{Card, Hand, Rule},
    player::Participant,
};

pub struct Figures {
    /// The share of HIGH after each round.
    pub running_high: Vec<f64>,
    pub high: Count,
    pub cards: Vec<CardGain>,
    pub bluffs: Count,
}

/// How often something happened, and how often it would have on average.
#[derive(Default)]
pub struct Count {
    pub chances: usize,
    pub seen: usize,
    expected: f64,
}

impl Count {
    fn add(&mut self, happened: bool, chance: f64) {
        self.chances += 1;
        self.seen += usize::from(happened);
        self.expected += chance;
    }

    pub fn share(&self) -> f64 {
        self.seen as f64 / self.chances.max(1) as f64
    }

    pub fn exact_share(&self) -> f64 {
        self.expected / self.chances.max(1) as f64
    }
}

pub struct CardGain {
    pub card: Card,
    pub plays: usize,
    pub seen: Spread,
    pub exact: Spread,
}

#[derive(Clone, Copy)]
pub struct Spread {
    pub mean: f64,
    pub deviation: f64,
}

impl Spread {
    /// From values and their weights.
    fn of(values: impl Iterator<Item = (i64, f64)> + Clone) -> Self {
        let total = values.clone().map(|(_, weight)| weight).sum::<f64>().max(f64::MIN_POSITIVE);
        let moment = |power| {
            values.clone().map(|(value, weight)| (value as f64).powi(power) * weight).sum::<f64>()
                / total
        };
        Self { mean: moment(1), deviation: (moment(2) - moment(1).powi(2)).max(0.0).sqrt() }
    }
}

impl Figures {
    pub fn of(rounds: &[Round]) -> Self {
        let (mut running_high, mut high, mut bluffs) =
            (Vec::new(), Count::default(), Count::default());
        // A duel's rule is drawn, so it counts whoever attacks.
        for round in rounds
            .iter()
            .filter(|round| round.is_bluff.is_none() || round.attack.player != Participant::Bot)
        {
            high.add(round.rule == Rule::High, round.chance_of_high);
            running_high.push(high.share());
            if let Some(is_bluff) = round.is_bluff {
                let high_is_bluff = is_bluff == (round.rule == Rule::High);
                bluffs.add(
                    is_bluff,
                    if high_is_bluff { round.chance_of_high } else { 1.0 - round.chance_of_high },
                );
            }
        }
        let cards = Hand::DECK.cards().map(|card| gain_of(card, rounds)).collect();
        Self { running_high, high, cards, bluffs }
    }
}

fn gain_of(card: Card, rounds: &[Round]) -> CardGain {
    let moves = rounds.iter().flat_map(|round| [(round, &round.attack), (round, &round.counter)]);
    let plays = moves.filter(move |(_, made)| made.card == card && made.player != Participant::Bot);
    let either_rule = plays.clone().flat_map(|(round, made)| {
        [
            (made.points(Rule::High), round.chance_of_high),
            (made.points(Rule::Low), 1.0 - round.chance_of_high),
        ]
    });
    CardGain {
        card,
        plays: plays.clone().count(),
        seen: Spread::of(plays.map(|(round, made)| (made.points(round.rule), 1.0))),
        exact: Spread::of(either_rule),
    }
}

#[cfg(test)]
mod tests {
    use super::{super::rounds::Move, *};

    fn round(cards: [i64; 2], rule: Rule, chance_of_high: f64, is_bluff: Option<bool>) -> Round {
        let [card, against] = cards.map(|number| Hand::DECK.card(number).unwrap());
        let attack = Move { player: Participant::Former, card, against };
        let counter = Move { player: Participant::Bot, card: against, against: card };
        Round { game: 1, number: 1, attack, counter, rule, chance_of_high, is_bluff }
    }

    #[test]
    fn a_duel_card_gains_nothing_on_average_and_spreads_by_its_number() {
        let rules = [Rule::High, Rule::High, Rule::High, Rule::Low];
        let figures = Figures::of(&rules.map(|rule| round([8, 3], rule, 0.5, None)));
        assert_eq!(figures.running_high, [1.0, 1.0, 1.0, 0.75]);
        assert_eq!((figures.high.exact_share(), figures.bluffs.chances), (0.5, 0));
        let CardGain { plays, seen, exact, .. } = figures.cards[7];
        assert_eq!((plays, seen.mean, exact.mean, exact.deviation), (4, 4.0, 0.0, 8.0));
        assert_eq!(seen.deviation, 48_f64.sqrt());
        assert_eq!(figures.cards[2].plays, 0);
    }

    #[test]
    fn best_play_bluffs_with_low_on_a_big_card_and_high_on_a_small_one() {
        let figures = Figures::of(&[
            round([9, 1], Rule::High, 0.75, Some(false)),
            round([2, 7], Rule::High, 0.5, Some(true)),
        ]);
        assert_eq!((figures.bluffs.share(), figures.bluffs.exact_share()), (0.5, 0.375));
    }
}
