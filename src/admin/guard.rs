//! The extractor that every admin page starts with.

use axum::{extract::FromRequestParts, http::request::Parts};

use crate::{
    accounts::{admins, queries},
    db::Tx,
    player::{AccountStatus, PlayerId},
    web::{App, Error, Message, Result, Viewer},
};

pub struct Admin(pub PlayerId);

impl Admin {
    /// Call it in a transaction that adds or removes an admin. Of two admins who remove each other
    /// at once, one then remains.
    pub async fn require_still_admin(&self, tx: &mut Tx) -> Result<()> {
        match queries::member(tx, self.0).await? {
            Some(member) if member.is_admin && member.status == AccountStatus::Active => Ok(()),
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
        Err(Error::Forbidden(match admins::any(&mut app.db.read().await?).await? {
            true => Message::new("admin-only"),
            false => Message::new("admin-none-yet"),
        }))
    }
}
