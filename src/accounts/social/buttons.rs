//! What `accounts/buttons.html` needs to offer the providers in this browser.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{header::USER_AGENT, request::Parts},
};

use crate::{config::Provider, web::App};

/// What the browsers inside apps have in their `User-Agent`. The last is any Android web view.
const IN_APP_MARKS: [&str; 8] =
    ["KAKAOTALK", "NAVER(inapp", "Line/", "Instagram", "FBAN", "FBAV", "DaumApps", "; wv)"];

pub struct ProviderButtons {
    pub providers: Vec<Provider>,
    /// Whether the page offers another way in below the buttons.
    pub has_alternative: bool,
    in_app: bool,
    in_kakaotalk: bool,
}

impl ProviderButtons {
    /// Google shows its own error page inside an app, and never calls back.
    pub fn is_refused(&self, provider: &Provider) -> bool {
        *provider == Provider::Google && self.in_app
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
        let agent = parts.headers.get(USER_AGENT).map(|agent| agent.as_bytes());
        let agent = String::from_utf8_lossy(agent.unwrap_or_default());
        Ok(Self {
            providers: app.config.social.keys.iter().map(|keys| keys.provider).collect(),
            has_alternative: true,
            in_app: IN_APP_MARKS.iter().any(|mark| agent.contains(mark)),
            in_kakaotalk: agent.contains("KAKAOTALK"),
        })
    }
}
