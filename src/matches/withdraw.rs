//! Cancelling and declining a challenge, which moves no points and reveals nothing.
//! Each kind of match routes to these handlers under its own prefix.

use axum::{
    extract::{MatchedPath, State},
    response::{IntoResponse, Redirect, Response},
};

use super::{
    access, ending,
    model::{MatchId, Seat, Status},
    outcome::Ending,
    queries,
};
use crate::{
    accounts::queries::mark_active,
    db::Tx,
    player::PlayerId,
    web::{App, Error, Message, Path, Result, Viewer, notice},
};

pub async fn cancel(
    State(app): State<App>,
    viewer: Viewer,
    route: MatchedPath,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    withdraw(&app, viewer.id, &route, id, Seat::Challenger).await
}

pub async fn decline(
    State(app): State<App>,
    viewer: Viewer,
    route: MatchedPath,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    withdraw(&app, viewer.id, &route, id, Seat::Opponent).await
}

async fn withdraw(
    app: &App,
    me: PlayerId,
    route: &MatchedPath,
    id: MatchId,
    seat: Seat,
) -> Result<Response> {
    let game = queries::find(&mut app.db.read().await?, id, me).await?;
    let game = game.filter(|game| route.as_str().starts_with(game.kind.path_prefix()));
    let game = game.ok_or(Error::NotFound)?;
    if seat == Seat::Challenger && game.seat_of(me) == Seat::Opponent {
        return Err(Error::Forbidden(Message::new("game-only-sender-cancels")));
    }
    access::require_seat(&game, me, seat)?;
    let work = async |tx: &mut Tx| {
        if ending::end(tx, Some(me), &[(id, Ending::of_leaving(Status::Waiting, seat))]).await? == 1
        {
            mark_active(tx, me).await?;
            return Ok(Redirect::to(&game.path()).into_response());
        }
        Ok(match queries::find(tx, id, me).await?.map(|game| game.status(tx.site_now())) {
            Some(Status::Playing) => notice::redirect(&game.path(), "notice-already-in-play"),
            _ => access::already_ended(&game),
        })
    };
    app.db.transaction(game.scope(), work).await
}
