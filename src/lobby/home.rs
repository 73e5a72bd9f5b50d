//! `/`: the landing page, or the lobby once logged in.

use askama::Template;
use axum::{extract::State, response::Response};

use crate::{
    accounts::admission::{self, Signup},
    matches::{Games, MatchView, Seat, Status, queries},
    web::{App, Layout, Result, Viewer, render},
    wiring::GAMES,
};

const ROWS: i64 = 4;

#[derive(Template)]
#[template(path = "lobby/landing.html")]
struct LandingPage {
    layout: Layout,
    signup: Signup,
}

#[derive(Template)]
#[template(path = "lobby/lobby.html")]
struct LobbyPage {
    layout: Layout,
    viewer: Viewer,
    my_turn: Vec<MatchView>,
    unseen: Vec<MatchView>,
    games: Games,
}

pub async fn show(State(app): State<App>, layout: Layout) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let Some(viewer) = layout.viewer.clone() else {
        return render(&LandingPage { layout, signup: admission::signup(&mut conn).await? });
    };
    let (me, now) = (viewer.id, app.clock.now());
    let my_turn = MatchView::all(&queries::my_turn(&mut conn, me, now, ROWS).await?, me, now);
    let unseen = MatchView::all(&queries::unseen(&mut conn, me, ROWS).await?, me, now);
    render(&LobbyPage { layout, viewer, my_turn, unseen, games: GAMES })
}
