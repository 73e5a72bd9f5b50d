//! Ratings, one for each player in each rated game. This is the only code that moves a rating.

pub use super::glicko::{Rating, RatingChange, STARTING_RATING};
use super::{
    scoring::{ScoredGame, Verdict},
    season_ratings, seasons,
    totals::{HISTORY_POINTS, HistoryPoint},
};
use crate::{
    boards::{self, Board},
    clock::{DAY, Day},
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    player::PlayerId,
};

/// After this long without a match, a rating is provisional again.
const LONG_IDLE: i64 = 90 * DAY;

/// Rates the players of a finished match, for all time and in the running season.
pub async fn record(
    tx: &mut Tx,
    game: &'static str,
    match_id: i64,
    finished: &ScoredGame,
    winner_gains: bool,
) -> db::Result<()> {
    let (now, [one, other]) = (finished.ended_at, finished.results);
    let day = tx.clock().calendar.day(now);
    let season = seasons::counting_for(tx, [one.player, other.player]).await?;
    let is_rated = |verdict| winner_gains || verdict != Verdict::Win;
    let ones = of(tx, game, one.player).await?.unwrap_or(Rating::unrated(now));
    let others = of(tx, game, other.player).await?.unwrap_or(Rating::unrated(now));
    for (me, mine, opponent, theirs) in [(one, ones, other, others), (other, others, one, ones)] {
        if !is_rated(me.verdict) {
            continue;
        }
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
        boards::set_rating(tx, Board::of(game), me.player, new.score, new.is_provisional()).await?;
    }
    let Some(season) = season else { return Ok(()) };
    let ones = season_ratings::of(tx, game, season, one.player).await?;
    let others = season_ratings::of(tx, game, season, other.player).await?;
    for (me, mine, theirs) in [(one, ones, others), (other, others, ones)] {
        if is_rated(me.verdict) {
            let new = mine.after(me.verdict, &theirs, now);
            season_ratings::store(tx, game, season, me.player, &new).await?;
        }
    }
    Ok(())
}

/// Makes some of the ratings that have been idle for long provisional again, until their next match.
pub async fn mark_idle(tx: &mut Tx, game: &'static str) -> db::Result<()> {
    const BATCH: i64 = 100;

    tx.require_whole_site()?;
    let since = tx.now().plus(-LONG_IDLE);
    let sql = "SELECT player_id, score FROM ratings WHERE NOT idle AND rated_at < $1 AND game = $2
                   ORDER BY rated_at LIMIT $3";
    let idle: Vec<(PlayerId, i64)> = fetch_all!(tx, sql, since, game, BATCH)?;
    for (player, score) in idle {
        let sql = "UPDATE ratings SET idle = TRUE WHERE player_id = $1 AND game = $2";
        execute!(tx, sql, player, game)?;
        boards::set_rating(tx, Board::of(game), player, score, true).await?;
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
             wins = $6, losses = $7, draws = $8, rated_at = $9, idle = FALSE",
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
    let sql = "SELECT score, rating, deviation, volatility, wins, losses, draws, rated_at, idle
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
