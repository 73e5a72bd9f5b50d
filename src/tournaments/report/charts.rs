//! Where the report's figures lie in its pictures, each of which is 1200 wide and 480 high.

use super::figures::{CardGain, Spread};

const LEFT: f64 = 110.0;
const WIDTH: f64 = 900.0;
const TOP: f64 = 24.0;
const HEIGHT: f64 = 390.0;
/// A longer line would be no smoother.
const MOST_POINTS: usize = 600;

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

pub fn y_of_share(share: f64) -> f64 {
    (TOP + (1.0 - share) * HEIGHT).round()
}

pub fn bar_length(share: f64) -> f64 {
    (share * WIDTH).round()
}

/// The `points` of a line through these shares.
pub fn line(shares: &[f64]) -> String {
    let (step, last) = (shares.len().div_ceil(MOST_POINTS), shares.len().saturating_sub(1));
    let kept = shares.iter().enumerate().filter(|(index, _)| index % step == 0 || *index == last);
    let x = |index| (LEFT + WIDTH * index as f64 / last.max(1) as f64).round();
    kept.map(|(index, share)| format!("{},{} ", x(index), y_of_share(*share))).collect()
}

/// With one decimal and its sign.
pub fn gain(mean: f64) -> String {
    match (mean * 10.0).round() / 10.0 {
        0.0 => "0".into(),
        rounded => format!("{rounded:+.1}").replace('-', "−"),
    }
}

/// The axis of the gains, which runs as far below zero as above.
pub struct GainScale {
    pub reach: f64,
}

impl GainScale {
    pub fn to_fit(cards: &[CardGain]) -> Self {
        let spreads = cards.iter().flat_map(|card| [card.seen, card.exact]);
        Self {
            reach: spreads
                .map(|spread| spread.mean.abs() + spread.deviation)
                .fold(10.0, f64::max)
                .ceil(),
        }
    }

    pub fn y(&self, gain: f64) -> f64 {
        (190.0 - gain / self.reach * 170.0).round()
    }

    /// The top and the height of a bar that reaches one standard deviation each way.
    pub fn bar(&self, spread: &Spread) -> (f64, f64) {
        let top = self.y(spread.mean + spread.deviation);
        (top, self.y(spread.mean - spread.deviation) - top)
    }
}
