//! The hidden `form_id` field, by which the server recognises a form that is sent twice.
//!
//! Nobody else can guess it. For a logged-in browser it changes with each form that succeeds, so
//! the same values sent from a later page count as a new form.

use axum::http::{HeaderMap, HeaderValue, header::SET_COOKIE, request::Parts};
use sha2::{Digest, Sha256};
use tower_cookies::{Cookie, Cookies};
use tower_sessions::Session;

use super::app::App;
use crate::{clock::DAY, token::Token};

/// Holds a random value, which is replaced whenever a form succeeds.
pub const COOKIE: &str = "last-form";

/// The id for the forms of the page that answers this request.
pub(super) fn for_page(parts: &Parts) -> String {
    let Some(login) = parts.extensions.get::<Session>().and_then(Session::id) else {
        return Token::random().to_string();
    };
    let cookie = parts.extensions.get::<Cookies>().and_then(|cookies| cookies.get(COOKIE));
    let last_form = cookie.as_ref().map_or("", Cookie::value);
    hex::encode(Sha256::digest(format!("form id {login} {last_form}")))
}

/// Sets the cookie that gives the browser's next pages a new id.
pub fn renew(app: &App, response_headers: &mut HeaderMap) {
    let cookie = app.cookie(COOKIE, Token::random().to_string(), 365 * DAY);
    if let Ok(cookie) = HeaderValue::try_from(cookie.to_string()) {
        response_headers.append(SET_COOKIE, cookie);
    }
}
