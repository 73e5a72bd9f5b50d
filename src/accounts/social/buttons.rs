//! What `accounts/buttons.html` needs to offer the providers in this browser.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{header::USER_AGENT, request::Parts},
};

use crate::{config::Provider, web::App};

pub struct ProviderButtons {
    pub providers: Vec<Provider>,
    in_kakaotalk: bool,
    in_naver_app: bool,
}

impl ProviderButtons {
    /// Google shows its own error page inside an app, and never calls back.
    pub fn is_refused(&self, provider: &Provider) -> bool {
        *provider == Provider::Google && (self.in_kakaotalk || self.in_naver_app)
    }

    /// A link that opens the address in the phone's own browser, where the app offers one.
    pub fn external_browser_link(&self, address: &str) -> Option<String> {
        let address: String = url::form_urlencoded::byte_serialize(address.as_bytes()).collect();
        self.in_kakaotalk.then(|| format!("kakaotalk://web/openExternal?url={address}"))
    }
}

impl FromRequestParts<App> for ProviderButtons {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let agent = parts.headers.get(USER_AGENT).and_then(|agent| agent.to_str().ok());
        let mentions = |app_name| agent.is_some_and(|agent| agent.contains(app_name));
        Ok(Self {
            providers: app.config.social.keys.iter().map(|keys| keys.provider).collect(),
            in_kakaotalk: mentions("KAKAOTALK"),
            in_naver_app: mentions("NAVER(inapp"),
        })
    }
}
