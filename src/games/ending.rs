//! Ending a game unplayed, which moves no points and reveals nothing.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    access,
    game::GameId,
    moves::{self, Ending},
    view::Side,
};
use crate::{
    clock::Time,
    web::{App, Path, Result, Viewer},
};

pub async fn cancel(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<GameId>,
) -> Result<Response> {
    end(&app, &viewer, id, Side::Attacker, Ending::Cancel).await
}

pub async fn decline(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<GameId>,
) -> Result<Response> {
    end(&app, &viewer, id, Side::Defender, Ending::Decline).await
}

async fn end(
    app: &App,
    viewer: &Viewer,
    id: GameId,
    side: Side,
    ending: Ending,
) -> Result<Response> {
    access::load_for(app, id, viewer.id, side).await?;
    let ended =
        app.db.transaction(async |tx| moves::end(tx, id, ending, Time::now()).await).await?;
    Ok(if ended { Redirect::to(&id.path()).into_response() } else { access::too_late(id) })
}
