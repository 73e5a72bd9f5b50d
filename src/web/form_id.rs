//! The hidden `form_id` field, by which the server recognises a form that is sent twice.
//!
//! Nobody else can guess it. For a logged-in browser it names the player, and it changes with each
//! form that succeeds, so the same values sent from a later page count as a new form.

use axum::http::{HeaderMap, HeaderValue, header::SET_COOKIE, request::Parts};
use sha2::{Digest, Sha256};
use tower_cookies::{Cookie, Cookies};
use tower_sessions::Session;

use super::app::App;
use crate::{clock::DAY, player::PlayerId, token::Token};

/// Holds a random value, which is replaced whenever a form succeeds.
pub const COOKIE: &str = "last-form";

/// The part of the id that nobody else can guess.
pub(super) fn secret(parts: &Parts) -> String {
    let Some(login) = parts.extensions.get::<Session>().and_then(Session::id) else {
        return Token::random().to_string();
    };
    let cookie = parts.extensions.get::<Cookies>().and_then(|cookies| cookies.get(COOKIE));
    let last_form = cookie.as_ref().map_or("", Cookie::value);
    hex::encode(Sha256::digest(format!("form id {login} {last_form}")))
}

pub(super) fn join(player: Option<PlayerId>, secret: &str) -> String {
    player.map_or(secret.into(), |player| format!("{player}.{secret}"))
}

/// The id in a form's body. A short one could be guessed, and is ignored.
pub fn in_body(body: &[u8]) -> Option<String> {
    let mut fields = url::form_urlencoded::parse(body);
    fields.find(|(name, id)| name == "form_id" && id.len() >= 32).map(|(_, id)| id.into())
}

/// The player whose page had the form with this id, if anyone was logged in.
pub fn player_of(id: &str) -> Option<PlayerId> {
    PlayerId::parse(id.split_once('.')?.0)
}

/// Sets the cookie that gives the browser's next pages a new id.
pub fn renew(app: &App, response_headers: &mut HeaderMap) {
    let cookie = app.cookie(COOKIE, Token::random().to_string(), 365 * DAY);
    if let Ok(cookie) = HeaderValue::try_from(cookie.to_string()) {
        response_headers.append(SET_COOKIE, cookie);
    }
}
