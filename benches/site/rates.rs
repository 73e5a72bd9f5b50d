//! Rates, measured in many short rounds. A shared machine's speed drifts by the second, so two
//! rates are compared within each round, and the median of those ratios is the figure.

use std::time::{Duration, Instant};

use crate::work::{Stage, Work};

const ROUNDS: usize = 7;

pub fn median(values: &[f64]) -> f64 {
    percentile(values, 50)
}

/// The 100th is the largest value.
pub fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent / 100).min(values.len() - 1)]
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// One kind of work on one stage: its rate in each round.
#[derive(Clone, Default)]
pub struct Rates(pub Vec<f64>);

impl Rates {
    pub fn typical(&self) -> f64 {
        median(&self.0)
    }

    pub fn percent_of(&self, other: &Self) -> f64 {
        let shares = self.0.iter().zip(&other.0).map(|(own, other)| 100.0 * own / other);
        median(&shares.collect::<Vec<_>>())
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
            let burst = Duration::from_millis(if *work == Work::Duel { 1000 } else { 250 });
            for (stage, rates) in stages.iter().zip(rates) {
                rates.0.push(stage.rate(*work, burst).await);
            }
        }
    }
    table
}
