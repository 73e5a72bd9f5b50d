//! Any board as a spreadsheet.

use axum::{extract::State, response::Response};

use crate::{
    accounts::Admin,
    boards::{Board, SeasonId},
    matches::Kind,
    rankings::{
        rows::{self, BoardRow},
        seasons,
    },
    tournaments::cup,
    web::{App, Error, Path, Result, spreadsheet},
};

pub async fn download(
    State(app): State<App>,
    _: Admin,
    Path(file_name): Path<String>,
) -> Result<Response> {
    let season = file_name.split(['-', '.']).nth(1).and_then(|id| id.parse().ok()).map(SeasonId);
    let of_each_game = Kind::with_boards()
        .map(Kind::board)
        .chain([Board::CUP])
        .map(|board| Board { season, ..board });
    let mut offered = of_each_game.chain([Board::ALL_TIME.in_week_of(app.clock.today())]);
    let board = offered.find(|board| board.file_name() == file_name).ok_or(Error::NotFound)?;
    let mut conn = app.db.read().await?;
    if let Some(id) = board.season {
        seasons::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    }
    let entries = match (board.is_cup(), board.season) {
        (true, None) => {
            let running = seasons::running(&mut conn).await?;
            cup::table(&mut conn, running.map(|season| season.id)).await?
        }
        (true, season) => cup::table(&mut conn, season).await?,
        (false, _) => rows::all(&mut conn, board).await?,
    };
    drop(conn);
    let columns = ["rank", "name", if board.has_ratings() { "rating" } else { "score" }, "player"];
    let rows = entries.into_iter().map(|BoardRow { rank, player, .. }| {
        (rank, spreadsheet::Text(player.name), player.score, player.id)
    });
    Ok(spreadsheet::download(&file_name, &columns, rows)?)
}
