//! Seasons, and what players achieved in them.
//!
//! A game's line in the history names the season that was running, and triggers add it to that
//! season's totals. Starting a season therefore adds one row, and copies nothing.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::podium::PODIUM_RANKS;
use crate::{
    clock::{Day, Time},
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional},
    player::{Player, PlayerId},
    web::Message,
};

/// If more players than this tie for a week, only those who signed up first are named.
const MOST_WINNERS_A_WEEK: i64 = 20;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct SeasonId(pub i64);

impl fmt::Display for SeasonId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(sqlx::FromRow)]
pub struct Season {
    pub id: SeasonId,
    pub name: String,
    pub started_at: Time,
    pub ended_at: Option<Time>,
}

/// A season has a board for each of these.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum SeasonGame {
    /// The points won in the season's duels.
    Duel,
    /// The rating after the player's last rated match of the season.
    Bluff,
}

impl SeasonGame {
    pub fn label(self) -> Message {
        match self {
            Self::Duel => Message::new("duel-title"),
            Self::Bluff => Message::new("bluff-title"),
        }
    }

    /// The page of a past season's board.
    pub fn path_in(self, season: &SeasonId) -> String {
        match self {
            Self::Duel => format!("/seasons/{season}"),
            Self::Bluff => format!("/seasons/{season}/bluff"),
        }
    }
}

/// A player's entry on a board of a season.
#[derive(Serialize, sqlx::FromRow)]
pub struct SeasonResult {
    pub season_id: SeasonId,
    pub name: String,
    pub ended_at: Option<Time>,
    pub game: SeasonGame,
    pub score: i64,
    /// A suspended player has none.
    pub rank: Option<i64>,
}

#[derive(sqlx::FromRow)]
pub struct WeeklyWinner {
    /// The week's Monday.
    pub week: Day,
    #[sqlx(flatten)]
    pub player: Player,
}

pub async fn running(conn: &mut Conn) -> db::Result<Option<Season>> {
    let sql = "SELECT id, name, started_at, ended_at FROM seasons
               WHERE id = (SELECT max(id) FROM seasons)";
    fetch_optional!(conn, sql)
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
pub async fn results_of(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<SeasonResult>> {
    fetch_all!(
        conn,
        "SELECT r.season_id, s.name, s.ended_at, r.game, r.score,
                CASE WHEN r.ranked THEN (
                    SELECT CAST(coalesce(sum(c.players), 0) + 1 AS BIGINT) FROM score_counts c
                    WHERE c.board = r.board AND c.score > r.score) END AS rank
         FROM season_scores r JOIN seasons s ON s.id = r.season_id
         WHERE r.player_id = $1 ORDER BY r.season_id DESC, r.board DESC",
        player,
    )
}

/// The player's places on the podiums of past seasons. Players who tie get the same trophy.
pub async fn trophies_of(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<SeasonResult>> {
    let mut results = results_of(conn, player).await?;
    results.retain(|result| {
        result.ended_at.is_some() && result.rank.is_some_and(|rank| rank <= PODIUM_RANKS)
    });
    Ok(results)
}

/// The player's points in each week of each season, in order.
pub(super) async fn weeks_of(
    conn: &mut Conn,
    player: PlayerId,
) -> db::Result<Vec<(SeasonId, Day, i64)>> {
    let sql = "SELECT season_id, week, score FROM season_weeks
               WHERE player_id = $1 ORDER BY season_id, week";
    fetch_all!(conn, sql, player)
}

/// Who won the most points in each week, counting only the season's own games.
pub async fn weekly_winners(conn: &mut Conn, season: SeasonId) -> db::Result<Vec<WeeklyWinner>> {
    let mut winners: Vec<WeeklyWinner> = Vec::new();
    // One query a week reads the top of that week's index, and none of its other players.
    loop {
        let of_next_week: Vec<WeeklyWinner> = fetch_all!(
            conn,
            "SELECT w.week, p.id, p.name, p.avatar, w.score
             FROM season_weeks w JOIN players p ON p.id = w.player_id
             WHERE w.ranked AND w.season_id = $1 AND (w.week, w.score) = (
                 SELECT week, score FROM season_weeks WHERE ranked AND season_id = $1 AND week > $2
                 ORDER BY week, score DESC LIMIT 1)
             ORDER BY w.player_id LIMIT $3",
            season,
            winners.last().map_or(Day(i64::MIN), |winner| winner.week),
            MOST_WINNERS_A_WEEK,
        )?;
        if of_next_week.is_empty() {
            return Ok(winners);
        }
        winners.extend(of_next_week);
    }
}
