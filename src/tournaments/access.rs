//! Who may see and host a tournament, and who is present at it.

use axum::{extract::FromRequestParts, http::request::Parts};
use serde::Deserialize;

use super::{
    entries::{self, Entry, PRESENCE_SECONDS},
    model::{Tournament, TournamentId},
    store,
};
use crate::{
    db::{self, Conn, Tx},
    people::Memberships,
    player::PlayerId,
    web::{App, Error, Message, Path, Result, Viewer, Vouch},
};

/// A player's presence is stored with this much to spare, so that most polls need not write.
const SPARE_SECONDS: i64 = 2;

/// The tournament, and the viewer's entry in it. Whoever has joined one finds it, and a guest no other.
pub async fn find(
    conn: &mut Conn,
    id: TournamentId,
    viewer: &Viewer,
) -> Result<(Tournament, Option<Entry>)> {
    let tournament = store::find(conn, id).await?.ok_or(Error::NotFound)?;
    match entries::find(conn, id, viewer.id).await? {
        None if viewer.is_guest || !is_known_to(conn, &tournament, Some(viewer)).await? => {
            Err(Error::NotFound)
        }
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

/// Only its hosts know of a rehearsal, and only its classes of a lesson's tournament.
pub async fn is_known_to(
    conn: &mut Conn,
    tournament: &Tournament,
    viewer: Option<&Viewer>,
) -> db::Result<bool> {
    match viewer {
        Some(viewer) if tournament.is_rehearsal() => may_host(conn, tournament, viewer).await,
        _ => Ok(!tournament.is_rehearsal()
            && Memberships::of(conn, viewer).await?.may_see(&tournament.classes())),
    }
}

/// The site's hosts run its tournaments, and a class's teachers run those of the class.
pub async fn may_host(
    conn: &mut Conn,
    tournament: &Tournament,
    viewer: &Viewer,
) -> db::Result<bool> {
    let classes = tournament.classes();
    if classes.is_empty() {
        return Ok(viewer.may_host);
    }
    let mine = Memberships::of(conn, Some(viewer)).await?;
    Ok(classes.into_iter().any(|class| mine.may_teach(class)))
}

/// The extractor of the routes that run the tournament in their path.
pub struct Host(pub PlayerId);

#[derive(Deserialize)]
struct InPath {
    id: TournamentId,
}

impl FromRequestParts<App> for Host {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let viewer = Viewer::from_request_parts(parts, app).await?;
        let refusal = Error::Forbidden(Message::new("host-only"));
        if !viewer.may_host && !viewer.has_classes {
            return Err(refusal);
        }
        let Path(InPath { id }) = Path::from_request_parts(parts, app).await?;
        let mut conn = app.db.read().await?;
        let (tournament, _) = find(&mut conn, id, &viewer).await?;
        may_host(&mut conn, &tournament, &viewer).await?.then_some(Self(viewer.id)).ok_or(refusal)
    }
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
