//! The stored side of password-reset links. A player has one at most, kept as a hash.

use tower_cookies::Cookies;

use super::queries::Account;
use crate::{
    clock::{DAY, Time},
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional},
    player::PlayerId,
    token::Token,
    web::App,
};

/// Holds the hash of the link that this browser has opened.
const OPENED_COOKIE: &str = "reset";

/// A link that could still be used.
#[derive(sqlx::FromRow)]
pub struct OpenLink {
    pub player_id: PlayerId,
    pub player_name: String,
    /// `None` for the operator.
    pub maker_name: Option<String>,
    pub expires_at: Time,
}

#[derive(sqlx::FromRow)]
pub struct Holder {
    #[sqlx(flatten)]
    pub account: Account,
    pub name: String,
}

/// A token that works for a day. It replaces the player's last one. `admin` is `None` for the operator.
pub async fn issue(tx: &mut Tx, admin: Option<PlayerId>, player: PlayerId) -> db::Result<Token> {
    let (token, expires_at) = (Token::random(), tx.now().plus(DAY));
    execute!(
        tx,
        "INSERT INTO password_resets (player_id, token_hash, expires_at, made_by) VALUES ($1, $2, $3, $4)
         ON CONFLICT (player_id) DO UPDATE SET token_hash = $2, expires_at = $3, made_by = $4",
        player,
        token.hash(),
        expires_at,
        admin,
    )?;
    Ok(token)
}

pub async fn holder(conn: &mut Conn, token: &str, now: Time) -> db::Result<Option<Holder>> {
    fetch_optional!(
        conn,
        "SELECT p.id, p.password_hash, p.status, p.name
         FROM password_resets r JOIN players p ON p.id = r.player_id
         WHERE r.token_hash = $1 AND r.expires_at > $2",
        Token::parse(token).map(|token| token.hash()),
        now,
    )
}

pub async fn open(conn: &mut Conn, now: Time) -> db::Result<Vec<OpenLink>> {
    let sql = "SELECT r.player_id, p.name AS player_name, maker.name AS maker_name, r.expires_at
               FROM password_resets r JOIN players p ON p.id = r.player_id
               LEFT JOIN players maker ON maker.id = r.made_by
               WHERE r.expires_at > $1 ORDER BY r.expires_at, r.player_id";
    fetch_all!(conn, sql, now)
}

/// A link that was opened but not used stays in the browser's history, so its player's logout ends it.
pub fn note_opened(app: &App, cookies: &Cookies, token: &str) {
    if let Some(token) = Token::parse(token) {
        cookies.add(app.cookie(OPENED_COOKIE, hex::encode(token.hash()), DAY));
    }
}

pub(super) async fn remove_opened(
    tx: &mut Tx,
    player: PlayerId,
    cookies: &Cookies,
) -> db::Result<()> {
    let hash = cookies.get(OPENED_COOKIE).and_then(|cookie| hex::decode(cookie.value()).ok());
    execute!(
        tx,
        "DELETE FROM password_resets WHERE player_id = $1 AND token_hash = $2",
        player,
        hash
    )
    .map(drop)
}

/// Returns whether the player had a link.
pub async fn remove_of(tx: &mut Tx, player: PlayerId) -> db::Result<bool> {
    Ok(execute!(tx, "DELETE FROM password_resets WHERE player_id = $1", player)? == 1)
}

pub(super) async fn remove_made_by(tx: &mut Tx, admin: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM password_resets WHERE made_by = $1", admin).map(drop)
}

pub(super) async fn remove_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM password_resets").map(drop)
}
