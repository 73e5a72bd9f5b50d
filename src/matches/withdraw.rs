//! Cancelling and declining a challenge, which moves no points and reveals nothing.
//! Each kind of match routes to these handlers under its own prefix.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    access,
    ending::{self, Ending},
    model::{MatchId, Seat},
    queries,
};
use crate::{
    accounts::queries::mark_active,
    db::Tx,
    player::PlayerId,
    web::{App, Error, Path, Result, Viewer},
};

pub async fn cancel(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    withdraw(&app, viewer.id, id, Seat::Challenger).await
}

pub async fn decline(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    withdraw(&app, viewer.id, id, Seat::Opponent).await
}

/// A challenger who withdraws has cancelled, and an opponent has declined.
pub(super) fn ending_for(seat: Seat) -> Ending {
    match seat {
        Seat::Challenger => Ending::Cancelled,
        Seat::Opponent => Ending::Declined,
    }
}

async fn withdraw(app: &App, me: PlayerId, id: MatchId, seat: Seat) -> Result<Response> {
    let game = queries::find(&mut app.db.read().await?, id, me).await?.ok_or(Error::NotFound)?;
    access::require_seat(&game, me, seat)?;
    let work = async |tx: &mut Tx| {
        if ending::end(tx, Some(me), &[(id, ending_for(seat))]).await? == 0 {
            return Ok(access::already_ended(&game));
        }
        mark_active(tx, me).await?;
        Ok(Redirect::to(&game.path()).into_response())
    };
    app.db.transaction(game.scope(), work).await
}
