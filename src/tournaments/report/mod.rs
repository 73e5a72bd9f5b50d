//! What a tournament's games show: pictures for the projector, and every move as a spreadsheet.
//! Both are made of the games that have ended, as spectators see them, so neither holds a secret.

mod charts;
mod figures;
mod rounds;

use askama::Template;
use axum::{extract::State, response::Response};

use self::{charts::GainScale, figures::Figures};
use super::{
    access::Host,
    entries::{self, Entry},
    model::{Tournament, TournamentId},
    store,
};
use crate::{
    people::roster::Rosters,
    web::{App, Error, Layout, Path, Result, render, spreadsheet},
};

const COLUMNS: [&str; 9] =
    ["game", "round", "move", "card", "rule", "points", "bluff", "player", "name"];
const PUPIL_COLUMNS: [&str; 2] = ["number", "real_name"];

#[derive(Template)]
#[template(path = "tournaments/report.html")]
struct ReportPage {
    layout: Layout,
    tournament: Tournament,
    podium: Vec<Entry>,
    figures: Figures,
    scale: GainScale,
}

pub async fn show(
    State(app): State<App>,
    _: Host,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let tournament = store::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    let podium = entries::podium(&mut conn, id).await?;
    let figures = Figures::of(&rounds::load(&mut conn, &tournament).await?);
    drop(conn);
    let scale = GainScale::to_fit(&figures.cards);
    render(&ReportPage { layout, tournament, podium, figures, scale })
}

pub async fn download(
    State(app): State<App>,
    Host(host): Host,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let tournament = store::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    let rosters =
        Rosters::load(&mut conn, host, &tournament.classes(), app.clock.site_now()).await?;
    let rounds = rounds::load(&mut conn, &tournament).await?;
    drop(conn);
    let is_lesson = !tournament.classes().is_empty();
    let moves = rounds.iter().flat_map(|round| {
        [("attack", &round.attack, round.is_bluff), ("counter", &round.counter, None)].map(
            |(kind, made, is_bluff)| {
                let player = made.player.id();
                let real = player.and_then(|player| rosters.find(player));
                let real = real
                    .map(|(teacher, pupil)| [pupil.real.number(teacher), pupil.real.name(teacher)]);
                // An empty list makes no cell.
                let real = real.unwrap_or_default().into_iter().filter(|_| is_lesson);
                let real: Vec<_> = real.map(|text| spreadsheet::Text(text.into())).collect();
                let name = spreadsheet::Text(layout.name(&made.player).to_string());
                let (points, is_bluff) = (made.points(round.rule), is_bluff.map(u8::from));
                (
                    round.game,
                    round.number,
                    kind,
                    made.card,
                    round.rule,
                    points,
                    is_bluff,
                    player,
                    name,
                    real,
                )
            },
        )
    });
    let columns =
        Vec::from_iter(COLUMNS.into_iter().chain(PUPIL_COLUMNS.into_iter().filter(|_| is_lesson)));
    Ok(spreadsheet::download(&format!("tournament-{id}-moves.csv"), &columns, moves)?)
}
