//! Helpers for the handlers of every kind of match.

use axum::{
    Extension,
    response::{Redirect, Response},
};

use super::{
    game::Kind,
    model::Match,
    queries,
    types::{MatchId, Seat},
    view::MatchView,
};
use crate::{
    clock::SiteTime,
    db::{Scope, Tx},
    player::PlayerId,
    web::{App, Error, Layout, LiveAnswer, Message, Path, Result, Vouch, notice},
};

/// A move's address, opened from the browser's history or after a login, leads to its match.
pub async fn redirect(Extension(kind): Extension<Kind>, Path(id): Path<MatchId>) -> Redirect {
    Redirect::to(&kind.path(id))
}

/// Refuses a move that belongs to the other seat.
pub fn require_seat(match_: &Match, player: PlayerId, seat: Seat) -> Result<()> {
    if match_.seat_of(player) != seat {
        return Err(Error::Forbidden(Message::new("game-opponents-move")));
    }
    Ok(())
}

/// The answer to a move in a match that has ended. Its page says how it ended.
pub fn already_ended(match_: &Match) -> Response {
    notice::redirect(&match_.path(), "notice-game-already-ended")
}

/// Notes that a player of this tournament's match can reach the site.
pub fn note_heard(app: &App, tournament_id: Option<i64>, asked_at: SiteTime, vouch: Vouch) {
    if let Some(id) = tournament_id {
        app.heard_rooms.note(id, asked_at, vouch);
    }
}

/// Notes that the player has seen how the match ended, and takes it off the count in this page's
/// header. The result matters more than the mark, so a failure is only logged.
pub async fn mark_seen(app: &App, layout: &mut Layout, match_: &MatchView) {
    // A live page's poll has noted this already, and may since have waited for long.
    note_heard(
        app,
        match_.tournament_id.filter(|_| layout.live.is_none()),
        app.clock.site_now(),
        Vouch::Page,
    );
    if let Some(viewer) = layout.viewer.as_mut().filter(|_| match_.has_unseen_result()) {
        viewer.unseen = (viewer.unseen - 1).max(0);
        let result = match_.result.as_ref().filter(|_| match_.scored);
        viewer.unseen_points -= result.map_or(0, |result| result.my_points);
    }
    let work = async |tx: &mut Tx| queries::mark_seen(tx, match_.id, match_.seat).await;
    if match_.unseen
        && layout.live != Some(LiveAnswer::AfterWaiting)
        && let Err(error) = app.db.transaction(Scope::NO_PLAYER, work).await
    {
        tracing::warn!(%error, "cannot mark a result as seen");
    }
}
