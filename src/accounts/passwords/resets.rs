//! The stored side of password-reset links. A player has one at most, kept as a hash.

use tower_cookies::Cookies;

use crate::{
    accounts::queries::Account,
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
    /// `None` for the operator.
    pub made_by: Option<PlayerId>,
}

/// A token that works for a day. It replaces the player's last one. `admin` is `None` for the operator.
/// The token is worked out from `secret`, so that [`issued_from`] can find it again.
pub async fn issue(
    tx: &mut Tx,
    admin: Option<PlayerId>,
    player: PlayerId,
    secret: &str,
) -> db::Result<Token> {
    let expires_at = tx.now().plus(DAY);
    let token = token_from(secret, player, expires_at);
    let sql = "INSERT INTO password_resets (player_id, token_hash, expires_at, made_by) VALUES ($1, $2, $3, $4)
               ON CONFLICT (player_id) DO UPDATE SET token_hash = $2, expires_at = $3, made_by = $4";
    execute!(tx, sql, player, token.hash(), expires_at, admin)?;
    Ok(token)
}

/// The token of the player's open link, if it was made from this secret.
pub async fn issued_from(tx: &mut Tx, player: PlayerId, secret: &str) -> db::Result<Option<Token>> {
    let now = tx.now();
    let sql = "SELECT token_hash, expires_at FROM password_resets WHERE player_id = $1 AND expires_at > $2";
    let stored: Option<(Vec<u8>, Time)> = fetch_optional!(tx, sql, player, now)?;
    Ok(stored.and_then(|(hash, expires_at)| {
        Some(token_from(secret, player, expires_at)).filter(|token| token.hash() == hash)
    }))
}

/// The time is part of it, so that a link which has been used or revoked is not made again.
fn token_from(secret: &str, player: PlayerId, expires_at: Time) -> Token {
    Token::derived_from(&format!("reset {secret} {player} {}", expires_at.0))
}

pub async fn holder(conn: &mut Conn, token: &str, now: Time) -> db::Result<Option<Holder>> {
    fetch_optional!(
        conn,
        "SELECT p.id, p.password_hash, p.status, p.name, r.made_by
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

pub async fn remove_opened(tx: &mut Tx, player: PlayerId, cookies: &Cookies) -> db::Result<()> {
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

pub async fn remove_made_by(tx: &mut Tx, admin: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM password_resets WHERE made_by = $1", admin).map(drop)
}

pub async fn remove_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM password_resets").map(drop)
}
