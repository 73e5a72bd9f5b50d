//! The cup: a season's tournaments added up. It is worked out when it is read, so voiding a
//! tournament needs no further step.

use axum::{extract::State, response::Response};
use serde::Serialize;

use crate::{
    accounts::admission::BoardReader,
    boards::{Board, SeasonId},
    db::{self, Conn, fetch_all},
    player::PlayerId,
    rankings::{
        BoardPage, Standings, Tab, WantedPage,
        rows::{self, BoardRow},
        seasons,
    },
    web::{App, Layout, Result, render},
};

/// A member who played gets 10, 1 for each player who played and ranked lower, and 15, 10 or 5 on
/// the podium. Without a season, it has the tournaments from before the first.
pub async fn table(conn: &mut Conn, season: Option<SeasonId>) -> db::Result<Vec<BoardRow>> {
    let sql = "SELECT p.id, p.name, p.avatar, total AS score, total AS sort_key, FALSE AS provisional, TRUE AS played FROM (
                   SELECT player_id, CAST(sum(points) AS BIGINT) AS total FROM (
                       SELECT e.player_id,
                              9 + row_number() OVER (PARTITION BY t.id ORDER BY e.rank DESC)
                                + coalesce(20 - 5 * e.place, 0) AS points
                       FROM tournaments t JOIN tournament_entries_with_names e ON e.tournament_id = t.id
                       WHERE t.status = 'FINISHED' AND coalesce(t.season_id, 0) = $1 AND t.class_id IS NULL
                         AND NOT t.voided AND NOT t.has_simulated_players AND e.rank IS NOT NULL AND e.played > 0
                   ) AS earned GROUP BY player_id) AS totals
               JOIN players p ON p.id = totals.player_id
               WHERE p.status = 'ACTIVE' AND coalesce(p.guest_until, 0) = 0 ORDER BY total DESC, p.id";
    fetch_all!(conn, sql, season.unwrap_or(SeasonId(0))).map(rows::ranked)
}

pub async fn standings(
    conn: &mut Conn,
    season: Option<SeasonId>,
    layout: &Layout,
    wanted: WantedPage,
) -> db::Result<Standings> {
    let board = Board { season, ..Board::CUP };
    Ok(Standings::page_of_rows(board, table(conn, season).await?, layout.viewer.as_ref(), wanted))
}

pub(super) async fn show(
    State(app): State<App>,
    _: BoardReader,
    layout: Layout,
    wanted: WantedPage,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let season = seasons::running(&mut conn).await?;
    let standings =
        standings(&mut conn, season.as_ref().map(|season| season.id), &layout, wanted).await?;
    drop(conn);
    render(&BoardPage { layout, tab: Tab::Cup, standings, last_week: Vec::new(), season })
}

/// A player's place in one season's cup.
#[derive(Serialize)]
pub struct CupResult {
    pub season_id: Option<SeasonId>,
    pub name: Option<String>,
    pub has_ended: bool,
    pub rank: i64,
    score: i64,
}

/// The latest first. `only_ended` spares the reading of the running season's cup.
pub async fn results_of(
    conn: &mut Conn,
    player: PlayerId,
    only_ended: bool,
) -> db::Result<Vec<CupResult>> {
    let sql = "SELECT DISTINCT t.season_id, s.name, s.ended_at IS NOT NULL
               FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id LEFT JOIN seasons s ON s.id = t.season_id
               WHERE e.player_id = $1 AND e.played > 0";
    let mut seasons: Vec<(Option<SeasonId>, Option<String>, bool)> = fetch_all!(conn, sql, player)?;
    seasons.sort();
    let mut results = Vec::new();
    for (season_id, name, has_ended) in
        seasons.into_iter().rev().filter(|(.., has_ended)| *has_ended || !only_ended)
    {
        let mine = table(conn, season_id).await?.into_iter().find(|row| row.player.id == player);
        results.extend(mine.map(|row| CupResult {
            season_id,
            name,
            has_ended,
            rank: row.rank,
            score: row.player.score,
        }));
    }
    Ok(results)
}
