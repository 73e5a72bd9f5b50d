//! Glicko-2 ratings in the bluff match. This is the only code that moves a rating.

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2},
};

use super::{
    scoring::{ScoredGame, Verdict, add_to_record},
    totals::{HISTORY_POINTS, HistoryPoint, Record},
};
use crate::{
    clock::{DAY, Day, Time},
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    player::PlayerId,
};

/// The rating of a player who has not played.
pub const STARTING_RATING: i64 = 1500;
/// Glicko-2's numbers are stored as whole billionths.
const SCALE: f64 = 1e9;
/// A rating is provisional while its deviation is above 110.
pub(super) const PROVISIONAL_DEVIATION: i64 = 110_000_000_000;
/// A rating grows less certain with each period in which its player is idle.
const PERIOD: i64 = 7 * DAY;

#[derive(Clone, Copy, sqlx::FromRow)]
pub struct Rating {
    /// The rating as players see it.
    pub score: i64,
    rating: i64,
    deviation: i64,
    volatility: i64,
    #[sqlx(flatten)]
    pub record: Record,
    rated_at: Time,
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
        Self { score, rating, deviation, volatility, record, rated_at }
    }

    pub fn is_provisional(&self) -> bool {
        self.deviation > PROVISIONAL_DEVIATION
    }

    fn numbers_at(&self, now: Time) -> Glicko2Rating {
        let [rating, deviation, volatility] =
            [self.rating, self.deviation, self.volatility].map(|number| number as f64 / SCALE);
        let idle_periods = (now.0 - self.rated_at.0) / PERIOD;
        let stored = Glicko2Rating { rating, deviation, volatility };
        (0..idle_periods).fold(stored, |numbers, _| decay_deviation(&numbers))
    }

    fn after(&self, verdict: Verdict, opponent: &Self, now: Time) -> Self {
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

/// Rates both players of a finished match.
pub async fn record(tx: &mut Tx, match_id: i64, game: &ScoredGame) -> db::Result<()> {
    let (now, [one, other]) = (game.ended_at, game.results);
    let unrated = Rating::new(Glicko2Rating::new(), Record::default(), now);
    let ones = of(tx, one.player).await?.unwrap_or(unrated);
    let others = of(tx, other.player).await?.unwrap_or(unrated);
    for (me, mine, opponent, theirs) in [(one, ones, other, others), (other, others, one, ones)] {
        tx.require_in_scope(me.player)?;
        let new = mine.after(me.verdict, &theirs, now);
        store(tx, me.player, &new).await?;
        let day = tx.clock().calendar.day(now);
        execute!(
            tx,
            "INSERT INTO rating_history (player_id, number, match_id, opponent_id, score, change,
                                         provisional, scored_at, day, season_id)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, (SELECT max(id) FROM seasons))",
            me.player,
            new.record.games(),
            match_id,
            opponent.player,
            new.score,
            new.score - mine.score,
            new.is_provisional(),
            now,
            day,
        )?;
    }
    Ok(())
}

async fn store(tx: &mut Tx, player: PlayerId, new: &Rating) -> db::Result<()> {
    execute!(
        tx,
        "INSERT INTO ratings (player_id, score, rating, deviation, volatility, wins, losses, draws, rated_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
         ON CONFLICT (player_id) DO UPDATE SET
             score = $2, rating = $3, deviation = $4, volatility = $5,
             wins = $6, losses = $7, draws = $8, rated_at = $9",
        player,
        new.score,
        new.rating,
        new.deviation,
        new.volatility,
        new.record.wins,
        new.record.losses,
        new.record.draws,
        new.rated_at,
    )
    .map(drop)
}

/// A player has no rating before their first rated match.
pub async fn of(conn: &mut Conn, player: PlayerId) -> db::Result<Option<Rating>> {
    let sql = "SELECT score, rating, deviation, volatility, wins, losses, draws, rated_at
               FROM ratings WHERE player_id = $1";
    fetch_optional!(conn, sql, player)
}

/// How many rated matches the pair has finished on this day.
pub async fn count_on_day(
    conn: &mut Conn,
    player: PlayerId,
    opponent: PlayerId,
    day: Day,
) -> db::Result<i64> {
    let sql = "SELECT count(*) FROM rating_history WHERE player_id = $1 AND opponent_id = $2 AND day = $3";
    fetch_one!(conn, sql, player, opponent, day).map(|(count,)| count)
}

/// Evenly spaced points from a player's first rated match to their last.
pub async fn history(
    conn: &mut Conn,
    player: PlayerId,
    rating: &Rating,
) -> db::Result<Vec<HistoryPoint>> {
    fetch_all!(
        conn,
        "WITH RECURSIVE steps (step) AS (
             SELECT CAST(0 AS BIGINT) UNION ALL SELECT step + 1 FROM steps WHERE step < $3)
         SELECT number, score, scored_at FROM rating_history
         WHERE player_id = $1 AND number IN (SELECT 1 + step * ($2 - 1) / $3 FROM steps)
         ORDER BY number",
        player,
        rating.record.games(),
        HISTORY_POINTS - 1,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unrated() -> Rating {
        Rating::new(Glicko2Rating::new(), Record::default(), Time(0))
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
