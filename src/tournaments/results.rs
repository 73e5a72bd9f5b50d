//! The results as a spreadsheet.

use axum::{
    extract::State,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::{
    entries::{self, Entry},
    model::TournamentId,
    store,
};
use crate::{
    accounts::Admin,
    player::PlayerId,
    web::{App, Error, Layout, Path, Result},
};

/// Without it, Excel reads the file in the system's code page and garbles Hangul.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";
const COLUMNS: [&str; 8] =
    ["rank", "name", "points", "games", "wins", "opponent_points", "place", "player"];

#[derive(Serialize)]
struct Row(Option<i64>, String, i64, i64, i64, i64, Option<i64>, PlayerId);

pub async fn download(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    store::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    let file = write(&entries::ranked(&mut conn, id, 0, i64::MAX).await?, &layout)?;
    let disposition = format!("attachment; filename=\"tournament-{id}.csv\"");
    let headers = [(CONTENT_TYPE, "text/csv; charset=utf-8"), (CONTENT_DISPOSITION, &disposition)];
    Ok((headers, file).into_response())
}

fn write(standings: &[Entry], layout: &Layout) -> anyhow::Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    builder.has_headers(false).terminator(csv::Terminator::CRLF);
    let mut file = builder.from_writer(Vec::from(BYTE_ORDER_MARK));
    file.write_record(COLUMNS)?;
    for entry @ &Entry { rank, tally, place, player_id, .. } in standings {
        let name = as_text(layout.name(&entry.participant()).to_string());
        let (points, games, wins) = (tally.points, tally.games, tally.wins);
        file.serialize(Row(
            rank,
            name,
            points,
            games,
            wins,
            tally.opponent_points,
            place,
            player_id,
        ))?;
    }
    Ok(file.into_inner()?)
}

/// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
fn as_text(name: String) -> String {
    let is_formula = name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{name}") } else { name }
}
