//! The results as a spreadsheet.

use axum::{extract::State, response::Response};

use super::{
    entries::{self, Entry},
    model::TournamentId,
    store,
};
use crate::{
    accounts::Host,
    web::{App, Error, Layout, Path, Result, spreadsheet},
};

const COLUMNS: [&str; 8] =
    ["rank", "name", "points", "games", "wins", "opponent_points", "place", "player"];

pub async fn download(
    State(app): State<App>,
    _: Host,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    store::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    let standings = entries::ranked(&mut conn, id, 0, i64::MAX).await?;
    let rows = standings.iter().map(|entry @ &Entry { rank, tally, place, player_id, .. }| {
        let name = spreadsheet::Text(layout.name(&entry.participant()).to_string());
        (rank, name, tally.points, tally.games, tally.wins, tally.opponent_points, place, player_id)
    });
    Ok(spreadsheet::download(&format!("tournament-{id}.csv"), &COLUMNS, rows)?)
}
