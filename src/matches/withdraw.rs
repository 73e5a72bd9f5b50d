//! Cancelling and declining a challenge, which moves no points and reveals nothing.
//! Each kind of match routes to these handlers under its own prefix.

use axum::{
    Extension,
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    access, ending,
    game::Kind,
    outcome::Ending,
    queries,
    types::{MatchId, Seat, Status},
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
    Extension(kind): Extension<Kind>,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    withdraw(&app, viewer.id, kind, id, Seat::Challenger).await
}

pub async fn decline(
    State(app): State<App>,
    viewer: Viewer,
    Extension(kind): Extension<Kind>,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    withdraw(&app, viewer.id, kind, id, Seat::Opponent).await
}

async fn withdraw(
    app: &App,
    me: PlayerId,
    kind: Kind,
    id: MatchId,
    seat: Seat,
) -> Result<Response> {
    let match_ = queries::find(&mut app.db.read().await?, id, me).await?;
    let match_ = match_.filter(|match_| match_.kind == kind);
    let match_ = match_.ok_or(Error::NotFound)?;
    if seat == Seat::Challenger && match_.seat_of(me) == Seat::Opponent {
        return Err(Error::Forbidden(Message::new("game-only-sender-cancels")));
    }
    access::require_seat(&match_, me, seat)?;
    let work = async |tx: &mut Tx| {
        if ending::end(tx, Some(me), &[(id, Ending::of_leaving(Status::Waiting, seat))]).await? == 1
        {
            mark_active(tx, me).await?;
            return Ok(Redirect::to(&match_.path()).into_response());
        }
        Ok(match queries::find(tx, id, me).await?.map(|match_| match_.status(tx.site_now())) {
            Some(Status::Playing) => notice::redirect(&match_.path(), "notice-already-in-play"),
            _ => access::already_ended(&match_),
        })
    };
    app.db.transaction(match_.scope(), work).await
}
