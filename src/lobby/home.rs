//! `/`: the landing page, or the lobby once logged in.

use askama::Template;
use axum::{extract::State, response::Response};

use crate::{
    accounts::admission::{self, Signup},
    games::{
        Status, queries,
        view::{GameView, Side, Stage},
    },
    web::{App, Layout, Result, Viewer, render},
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
    my_turn: Vec<GameView>,
    unseen: Vec<GameView>,
}

pub async fn show(State(app): State<App>, layout: Layout) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let Some(viewer) = layout.viewer.clone() else {
        return render(&LandingPage { layout, signup: admission::signup(&mut conn).await? });
    };
    let my_turn = queries::my_turn(&mut conn, viewer.id, ROWS).await?;
    let unseen = queries::unseen(&mut conn, viewer.id, ROWS).await?;
    render(&LobbyPage { layout, viewer, my_turn, unseen })
}
