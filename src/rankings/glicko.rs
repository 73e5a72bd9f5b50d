//! The arithmetic of a Glicko-2 rating.

use serde_json::{Value, json};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2},
};

use super::{
    scoring::{Verdict, add_to_record},
    totals::Record,
};
use crate::clock::{DAY, Time};

/// The rating of a player who has not played.
pub const STARTING_RATING: i64 = 1500;
/// Glicko-2's numbers are stored as whole billionths.
const SCALE: f64 = 1e9;
/// A rating is provisional while its deviation is above 110.
const PROVISIONAL_DEVIATION: i64 = 110_000_000_000;
/// A rating grows less certain with each period in which its player is idle.
const PERIOD: i64 = 7 * DAY;

#[derive(Clone, Copy, sqlx::FromRow)]
pub struct Rating {
    /// The rating as players see it.
    pub score: i64,
    pub(super) rating: i64,
    pub(super) deviation: i64,
    pub(super) volatility: i64,
    #[sqlx(flatten)]
    pub record: Record,
    pub(super) rated_at: Time,
    #[sqlx(default)]
    idle: bool,
}

/// What one match did to a player's rating.
#[derive(Clone, Copy)]
pub struct RatingChange {
    pub score: i64,
    pub change: i64,
    pub provisional: bool,
}

impl Rating {
    fn new(numbers: Glicko2Rating, record: Record, rated_at: Time) -> Self {
        let [rating, deviation, volatility] =
            [numbers.rating, numbers.deviation, numbers.volatility]
                .map(|number| (number * SCALE).round() as i64);
        let score = numbers.rating.round() as i64;
        Self { score, rating, deviation, volatility, record, rated_at, idle: false }
    }

    pub(super) fn unrated(now: Time) -> Self {
        Self::new(Glicko2Rating::new(), Record::default(), now)
    }

    pub fn is_provisional(&self) -> bool {
        self.idle || self.deviation > PROVISIONAL_DEVIATION
    }

    /// The form that it has in a player's export.
    pub fn to_json(self) -> Value {
        json!({
            "rating": self.score,
            "provisional": self.is_provisional(),
            "wins": self.record.wins,
            "losses": self.record.losses,
            "draws": self.record.draws,
        })
    }

    fn numbers_at(&self, now: Time) -> Glicko2Rating {
        let [rating, deviation, volatility] =
            [self.rating, self.deviation, self.volatility].map(|number| number as f64 / SCALE);
        let idle_periods = (now.0 - self.rated_at.0) / PERIOD;
        let stored = Glicko2Rating { rating, deviation, volatility };
        (0..idle_periods).fold(stored, |numbers, _| decay_deviation(&numbers))
    }

    pub(super) fn after(&self, verdict: Verdict, opponent: &Self, now: Time) -> Self {
        let outcome = match verdict {
            Verdict::Win => Outcomes::WIN,
            Verdict::Draw => Outcomes::DRAW,
            Verdict::Loss => Outcomes::LOSS,
        };
        let (mine, theirs) = (self.numbers_at(now), opponent.numbers_at(now));
        let mut record = self.record;
        add_to_record(&mut record, verdict);
        Self::new(glicko2(&mine, &theirs, &outcome, &Glicko2Config::new()).0, record, now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unrated() -> Rating {
        Rating::unrated(Time(0))
    }

    #[test]
    fn a_first_match_moves_both_ratings_by_162() {
        let after = |verdict| unrated().after(verdict, &unrated(), Time(0)).score;
        assert_eq!([Verdict::Win, Verdict::Draw, Verdict::Loss].map(after), [1662, 1500, 1338]);
        assert_eq!(unrated().score, STARTING_RATING);
    }

    #[test]
    fn a_rating_settles_with_play_and_loosens_with_idleness() {
        let draw = |rating: Rating, _| rating.after(Verdict::Draw, &rating, Time(0));
        assert!((0..5).fold(unrated(), draw).is_provisional());
        let settled = (0..20).fold(unrated(), draw);
        assert!(!settled.is_provisional());
        let gain = |at| settled.after(Verdict::Win, &unrated(), Time(at)).score - settled.score;
        assert!(gain(52 * PERIOD) > gain(0) + 5);
    }
}
