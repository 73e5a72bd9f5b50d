//! A match against the teaching bot while the lobby fills. It counts for nothing, and the start ends it.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    access,
    entries::Entry,
    model::{Phase, TournamentId},
};
use crate::{
    db::{self, Tx, execute},
    matches::{self, live, queries},
    web::{App, Path, Result, ViewerOrGuest, notice},
};

/// Leads to the player's warm-up that is in play, or to a new one in the place of their last.
pub async fn start(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    app.limits.challenges.check(&viewer.id)?;
    let work = async |tx: &mut Tx| {
        let (tournament, entry) = access::find_as_player(tx, id, &viewer).await?;
        if tournament.phase != Phase::Lobby {
            return Ok(notice::redirect(&id.path(), "notice-warm-up-too-late"));
        }
        if let Some(last) = entry.warm_up_id
            && let Some(last) = queries::find(tx, last, viewer.id).await?
            && last.ended_at.is_none()
            && last.kind == tournament.kind
        {
            return Ok(Redirect::to(&last.path()).into_response());
        }
        remove(tx, &entry).await?;
        let (kind, lifetime) = (tournament.kind, app.config.game_lifetime);
        let warm_up = matches::create_warm_up(tx, lifetime, kind, id.0, viewer.id).await?;
        let sql = "UPDATE tournament_entries SET warm_up_id = $3 WHERE tournament_id = $1 AND player_id = $2";
        execute!(tx, sql, id, viewer.id, warm_up)?;
        Ok(Redirect::to(&kind.path(warm_up)).into_response())
    };
    app.db.transaction([viewer.id], work).await
}

pub async fn remove(tx: &mut Tx, entry: &Entry) -> db::Result<()> {
    match entry.warm_up_id {
        Some(warm_up) => live::remove(tx, warm_up).await,
        None => Ok(()),
    }
}
