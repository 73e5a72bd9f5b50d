//! A season's own ratings, which start afresh and follow from its matches alone.

use super::glicko::Rating;
use crate::{
    boards::{self, Board, SeasonId},
    db::{self, Tx, execute, fetch_one, fetch_optional},
    player::PlayerId,
};

/// A season's rating is provisional, and wins no trophy, before this many matches and opponents.
const MATCHES_NEEDED: i64 = 5;
const OPPONENTS_NEEDED: i64 = 3;

pub async fn of(tx: &mut Tx, game: &str, season: SeasonId, player: PlayerId) -> db::Result<Rating> {
    let sql = "SELECT score, rating, deviation, volatility, wins, losses, draws, rated_at
               FROM season_ratings WHERE player_id = $1 AND game = $2 AND season_id = $3";
    let found = fetch_optional!(tx, sql, player, game, season)?;
    Ok(found.unwrap_or(Rating::unrated(tx.now())))
}

/// The match must be in the player's history already.
pub async fn store(
    tx: &mut Tx,
    game: &'static str,
    season: SeasonId,
    player: PlayerId,
    new: &Rating,
) -> db::Result<()> {
    let Rating { score, rating, deviation, volatility, record, rated_at, .. } = *new;
    execute!(
        tx,
        "INSERT INTO season_ratings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
         ON CONFLICT (player_id, game, season_id) DO UPDATE SET
             score = $4, rating = $5, deviation = $6, volatility = $7,
             wins = $8, losses = $9, draws = $10, rated_at = $11",
        player,
        game,
        season,
        score,
        rating,
        deviation,
        volatility,
        record.wins,
        record.losses,
        record.draws,
        rated_at,
    )?;
    let sql = "SELECT count(*), count(DISTINCT opponent_id) FROM rating_history
               WHERE player_id = $1 AND season_id = $2 AND game = $3";
    let (matches, opponents): (i64, i64) = fetch_one!(tx, sql, player, season, game)?;
    let provisional = matches < MATCHES_NEEDED || opponents < OPPONENTS_NEEDED;
    boards::set_rating(tx, Board::of(game).in_season(season), player, score, provisional).await
}
