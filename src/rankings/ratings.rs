//! Glicko-2 ratings, one for each player in each rated game. This is the only code that moves a rating.

use serde_json::{Value, json};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2},
};

use super::{
    scoring::{ScoredGame, Verdict, add_to_record},
    seasons,
    totals::{HISTORY_POINTS, HistoryPoint, Record},
};
use crate::{
    boards::{self, Board},
    clock::{DAY, Day, Time},
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    player::PlayerId,
};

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
pub async fn record(
    tx: &mut Tx,
    game: &'static str,
    match_id: i64,
    finished: &ScoredGame,
) -> db::Result<()> {
    let (now, [one, other]) = (finished.ended_at, finished.results);
    let day = tx.clock().calendar.day(now);
    let season = seasons::running(tx).await?.map(|season| season.id);
    let unrated = Rating::new(Glicko2Rating::new(), Record::default(), now);
    let ones = of(tx, game, one.player).await?.unwrap_or(unrated);
    let others = of(tx, game, other.player).await?.unwrap_or(unrated);
    for (me, mine, opponent, theirs) in [(one, ones, other, others), (other, others, one, ones)] {
        tx.require_in_scope(me.player)?;
        let new = mine.after(me.verdict, &theirs, now);
        store(tx, game, me.player, &new).await?;
        execute!(
            tx,
            "INSERT INTO rating_history (player_id, number, match_id, opponent_id, score, change,
                                         provisional, scored_at, day, season_id, game)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
            me.player,
            new.record.games(),
            match_id,
            opponent.player,
            new.score,
            new.score - mine.score,
            new.is_provisional(),
            now,
            day,
            season,
            game,
        )?;
        let board = Board { game, season, week: None };
        boards::set_rating(tx, board, me.player, new.score, new.is_provisional()).await?;
    }
    Ok(())
}

async fn store(tx: &mut Tx, game: &str, player: PlayerId, new: &Rating) -> db::Result<()> {
    execute!(
        tx,
        "INSERT INTO ratings (player_id, score, rating, deviation, volatility, wins, losses, draws, rated_at, game)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
         ON CONFLICT (player_id, game) DO UPDATE SET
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
        game,
    )
    .map(drop)
}

/// A player has no rating before their first rated match.
pub async fn of(conn: &mut Conn, game: &str, player: PlayerId) -> db::Result<Option<Rating>> {
    let sql = "SELECT score, rating, deviation, volatility, wins, losses, draws, rated_at
               FROM ratings WHERE player_id = $1 AND game = $2";
    fetch_optional!(conn, sql, player, game)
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
    game: &str,
    player: PlayerId,
    rating: &Rating,
) -> db::Result<Vec<HistoryPoint>> {
    fetch_all!(
        conn,
        "WITH RECURSIVE steps (step) AS (
             SELECT CAST(0 AS BIGINT) UNION ALL SELECT step + 1 FROM steps WHERE step < $3)
         SELECT number, score, scored_at FROM rating_history
         WHERE player_id = $1 AND game = $4 AND number IN (SELECT 1 + step * ($2 - 1) / $3 FROM steps)
         ORDER BY number",
        player,
        rating.record.games(),
        HISTORY_POINTS - 1,
        game,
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
