//! The geometry of the score chart and the rating chart. `profile/chart.html` draws it.

use crate::rankings::totals::HistoryPoint;

/// The plot's edges within the SVG's 320 by 150 view.
const LEFT: i64 = 40;
const RIGHT: i64 = 312;
const TOP: i64 = 12;
const BOTTOM: i64 = 124;

pub struct Chart {
    /// The corners of the line, from the starting value before the first game.
    pub corners: Vec<(i64, i64)>,
    pub highest: i64,
    pub lowest: i64,
    /// The value before the first game, and its height.
    pub start: i64,
    pub start_y: i64,
}

impl Chart {
    pub fn new(history: &[HistoryPoint], start: i64) -> Self {
        let scores = || history.iter().map(|point| point.score);
        // At least one game's worth either way, so that a flat line still has a scale.
        let (highest, lowest) =
            (scores().fold(start + 10, i64::max), scores().fold(start - 10, i64::min));
        let games = history.last().map_or(1, |point| point.number.max(1));
        let x = |number| LEFT + (RIGHT - LEFT) * number / games;
        let y = |score| TOP + (BOTTOM - TOP) * (highest - score) / (highest - lowest);
        let played = history.iter().map(|point| (x(point.number), y(point.score)));
        Self {
            corners: [(LEFT, y(start))].into_iter().chain(played).collect(),
            highest,
            lowest,
            start,
            start_y: y(start),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Time;

    #[test]
    fn the_line_spans_the_plot() {
        let history = [(1, 30), (2, -10)].map(|(number, score)| HistoryPoint {
            number,
            score,
            scored_at: Time(0),
        });
        assert_eq!(Chart::new(&history, 0).corners, [(LEFT, 96), (176, TOP), (RIGHT, BOTTOM)]);
        assert_eq!(Chart::new(&[], 1500).corners, [(LEFT, 68)]);
    }
}
