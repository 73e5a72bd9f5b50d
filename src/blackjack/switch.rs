//! The extractor that every blackjack route starts with.

use axum::{extract::FromRequestParts, http::request::Parts};

use crate::web::{App, Error, Result};

/// While an admin has blackjack turned off, its routes do not exist. Its data stays.
pub struct TurnedOn;

impl FromRequestParts<App> for TurnedOn {
    type Rejection = Error;

    async fn from_request_parts(_: &mut Parts, app: &App) -> Result<Self> {
        app.site_settings.get().blackjack.then_some(Self).ok_or(Error::NotFound)
    }
}
