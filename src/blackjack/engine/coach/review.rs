//! Looks back on a round for the choices that cost something.

use super::{
    super::{
        card::Cards,
        decision::{Choice, Decision, Phase},
        rules::Table,
        view::{RoundView, View},
    },
    advice::advise,
    question::Question,
};

/// Smaller differences between two gains are rounding.
const NOISE: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Which hand of a split it was, from 1.
    pub split_hand: Option<usize>,
    /// The hand's cards at the time.
    pub cards: Cards,
    pub chosen: Choice,
    pub best: Choice,
    /// The expected gain given up, per chip bet.
    pub cost: f64,
    /// The same in chips. A pass has no bet to measure it by.
    pub cost_in_chips: Option<f64>,
}

/// The mistakes of the finished round in order, each judged on the cards then in view.
/// Empty while no round is finished.
pub fn review(view: &View) -> Vec<Mistake> {
    let Some(round) = view.round.as_ref().filter(|round| round.phase == Phase::Over) else {
        return Vec::new();
    };
    round.decisions.iter().filter_map(|decision| judge(view.table, round, decision)).collect()
}

fn judge(table: Table, round: &RoundView, Decision { saw, chose }: &Decision) -> Option<Mistake> {
    let advice = advise(&Question::from_situation(table, round, saw));
    let best = advice.best()?;
    let cost = best.gain - advice.values.iter().find(|value| value.choice == *chose)?.gain;
    (cost > NOISE).then(|| Mistake {
        split_hand: saw.other.iter().next().map(|_| saw.hand + 1),
        cards: saw.cards.clone(),
        chosen: *chose,
        best: best.choice,
        cost,
        cost_in_chips: (saw.bet > 0).then_some(cost * saw.bet as f64),
    })
}
