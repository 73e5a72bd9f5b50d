//! The extractor that every admin page starts with.

use axum::{extract::FromRequestParts, http::request::Parts};

use crate::{
    player::PlayerId,
    web::{App, Error, Message, Result, Viewer},
};

pub struct Admin(pub PlayerId);

impl FromRequestParts<App> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let viewer = Viewer::from_request_parts(parts, app).await?;
        viewer
            .is_admin
            .then_some(Self(viewer.id))
            .ok_or(Error::Forbidden(Message::new("admin-only")))
    }
}
