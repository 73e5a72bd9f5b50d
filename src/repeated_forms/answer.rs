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
    web::{App, form_id, notice},
};

type CookieValues = BTreeMap<String, String>;

pub struct Fingerprint {
    key: [u8; 32],
    cookies: CookieValues,
}

impl Fingerprint {
    /// A request without a `form_id` has none.
    pub fn of(parts: &Parts, body: &[u8]) -> Option<Self> {
        // A short id could be guessed, and would not protect a password in the body from the hash.
        url::form_urlencoded::parse(body).find(|(name, id)| name == "form_id" && id.len() >= 32)?;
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

#[derive(Serialize, Deserialize)]
pub struct Answer {
    status: u16,
    headers: Vec<(String, String)>,
    page: String,
    /// The browser's cookies before the answer, and after it.
    cookies: [CookieValues; 2],
}

impl Answer {
    /// Returns the response, and a copy unless it is a refusal. A refusal has changed nothing, so
    /// the same form is simply tried again.
    pub async fn copy(
        app: &App,
        request: &Fingerprint,
        response: Response,
    ) -> (Response, Option<Self>) {
        if !matches!(response.status(), StatusCode::OK | StatusCode::SEE_OTHER) {
            return (response, None);
        }
        let (mut parts, body) = response.into_parts();
        if let Ok(cookie) = HeaderValue::try_from(form_id::renew(app).to_string()) {
            parts.headers.append(SET_COOKIE, cookie);
        }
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
            cookies: [request.cookies.clone(), cookies_after],
        };
        (Response::from_parts(parts, Body::from(page)), Some(answer))
    }

    /// A browser sends the form again whenever the player reloads a page that answered it. After
    /// a redirect, only a second tap or a retry does.
    pub fn seconds_to_keep(&self) -> i64 {
        if self.status == StatusCode::OK { DAY } else { MINUTE }
    }

    /// The second tap may be sent before the first answer's cookies arrive, or after.
    pub fn is_for_same_browser(&self, request: &Fingerprint) -> bool {
        self.cookies.contains(&request.cookies)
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
    pub fn seal(&self, request: &Fingerprint) -> anyhow::Result<Vec<u8>> {
        let mut bytes = serde_json::to_vec(self)?;
        let key = RandomizedNonceKey::new(&AES_256_GCM, &request.key)?;
        let nonce = key.seal_in_place_append_tag(Aad::empty(), &mut bytes)?;
        Ok([nonce.as_ref().as_slice(), &bytes].concat())
    }

    pub fn open(request: &Fingerprint, mut sealed: Vec<u8>) -> anyhow::Result<Self> {
        let (nonce, bytes) = sealed.split_first_chunk_mut::<NONCE_LEN>().context("no nonce")?;
        let key = RandomizedNonceKey::new(&AES_256_GCM, &request.key)?;
        let json = key.open_in_place(Nonce::from(&*nonce), Aad::empty(), bytes)?;
        Ok(serde_json::from_slice(json)?)
    }
}

/// Sets or removes a cookie as a browser would. Those that change from page to page are left out.
fn apply(cookies: &mut CookieValues, cookie: &Cookie<'_>) {
    if cookie.max_age().is_some_and(|age| age.is_zero()) {
        cookies.remove(cookie.name());
    } else if ![notice::COOKIE, form_id::COOKIE].iter().any(|name| cookie.name().contains(name)) {
        cookies.insert(cookie.name().into(), cookie.value().into());
    }
}
