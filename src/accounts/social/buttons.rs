//! What `accounts/buttons.html` needs to offer the providers in this browser.

use std::convert::Infallible;

use axum::{extract::FromRequestParts, http::request::Parts};

use crate::{
    config::Provider,
    web::{App, UserAgent},
};

pub struct ProviderButtons {
    pub providers: Vec<Provider>,
    /// Whether the page offers another way to log in below the buttons.
    pub has_alternative: bool,
    pub agent: UserAgent,
}

impl ProviderButtons {
    /// Google shows its own error page inside an app, and never calls back.
    pub fn is_refused(&self, provider: &Provider) -> bool {
        *provider == Provider::Google && self.agent.is_in_app()
    }
}

impl FromRequestParts<App> for ProviderButtons {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        Ok(Self {
            providers: app.config.social.keys.iter().map(|keys| keys.provider).collect(),
            has_alternative: true,
            agent: UserAgent::from_request_parts(parts, app).await?,
        })
    }
}
