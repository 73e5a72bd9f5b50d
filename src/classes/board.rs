//! A class's boards: the site's boards, with its own pupils and members alone.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use crate::{
    bluff,
    boards::Board,
    db::{self, Conn, fetch_all},
    people::{
        Memberships,
        classes::{self, Class},
    },
    player::ClassId,
    rankings::{
        Standings,
        rows::{self, BoardRow},
    },
    web::{App, Error, Layout, Path, Query, Result, Viewer, render},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct BoardQuery {
    /// `week`, `bluff`, or nothing for all time.
    board: String,
}

#[derive(Template)]
#[template(path = "classes/board.html")]
struct BoardPage {
    layout: Layout,
    class: Class,
    standings: Standings,
    /// The viewer, if they have joined by the link.
    member: Option<Viewer>,
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path(id): Path<ClassId>,
    Query(query): Query<BoardQuery>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let mine = Memberships::of(&mut conn, Some(&viewer)).await?;
    let class = classes::find(&mut conn, id).await?.filter(|_| mine.may_see(&[id]));
    let class = class.ok_or(Error::NotFound)?;
    let board = match query.board.as_str() {
        "week" => Board::ALL_TIME.in_week_of(app.clock.today()),
        "bluff" => bluff::KIND.board(),
        _ => Board::ALL_TIME,
    };
    let standings = Standings::of_rows(board, rows_of(&mut conn, id, board).await?, Some(&viewer));
    let member = Some(viewer).filter(|viewer| !viewer.is_pupil() && !mine.may_teach(id));
    render(&BoardPage { layout, class, standings, member })
}

async fn rows_of(conn: &mut Conn, class: ClassId, board: Board) -> db::Result<Vec<BoardRow>> {
    let sql = "SELECT p.id, p.name, p.avatar, e.score + e.lowered_by AS score, e.score AS sort_key, e.provisional, e.played
               FROM (SELECT id FROM players WHERE class_id = $1
                     UNION ALL SELECT player_id FROM class_members WHERE class_id = $1 AND NOT is_teacher) AS listed
               JOIN players p ON p.id = listed.id
               JOIN board_entries e ON e.player_id = p.id AND e.board_id = (
                   SELECT id FROM boards WHERE game = $2 AND season_id IS NULL AND week IS NOT DISTINCT FROM $3)
               WHERE p.status = 'ACTIVE' ORDER BY e.score DESC, p.id";
    fetch_all!(conn, sql, class, board.game, board.week).map(rows::ranked)
}
