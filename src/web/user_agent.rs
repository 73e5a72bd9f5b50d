//! What a request's `User-Agent` says about its browser.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header::USER_AGENT, request::Parts},
};

/// What the browsers inside apps have in their `User-Agent`. The last is any Android web view.
const IN_APP_MARKS: [&str; 8] =
    ["KAKAOTALK", "NAVER(inapp", "Line/", "Instagram", "FBAN", "FBAV", "DaumApps", "; wv)"];

pub struct UserAgent(String);

impl UserAgent {
    pub fn of(headers: &HeaderMap) -> Self {
        let header = headers.get(USER_AGENT).map(|header| header.as_bytes());
        Self(String::from_utf8_lossy(header.unwrap_or_default()).into_owned())
    }

    pub fn is_phone(&self) -> bool {
        ["Android", "iPhone", "Mobile"].iter().any(|mark| self.0.contains(mark))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the page is open inside another app, such as a messenger.
    pub fn is_in_app(&self) -> bool {
        IN_APP_MARKS.iter().any(|mark| self.0.contains(mark))
    }

    /// A link that opens the address in the phone's own browser, where the app offers one.
    pub fn external_browser_link(&self, address: &str) -> Option<String> {
        let address: String = url::form_urlencoded::byte_serialize(address.as_bytes()).collect();
        self.0.contains("KAKAOTALK").then(|| format!("kakaotalk://web/openExternal?url={address}"))
    }
}

impl<S: Sync> FromRequestParts<S> for UserAgent {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(&parts.headers))
    }
}
