//! The site's admins: the extractor for their routes, their rights, their log and the first set-up.

pub mod admin_log;
pub mod organiser;
pub mod setup_links;

use axum::{extract::FromRequestParts, http::request::Parts};

use super::{
    access,
    queries::{self, Member},
};
use crate::{
    db::{self, Tx, execute, fetch_one},
    player::PlayerId,
    web::{App, Error, Message, Result, Viewer},
};

/// The extractor of every route that is for admins only.
pub struct Admin(pub PlayerId);

impl Admin {
    /// Call it in a transaction that adds or removes an admin. Of two admins who remove each other
    /// at once, one then remains.
    pub async fn require_still_admin(&self, tx: &mut Tx) -> Result<()> {
        match queries::active_member(tx, self.0).await? {
            Some(member) if member.is_admin => Ok(()),
            _ => Err(Error::Forbidden(Message::new("admin-only"))),
        }
    }
}

impl FromRequestParts<App> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let viewer = Viewer::from_request_parts(parts, app).await?;
        if viewer.is_admin {
            return Ok(Self(viewer.id));
        }
        Err(Error::Forbidden(match queries::any_admin(&mut app.db.read().await?).await? {
            true => Message::new("admin-only"),
            false => Message::new("admin-none-yet"),
        }))
    }
}

/// Returns whether this changed anything. Refuse a guest first.
pub async fn set_host(tx: &mut Tx, player: PlayerId, is_host: bool) -> db::Result<bool> {
    let sql = "UPDATE players SET is_host = $2 WHERE id = $1 AND is_host <> $2";
    Ok(execute!(tx, sql, player, is_host)? == 1)
}

/// Whether this member is the only admin who can log in.
pub async fn is_last(tx: &mut Tx, member: &Member) -> db::Result<bool> {
    tx.require_whole_site()?;
    if !member.is_admin {
        return Ok(false);
    }
    let sql = "SELECT NOT EXISTS (SELECT 1 FROM players WHERE is_admin AND status = 'ACTIVE' AND id <> $1)";
    fetch_one!(tx, sql, member.id).map(|(is_last,)| is_last)
}

/// Returns whether this changed anything. Making an admin ends every set-up link, and removing
/// one ends the links that they made.
/// Refuse a guest first, who could never log in again after a logout.
pub async fn set_admin(tx: &mut Tx, player: PlayerId, is_admin: bool) -> db::Result<bool> {
    if is_admin {
        setup_links::remove_all(tx).await?;
    } else {
        access::end_links_made_by(tx, player).await?;
    }
    let sql = "UPDATE players SET is_admin = $2 WHERE id = $1 AND is_admin <> $2";
    Ok(execute!(tx, sql, player, is_admin)? == 1)
}
