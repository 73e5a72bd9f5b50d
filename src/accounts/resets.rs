//! The stored side of password-reset links. A player has one at most, kept as a hash.

use super::queries::Account;
use crate::{
    clock::{DAY, Time},
    db::{self, Conn, Tx, execute, fetch_optional},
    player::PlayerId,
    token::Token,
};

#[derive(sqlx::FromRow)]
pub struct Holder {
    #[sqlx(flatten)]
    pub account: Account,
    pub name: String,
}

/// A token that works for a day. It replaces the player's last one.
pub async fn issue(tx: &mut Tx, player: PlayerId) -> db::Result<Token> {
    let (token, expires_at) = (Token::random(), tx.now().plus(DAY));
    execute!(
        tx,
        "INSERT INTO password_resets (player_id, token_hash, expires_at) VALUES ($1, $2, $3)
         ON CONFLICT (player_id) DO UPDATE SET token_hash = $2, expires_at = $3",
        player,
        token.hash(),
        expires_at,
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

pub(super) async fn remove_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM password_resets WHERE player_id = $1", player).map(drop)
}

pub(super) async fn remove_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM password_resets").map(drop)
}
