//! Who may see a tournament, and who is present at it.

use super::{
    entries::{self, Entry, PRESENCE_SECONDS},
    model::{Tournament, TournamentId},
    store,
};
use crate::{
    db::{Conn, Tx},
    web::{App, Error, Message, Result, Viewer, Vouch},
};

/// A player's presence is stored with this much to spare, so that most polls need not write.
const SPARE_SECONDS: i64 = 2;

/// The tournament, and the viewer's entry in it. A guest finds only one that they have joined.
pub async fn find(
    conn: &mut Conn,
    id: TournamentId,
    viewer: &Viewer,
) -> Result<(Tournament, Option<Entry>)> {
    let tournament = store::find(conn, id).await?.filter(|found| is_known_to(found, Some(viewer)));
    let tournament = tournament.ok_or(Error::NotFound)?;
    match entries::find(conn, id, viewer.id).await? {
        None if viewer.is_guest => Err(Error::NotFound),
        Some(entry) if viewer.is_guest && entry.is_removed() => Err(removed()),
        entry => Ok((tournament, entry)),
    }
}

/// Like [`find`], for what only one of its players may do.
pub async fn find_as_player(
    conn: &mut Conn,
    id: TournamentId,
    viewer: &Viewer,
) -> Result<(Tournament, Entry)> {
    let (tournament, entry) = find(conn, id, viewer).await?;
    let entry = entry.filter(|entry| !entry.is_removed());
    Ok((tournament, entry.ok_or(Error::Forbidden(Message::new("tournament-not-joined")))?))
}

/// Only hosts know of a rehearsal.
pub fn is_known_to(tournament: &Tournament, viewer: Option<&Viewer>) -> bool {
    !tournament.is_rehearsal() || viewer.is_some_and(|viewer| viewer.may_host)
}

pub fn removed() -> Error {
    Error::Forbidden(Message::new("tournament-you-were-removed"))
}

/// Notes that the room can reach the site, if this is one of its players.
pub fn note_heard(app: &App, entry: Option<&Entry>, vouch: Vouch) {
    if let Some(entry) = entry.filter(|entry| !entry.is_removed()) {
        app.heard_rooms.note(entry.tournament_id.0, app.clock.site_now(), vouch);
    }
}

/// Notes that the player has a page of the tournament open. The page matters more than the note,
/// so a failure is only logged.
pub async fn mark_present(app: &App, tournament: &Tournament, entry: Option<&Entry>) {
    let until = app.clock.site_now().plus(PRESENCE_SECONDS);
    let is_needed = |entry: &&Entry| entry.present_until < until && !tournament.is_over();
    let Some(&Entry { player_id, .. }) = entry.filter(is_needed) else { return };
    let until = until.plus(SPARE_SECONDS);
    let work = async |tx: &mut Tx| entries::mark_present(tx, tournament.id, player_id, until).await;
    if let Err(error) = app.db.transaction([player_id], work).await {
        tracing::warn!(%error, "cannot mark a player as present");
    }
}
