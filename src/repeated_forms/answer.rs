//! What identifies a form, and the copy of its answer.
//!
//! An answer can hold a new login or a reset link, and a backup must hold neither. So it is
//! encrypted with a key that is derived from the request, of which only a hash is stored.

use std::collections::BTreeMap;

use anyhow::Context;
use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use axum::{
    body::{Body, to_bytes},
    http::{
        HeaderName, HeaderValue, StatusCode,
        header::{CONTENT_TYPE, COOKIE, LOCATION, ORIGIN, SET_COOKIE},
        request::Parts,
    },
    response::Response,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tower_cookies::Cookie;

use crate::{
    clock::{DAY, MINUTE},
    db::Topic,
    player::PlayerId,
    web::{App, Viewer, form_id, notice},
};

type CookieValues = BTreeMap<String, String>;

pub struct FormKey {
    key: [u8; 32],
    cookies: CookieValues,
}

impl FormKey {
    /// A request without a `form_id` has none.
    pub fn of(parts: &Parts, body: &[u8]) -> Option<Self> {
        form_id::in_body(body)?;
        // With the origin in the key, another site cannot make a browser repeat a login of its own.
        let header = |name| parts.headers.get(name).map(HeaderValue::as_bytes).unwrap_or_default();
        let address = format!("{} {}", parts.method, parts.uri);
        let pieces = [address.as_bytes(), header(ORIGIN.as_str()), header("sec-fetch-site"), body];
        let key = Sha256::digest(pieces.join(&b'\n')).into();

        let lines = parts.headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok());
        let mut cookies = CookieValues::new();
        lines
            .flat_map(Cookie::split_parse)
            .flatten()
            .for_each(|cookie| apply(&mut cookies, &cookie));
        Some(Self { key, cookies })
    }

    pub fn hash(&self) -> Vec<u8> {
        Sha256::digest(self.key).to_vec()
    }

    /// Where a second request waits for the first.
    pub fn topic(&self) -> Topic {
        Topic::new(
            "form",
            self.hash().iter().take(7).fold(0, |id, byte| id << 8 | i64::from(*byte)),
        )
    }
}

/// Who a page was drawn for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rights {
    player: PlayerId,
    is_admin: bool,
}

impl Rights {
    pub fn of(viewer: &Viewer) -> Self {
        Self { player: viewer.id, is_admin: viewer.is_admin }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Answer {
    status: u16,
    headers: Vec<(String, String)>,
    page: String,
    shown_to: Option<Rights>,
    /// The browser's cookies before the answer, and after it.
    cookies: [CookieValues; 2],
}

impl Answer {
    /// Returns the response, and a copy unless it is a refusal. A refusal has changed nothing, so
    /// the same form is simply tried again.
    pub async fn copy(
        app: &App,
        request: &FormKey,
        response: Response,
    ) -> (Response, Option<Self>) {
        if !matches!(response.status(), StatusCode::OK | StatusCode::SEE_OTHER) {
            return (response, None);
        }
        let (mut parts, body) = response.into_parts();
        form_id::renew(app, &mut parts.headers);
        let page = to_bytes(body, usize::MAX).await.unwrap_or_default();
        let (mut headers, mut cookies_after) = (Vec::new(), request.cookies.clone());
        for (name, value) in &parts.headers {
            let Ok(value) = value.to_str() else { continue };
            if [CONTENT_TYPE, LOCATION, SET_COOKIE].contains(name) {
                headers.push((name.to_string(), value.to_owned()));
            }
            if let (&SET_COOKIE, Ok(cookie)) = (name, Cookie::parse(value)) {
                apply(&mut cookies_after, &cookie);
            }
        }
        let answer = Self {
            status: parts.status.as_u16(),
            headers,
            page: String::from_utf8_lossy(&page).into(),
            shown_to: parts.extensions.get().copied(),
            cookies: [request.cookies.clone(), cookies_after],
        };
        (Response::from_parts(parts, Body::from(page)), Some(answer))
    }

    /// A browser sends the form again whenever the player reloads a page that answered it. After
    /// a redirect, only a second tap or a retry does.
    pub fn seconds_to_keep(&self) -> i64 {
        if self.is_page() { DAY } else { MINUTE }
    }

    pub fn is_page(&self) -> bool {
        self.status == StatusCode::OK
    }

    pub fn was_shown_to(&self, rights: Option<Rights>) -> bool {
        self.shown_to == rights
    }

    /// The second tap may be sent before the first answer's cookies arrive, or after. If another
    /// form has succeeded since, this is a new request from an old tab, unless it reloads a page.
    pub fn is_for_same_browser(&self, request: &FormKey) -> bool {
        let compared = |cookies: &CookieValues| {
            let mut cookies = cookies.clone();
            cookies.retain(|name, _| !(self.is_page() && name.contains(form_id::COOKIE)));
            cookies
        };
        self.cookies.iter().any(|cookies| compared(cookies) == compared(&request.cookies))
    }

    pub fn into_response(self) -> Response {
        let mut response = Response::new(Body::from(self.page));
        *response.status_mut() = StatusCode::from_u16(self.status).unwrap_or_default();
        for (name, value) in self.headers {
            if let (Ok(name), Ok(value)) =
                (HeaderName::try_from(name), HeaderValue::try_from(value))
            {
                response.headers_mut().append(name, value);
            }
        }
        response
    }

    /// The nonce, followed by the encrypted answer.
    pub fn encrypt(&self, request: &FormKey) -> anyhow::Result<Vec<u8>> {
        let mut bytes = serde_json::to_vec(self)?;
        let key = RandomizedNonceKey::new(&AES_256_GCM, &request.key)?;
        let nonce = key.seal_in_place_append_tag(Aad::empty(), &mut bytes)?;
        Ok([nonce.as_ref().as_slice(), &bytes].concat())
    }

    pub fn decrypt(request: &FormKey, mut encrypted: Vec<u8>) -> anyhow::Result<Self> {
        let (nonce, bytes) = encrypted.split_first_chunk_mut::<NONCE_LEN>().context("no nonce")?;
        let key = RandomizedNonceKey::new(&AES_256_GCM, &request.key)?;
        let json = key.open_in_place(Nonce::from(&*nonce), Aad::empty(), bytes)?;
        Ok(serde_json::from_slice(json)?)
    }
}

/// Sets or removes a cookie as a browser would. A notice comes and goes, so it is left out.
fn apply(cookies: &mut CookieValues, cookie: &Cookie<'_>) {
    if cookie.max_age().is_some_and(|age| age.is_zero()) {
        cookies.remove(cookie.name());
    } else if !cookie.name().contains(notice::COOKIE) {
        cookies.insert(cookie.name().into(), cookie.value().into());
    }
}
