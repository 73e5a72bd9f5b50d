//! Blocking a player, which stops challenges both ways.

use axum::{extract::State, response::Response};

use super::moves;
use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one},
    player::{Player, PlayerId},
    web::{App, Error, Message, Path, Result, Viewer, notice},
};

pub(super) async fn block(
    State(app): State<App>,
    viewer: Viewer,
    Path(other): Path<PlayerId>,
) -> Result<Response> {
    if other == viewer.id {
        return Err(Message::new("block-self").into());
    }
    let work = async |tx: &mut Tx| {
        execute!(
            tx,
            "INSERT INTO blocks (blocker_id, blocked_id) SELECT $1, id FROM players
             WHERE id = $2 AND standing <> 'DELETED' ON CONFLICT DO NOTHING",
            viewer.id,
            other,
        )?;
        if !exists(tx, viewer.id, other).await? {
            return Err(Error::NotFound);
        }
        moves::end_between(tx, viewer.id, other, Time::now()).await?;
        Ok(notice::redirect(&format!("/players/{other}"), "notice-blocked"))
    };
    app.db.transaction(work).await
}

pub(super) async fn unblock(
    State(app): State<App>,
    viewer: Viewer,
    Path(other): Path<PlayerId>,
) -> Result<Response> {
    let sql = "DELETE FROM blocks WHERE blocker_id = $1 AND blocked_id = $2";
    app.db.transaction(async |tx| execute!(tx, sql, viewer.id, other)).await?;
    Ok(notice::redirect(&format!("/players/{other}"), "notice-unblocked"))
}

pub async fn exists(conn: &mut Conn, blocker: PlayerId, blocked: PlayerId) -> db::Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = $1 AND blocked_id = $2)";
    fetch_one!(conn, sql, blocker, blocked).map(|(exists,)| exists)
}

/// Whom the player has blocked.
pub async fn list(conn: &mut Conn, blocker: PlayerId) -> db::Result<Vec<Player>> {
    fetch_all!(
        conn,
        "SELECT p.id, p.name, p.score FROM blocks b JOIN players p ON p.id = b.blocked_id
         WHERE b.blocker_id = $1 ORDER BY b.blocked_id",
        blocker,
    )
}
