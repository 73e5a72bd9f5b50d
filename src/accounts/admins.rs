//! The site's admins: the extractor for their routes, and the checks that one always remains.

use axum::{extract::FromRequestParts, http::request::Parts};

use super::queries::{self, Member};
use crate::{
    db::{self, Conn, Tx, fetch_one},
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
        Err(Error::Forbidden(match any(&mut app.db.read().await?).await? {
            true => Message::new("admin-only"),
            false => Message::new("admin-none-yet"),
        }))
    }
}

/// A suspended admin counts, since the operator can reinstate them.
pub async fn any(conn: &mut Conn) -> db::Result<bool> {
    fetch_one!(conn, "SELECT EXISTS (SELECT 1 FROM players WHERE is_admin)").map(|(any,)| any)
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
