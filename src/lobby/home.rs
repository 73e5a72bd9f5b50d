//! `/`: the landing page, or the lobby once logged in.

use askama::Template;
use axum::{extract::State, response::Response};

use crate::{
    accounts::admission::{self, Signup},
    games::{
        Status, queries,
        view::{GameView, Side, Stage},
    },
    web::{App, Frame, Result, Viewer, render},
};

const ROWS: i64 = 4;

#[derive(Template)]
#[template(path = "lobby/landing.html")]
struct LandingPage {
    frame: Frame,
    signup: Signup,
}

#[derive(Template)]
#[template(path = "lobby/lobby.html")]
struct LobbyPage {
    frame: Frame,
    viewer: Viewer,
    my_turn: Vec<GameView>,
    unseen: Vec<GameView>,
}

pub async fn show(State(app): State<App>, frame: Frame) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let Some(viewer) = frame.viewer.clone() else {
        return render(&LandingPage { frame, signup: admission::signup(&mut conn).await? });
    };
    let my_turn = queries::my_turn(&mut conn, viewer.id, ROWS).await?;
    let unseen = queries::unseen(&mut conn, viewer.id, ROWS).await?;
    render(&LobbyPage { frame, viewer, my_turn, unseen })
}
