//! Rates, measured in many short rounds. A shared machine's speed drifts by the second, so two
//! rates are compared within each round, and the median of those ratios is the figure.

use std::time::Duration;

use crate::work::{Stage, Work};

const ROUNDS: usize = 15;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// One kind of work on one stage: its rate in each round.
#[derive(Clone, Default)]
pub struct Rates(Vec<f64>);

impl Rates {
    pub fn typical(&self) -> f64 {
        median(self.0.clone())
    }

    pub fn percent_of(&self, other: &Self) -> f64 {
        median(self.0.iter().zip(&other.0).map(|(own, other)| 100.0 * own / other).collect())
    }
}

pub async fn measure<const N: usize>(
    stages: [&Stage; N],
    kinds: &[Work],
) -> Vec<(Work, [Rates; N])> {
    let mut table: Vec<_> =
        kinds.iter().map(|work| (*work, stages.map(|_| Rates::default()))).collect();
    for _ in 0..ROUNDS {
        for (work, rates) in &mut table {
            // Long enough for each connection to do the work many times.
            let burst = Duration::from_millis(if matches!(work, Work::Duel | Work::BrowserDuel) {
                1000
            } else {
                300
            });
            for (stage, rates) in stages.iter().zip(rates) {
                rates.0.push(stage.rate(*work, burst).await);
            }
        }
    }
    table
}
