//! Seasons, and what players achieved in them.
//!
//! A result counts on the boards of the season that is running. Starting a season therefore adds
//! one row, and copies nothing.

use serde::Serialize;

use super::rows::{self, PODIUM_RANKS};
use crate::{
    boards::{BoardId, SCORED_GAME, SeasonId},
    clock::{Day, Time},
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    player::{Player, PlayerId},
};

/// If more players than this tie for a week, only those who signed up first are named.
const MOST_WINNERS_A_WEEK: i64 = 20;

#[derive(sqlx::FromRow)]
pub struct Season {
    pub id: SeasonId,
    pub name: String,
    pub started_at: Time,
    pub ended_at: Option<Time>,
}

/// A player's entry on a board of a season.
#[derive(Serialize, sqlx::FromRow)]
pub struct SeasonResult {
    pub season_id: SeasonId,
    pub name: String,
    ended_at: Option<Time>,
    /// In lower case.
    pub game: String,
    score: i64,
    /// A suspended player has none.
    pub rank: Option<i64>,
    #[serde(skip)]
    played: bool,
}

pub struct WeeklyWinner {
    /// The week's Monday.
    pub week: Day,
    pub player: Player,
}

pub async fn running(conn: &mut Conn) -> db::Result<Option<Season>> {
    let sql = "SELECT id, name, started_at, ended_at FROM seasons
               WHERE id = (SELECT max(id) FROM seasons)";
    fetch_optional!(conn, sql)
}

/// The season in which a game of these two counts. A pupil's games count in none, since a teacher
/// can log in as any pupil, and so could hand out a season's prize.
pub async fn counting_for(
    conn: &mut Conn,
    [one, other]: [PlayerId; 2],
) -> db::Result<Option<SeasonId>> {
    let sql = "SELECT CASE WHEN count(class_id) = 0 THEN (SELECT max(id) FROM seasons) END
               FROM players WHERE id IN ($1, $2)";
    fetch_one!(conn, sql, one, other).map(|(season,)| season)
}

pub async fn find(conn: &mut Conn, id: SeasonId) -> db::Result<Option<Season>> {
    fetch_optional!(conn, "SELECT id, name, started_at, ended_at FROM seasons WHERE id = $1", id)
}

pub async fn named(conn: &mut Conn, name: &str) -> db::Result<Option<Season>> {
    let sql = "SELECT id, name, started_at, ended_at FROM seasons WHERE name = $1";
    fetch_optional!(conn, sql, name)
}

/// The latest seasons whose ids are below `before`.
pub async fn latest(conn: &mut Conn, before: i64, limit: i64) -> db::Result<Vec<Season>> {
    let sql = "SELECT id, name, started_at, ended_at FROM seasons
               WHERE id < $1 ORDER BY id DESC LIMIT $2";
    fetch_all!(conn, sql, before, limit)
}

/// Ends the running season, if there is one, and starts the next.
pub async fn start(tx: &mut Tx, name: &str) -> db::Result<()> {
    // No game is being scored meanwhile, on any node, so an ended season never gains one.
    tx.require_whole_site()?;
    let now = tx.now();
    execute!(tx, "UPDATE seasons SET ended_at = $1 WHERE id = (SELECT max(id) FROM seasons)", now)?;
    execute!(tx, "INSERT INTO seasons (name, started_at) VALUES ($1, $2)", name, now).map(drop)
}

/// The latest first.
pub(super) async fn results_of(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<SeasonResult>> {
    let sql = "SELECT b.season_id, s.name, s.ended_at, lower(b.game) AS game, e.score + e.lowered_by AS score, e.played, e.rank
               FROM board_ranks e JOIN boards b ON b.id = e.board_id JOIN seasons s ON s.id = b.season_id
               WHERE e.player_id = $1 AND b.week IS NULL ORDER BY b.season_id DESC, b.game <> $2, b.game";
    fetch_all!(conn, sql, player, SCORED_GAME)
}

/// The player's places on the podiums of past seasons. Players who tie get the same trophy.
pub async fn trophies_of(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<SeasonResult>> {
    let mut results = results_of(conn, player).await?;
    results.retain(|result| {
        result.ended_at.is_some()
            && result.played
            && result.rank.is_some_and(|rank| rank <= PODIUM_RANKS)
    });
    Ok(results)
}

/// The player's points in each week of each season, in order.
pub(super) async fn weeks_of(
    conn: &mut Conn,
    player: PlayerId,
) -> db::Result<Vec<(SeasonId, Day, i64)>> {
    let sql = "SELECT b.season_id, b.week, e.score FROM board_entries e JOIN boards b ON b.id = e.board_id
               WHERE e.player_id = $1 AND b.season_id IS NOT NULL AND b.week IS NOT NULL
               ORDER BY b.season_id, b.week";
    fetch_all!(conn, sql, player)
}

/// Who won the most points in each week, counting only the season's own games.
pub async fn weekly_winners(conn: &mut Conn, season: SeasonId) -> db::Result<Vec<WeeklyWinner>> {
    let sql = "SELECT id, week FROM boards WHERE game = $1 AND season_id = $2 AND week IS NOT NULL ORDER BY week";
    let weeks: Vec<(BoardId, Day)> = fetch_all!(conn, sql, SCORED_GAME, season)?;
    let mut winners = Vec::new();
    for (board, week) in weeks {
        let first = rows::page(conn, board, MOST_WINNERS_A_WEEK, 0).await?;
        let best = first.into_iter().filter(|row| row.rank == 1);
        winners.extend(best.map(|row| WeeklyWinner { week, player: row.player }));
    }
    Ok(winners)
}
