//! What a player can do about their own part: take a break, come back, or leave the lobby.

use axum::{
    extract::State,
    response::{Redirect, Response},
};

use super::{
    access, counting, entries,
    model::{Phase, TournamentId},
    seat_links, store, warm_up,
};
use crate::{
    db::{Scope, Tx},
    web::{App, Error, Message, Path, Result, Viewer, ViewerOrGuest, notice},
};

pub async fn pause(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    Path(id): Path<TournamentId>,
) -> Result<Redirect> {
    set_paused(&app, id, &viewer, true).await
}

pub async fn resume(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    Path(id): Path<TournamentId>,
) -> Result<Redirect> {
    set_paused(&app, id, &viewer, false).await
}

/// A game that has begun goes on.
async fn set_paused(
    app: &App,
    id: TournamentId,
    viewer: &Viewer,
    paused: bool,
) -> Result<Redirect> {
    let work = async |tx: &mut Tx| {
        let (tournament, entry) = access::find(tx, id, viewer).await?;
        entry.ok_or(Error::Forbidden(Message::new("tournament-not-joined")))?;
        if !tournament.is_over() {
            entries::set_paused(tx, id, viewer.id, paused).await?;
        }
        Ok(Redirect::to(&id.path()))
    };
    app.db.transaction([viewer.id], work).await
}

/// It leaves no trace, so the player can join again.
pub async fn leave(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| {
        let (mut tournament, entry) = access::find_as_player(tx, id, &viewer).await?;
        // The name that the host has hidden would come back with a new entry.
        if entry.has_nickname && !entry.is_guest {
            return Ok(notice::redirect(&id.path(), "notice-tournament-leave-by-host"));
        }
        if tournament.phase != Phase::Lobby {
            return Ok(notice::redirect(&id.path(), "notice-tournament-cannot-leave"));
        }
        warm_up::remove(tx, &entry).await?;
        entries::delete(tx, id, viewer.id).await?;
        seat_links::remove_of(tx, viewer.id).await?;
        counting::after_coming_or_going(tx, &tournament, viewer.id).await?;
        store::save_change(tx, &mut tournament).await?;
        let next = if viewer.is_guest { "/join".into() } else { id.path() };
        Ok(notice::redirect(&next, "notice-tournament-left"))
    };
    app.db.transaction(Scope::WholeSite, work).await
}
