//! Any board as a spreadsheet.

use axum::{extract::State, response::Response};

use crate::{
    accounts::Admin,
    rankings::{Board, BoardRow, seasons},
    web::{App, Error, Path, Result, spreadsheet},
};

pub async fn download(
    State(app): State<App>,
    _: Admin,
    Path(file_name): Path<String>,
) -> Result<Response> {
    let board = Board::from_file_name(&file_name, app.clock.today()).ok_or(Error::NotFound)?;
    let mut conn = app.db.read().await?;
    if let Board::Season(id, _) = board {
        seasons::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    }
    let entries = board.entries(&mut conn, i64::MAX, 0).await?;
    drop(conn);
    let columns = ["rank", "name", if board.has_ratings() { "rating" } else { "score" }, "player"];
    let rows = entries.into_iter().map(|BoardRow { rank, player, .. }| {
        (rank, spreadsheet::Text(player.name), player.score, player.id)
    });
    Ok(spreadsheet::download(&board.file_name(), &columns, rows)?)
}
