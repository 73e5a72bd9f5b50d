//! Telling apart the people who use one browser after another.
//!
//! A browser's history can send any form again, with the password that was typed into it. So each
//! login and each logout starts a new visit, and a visitor's form or social login works only in
//! the visit that began it.

use sha2::{Digest, Sha256};
use tower_cookies::Cookies;

use super::app::App;
use crate::{clock::DAY, token::Token};

/// Holds a random value. A browser has none until its first login.
const COOKIE: &str = "visit";

pub fn start_next(app: &App, cookies: &Cookies) {
    cookies.add(app.cookie(
        app.host_only_cookie_name(COOKIE),
        Token::random().to_string(),
        365 * DAY,
    ));
}

/// Whether nobody has logged in with this browser yet.
pub fn is_first(app: &App, cookies: &Cookies) -> bool {
    cookies.get(&app.host_only_cookie_name(COOKIE)).is_none()
}

/// What stands for the current visit in a form or a flow.
pub fn mark(app: &App, cookies: Option<&Cookies>) -> String {
    let cookie = cookies.and_then(|cookies| cookies.get(&app.host_only_cookie_name(COOKIE)));
    let hash = Sha256::digest(cookie.as_ref().map_or("", |cookie| cookie.value()));
    hex::encode(hash.split_at(8).0)
}
