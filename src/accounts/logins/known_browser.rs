//! Recognising a browser that has logged in to an account before.
//!
//! Its cookie holds a random id, and then a mark for each such account, with dots between them.

use sha2::{Digest, Sha256};
use tower_cookies::Cookies;

use crate::{
    clock::DAY,
    db::{self, fetch_one},
    player::PlayerId,
    token::Token,
    web::App,
};

const COOKIE: &str = "device";
/// Enough for a tablet that the classes of a school share.
const MARKS_KEPT: usize = 40;

/// Marks this browser as one that has logged in to the account.
pub async fn remember(app: &App, cookies: &Cookies, player: PlayerId) -> db::Result<()> {
    let (id, earlier) = read(cookies).unwrap_or_else(|| (Token::random(), Vec::new()));
    let new = mark(app, &id, player).await?;
    let others = earlier.iter().filter(|other| **other != new).take(MARKS_KEPT - 1);
    let value = others.fold(format!("{id}.{new}"), |value, other| value + "." + other);
    cookies.add(app.cookie(COOKIE, value, 365 * DAY));
    Ok(())
}

/// The browser's id, if it has logged in to the account.
pub async fn id(app: &App, cookies: &Cookies, player: PlayerId) -> db::Result<Option<String>> {
    let Some((id, marks)) = read(cookies) else { return Ok(None) };
    Ok(marks.contains(&mark(app, &id, player).await?).then(|| id.to_string()))
}

fn read(cookies: &Cookies) -> Option<(Token, Vec<String>)> {
    let cookie = cookies.get(COOKIE)?;
    let mut parts = cookie.value().split('.');
    let id = Token::parse(parts.next()?)?;
    let is_mark = |part: &&str| part.len() == 12 && hex::decode(part).is_ok();
    Some((id, parts.take(MARKS_KEPT).filter(is_mark).map(String::from).collect()))
}

async fn mark(app: &App, id: &Token, player: PlayerId) -> db::Result<String> {
    let sql = "SELECT browser_secret FROM site WHERE id = 1";
    let (secret,): (String,) = fetch_one!(&mut app.db.read().await?, sql)?;
    Ok(hex::encode(Sha256::digest(format!("{id} {player} {secret}")).split_at(6).0))
}
