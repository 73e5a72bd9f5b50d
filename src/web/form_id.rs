//! The hidden `form_id` field: whom a form's page was drawn for, a dot, and a part that nobody
//! else can guess, by which the server recognises a form that is sent twice.
//!
//! For a logged-in browser that part changes with each form that succeeds, so the same values sent
//! from a later page count as a new form. A move needs no such part, since it names its state.

use std::{convert::Infallible, fmt};

use axum::{extract::FromRequestParts, http::request::Parts};
use sha2::{Digest, Sha256};
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::app::App;
use crate::{clock::DAY, player::PlayerId, token::Token};

/// Holds a random value, which is replaced whenever a form succeeds.
const COOKIE: &str = "last-form";

#[derive(Clone)]
pub struct FormId(String);

impl FormId {
    pub fn in_body(body: &[u8]) -> Option<Self> {
        let mut fields = url::form_urlencoded::parse(body);
        fields.find(|(name, _)| name == "form_id").map(|(_, id)| Self(id.into()))
    }

    /// A short id could be guessed.
    pub fn is_unique(&self) -> bool {
        self.0.len() >= 32
    }

    /// An id that a program has made up has no owner.
    pub fn owner(&self) -> Option<Owner> {
        let owner = self.0.split_once('.')?.0;
        match owner.strip_prefix('v') {
            Some(mark) => Some(Owner::Visitor(mark.into())),
            None => PlayerId::parse(owner).map(Owner::Player),
        }
    }
}

/// What a form derives a link or a code from, so that a reload or a second tap shows the same one.
/// It has the login's id, which only the sender's browser holds. Without a form's id, it is random.
pub struct FormSecret(pub String);

impl FormSecret {
    pub fn random() -> Self {
        Self(Token::random().to_string())
    }
}

impl<S: Sync> FromRequestParts<S> for FormSecret {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let form = parts.extensions.get::<FormId>().filter(|form| form.is_unique());
        let both = form.zip(parts.extensions.get().and_then(Session::id));
        Ok(both.map_or_else(Self::random, |(form, login)| Self(format!("{login} {}", form.0))))
    }
}

/// Whom a form's page was drawn for. Nobody else may send it.
pub enum Owner {
    Player(PlayerId),
    /// With the mark of their [visit](super::visit).
    Visitor(String),
}

/// The start of an id, with its dot.
impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(player) => write!(f, "{player}."),
            Self::Visitor(mark) => write!(f, "v{mark}."),
        }
    }
}

/// The part of the id that nobody else can guess.
pub(super) fn unique_part(session: Option<&Session>, cookies: Option<&Cookies>) -> String {
    let Some((login, cookies)) = session.and_then(Session::id).zip(cookies) else {
        return Token::random().to_string();
    };
    hex::encode(Sha256::digest(format!("form id {login} {}", last_form(cookies))))
}

pub fn last_form(cookies: &Cookies) -> String {
    cookies.get(COOKIE).map(|cookie| cookie.value().into()).unwrap_or_default()
}

pub fn set_last_form(app: &App, cookies: &Cookies, value: &str) {
    cookies.add(app.cookie(COOKIE, value.into(), 365 * DAY));
}
