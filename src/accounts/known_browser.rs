//! Recognising a browser that has logged in to an account before.
//!
//! Its cookie holds a random id, and then a mark for each such account, with dots between them.

use sha2::{Digest, Sha256};
use tower_cookies::Cookies;

use crate::{clock::DAY, token::Token, web::App};

const COOKIE: &str = "device";
/// Enough for a tablet that the classes of a school share.
const MARKS_KEPT: usize = 40;

/// Marks this browser as one that has known the password with this hash.
pub fn remember(app: &App, cookies: &Cookies, stored_hash: &str) {
    let (id, earlier) = read(cookies).unwrap_or_else(|| (Token::random(), Vec::new()));
    let new = mark(&id, stored_hash);
    let others = earlier.iter().filter(|other| **other != new).take(MARKS_KEPT - 1);
    let value = others.fold(format!("{id}.{new}"), |value, other| value + "." + other);
    cookies.add(app.cookie(COOKIE, value, 365 * DAY));
}

/// The browser's id, if it has known the password with this hash.
pub fn id(cookies: &Cookies, stored_hash: &str) -> Option<String> {
    let (id, marks) = read(cookies)?;
    marks.contains(&mark(&id, stored_hash)).then(|| id.to_string())
}

fn read(cookies: &Cookies) -> Option<(Token, Vec<String>)> {
    let cookie = cookies.get(COOKIE)?;
    let mut parts = cookie.value().split('.');
    let id = Token::parse(parts.next()?)?;
    let is_mark = |part: &&str| part.len() == 12 && hex::decode(part).is_ok();
    Some((id, parts.take(MARKS_KEPT).filter(is_mark).map(String::from).collect()))
}

/// The stored hash has a secret salt, so the mark can be neither forged nor used to test guesses.
fn mark(id: &Token, stored_hash: &str) -> String {
    hex::encode(Sha256::digest(format!("{id} {stored_hash}")).split_at(6).0)
}
