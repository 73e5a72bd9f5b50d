//! The hidden `form_id` field, by which the server recognises a form that is sent twice.
//!
//! Nobody else can guess it. For a logged-in browser it names the player, and it changes with each
//! form that succeeds, so the same values sent from a later page count as a new form. For a visitor
//! it names the [visit](super::visit).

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

/// Whom a form's page was drawn for. Nobody else may send it.
#[derive(Clone)]
pub enum Owner {
    Player(PlayerId),
    /// With the mark of their visit.
    Visitor(String),
}

impl Owner {
    /// An id that a program has made up has no owner.
    pub fn of(id: &str) -> Option<Self> {
        let owner = id.split_once('.')?.0;
        match owner.strip_prefix('v') {
            Some(mark) => Some(Self::Visitor(mark.into())),
            None => PlayerId::parse(owner).map(Self::Player),
        }
    }

    pub(super) fn form_id(&self, secret: &str) -> String {
        match self {
            Self::Player(player) => format!("{player}.{secret}"),
            Self::Visitor(mark) => format!("v{mark}.{secret}"),
        }
    }
}

/// The id in a form's body. A short one could be guessed, and is ignored.
pub fn in_body(body: &[u8]) -> Option<String> {
    let mut fields = url::form_urlencoded::parse(body);
    fields.find(|(name, id)| name == "form_id" && id.len() >= 32).map(|(_, id)| id.into())
}

/// Sets the cookie that gives the browser's next pages a new id.
pub fn renew(app: &App, response_headers: &mut HeaderMap) {
    let cookie = app.cookie(COOKIE, Token::random().to_string(), 365 * DAY);
    if let Ok(cookie) = HeaderValue::try_from(cookie.to_string()) {
        response_headers.append(SET_COOKIE, cookie);
    }
}
