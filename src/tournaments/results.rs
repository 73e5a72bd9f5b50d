//! The results as a spreadsheet.

use axum::{extract::State, response::Response};

use super::{
    access::Host,
    entries::{self, Entry},
    model::TournamentId,
    store,
    teams::Teams,
};
use crate::web::{App, Error, Layout, Path, Result, spreadsheet};

const COLUMNS: [&str; 8] =
    ["rank", "name", "points", "games", "wins", "opponent_points", "place", "player"];

pub async fn download(
    State(app): State<App>,
    _: Host,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let tournament = store::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    let teams = Teams::load(&mut conn, &tournament).await?;
    let standings = entries::ranked(&mut conn, id, 0, i64::MAX).await?;
    let rows = standings.iter().map(|entry @ &Entry { rank, tally, place, player_id, .. }| {
        let name = spreadsheet::Text(layout.name(&entry.participant()).to_string());
        // An empty list makes no cell.
        let team = teams.get(entry.team).map(|team| spreadsheet::Text(team.name(layout.language)));
        let team = Vec::from_iter(team);
        (
            rank,
            name,
            tally.points,
            tally.games,
            tally.wins,
            tally.opponent_points,
            place,
            player_id,
            team,
        )
    });
    let columns =
        Vec::from_iter(COLUMNS.into_iter().chain((tournament.teams > 0).then_some("team")));
    Ok(spreadsheet::download(&format!("tournament-{id}.csv"), &columns, rows)?)
}
