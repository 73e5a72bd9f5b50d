//! The extractor that every blackjack route starts with.

use axum::{extract::FromRequestParts, http::request::Parts};

use crate::web::{App, Error, Result, Viewer};

/// While an admin has blackjack turned off, its routes do not exist. Its data stays.
/// They never exist for a pupil.
pub struct TurnedOn;

impl FromRequestParts<App> for TurnedOn {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let is_pupil = Viewer::of(parts).is_some_and(|viewer| viewer.is_pupil());
        (app.site_settings.get().blackjack && !is_pupil).then_some(Self).ok_or(Error::NotFound)
    }
}
