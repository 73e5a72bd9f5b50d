//! Invitation links, each good for a number of sign-ups until it expires.

use crate::{
    clock::{DAY, Time},
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional, write_returning_one},
    player::PlayerId,
    token::Token,
};

#[derive(sqlx::FromRow)]
pub struct Invitation {
    pub id: i64,
    pub token: Token,
    pub uses: i64,
    pub max_uses: i64,
    pub expires_at: Time,
    revoked: bool,
}

/// Why an invitation no longer works.
#[derive(Clone, Copy)]
pub enum Ending {
    UsedUp,
    Revoked,
    Expired,
}

impl Invitation {
    /// `None` while it can be used.
    pub fn ending(&self, now: Time) -> Option<Ending> {
        if self.uses == self.max_uses {
            Some(Ending::UsedUp)
        } else if self.revoked {
            Some(Ending::Revoked)
        } else {
            (self.expires_at <= now).then_some(Ending::Expired)
        }
    }
}

/// Gives the new invitation's id.
pub async fn create(tx: &mut Tx, admin: PlayerId, days: i64, max_uses: i64) -> db::Result<i64> {
    let now = tx.now();
    let sql = "INSERT INTO invitations (token, max_uses, created_at, expires_at, made_by)
               VALUES ($1, $2, $3, $4, $5) RETURNING id";
    write_returning_one!(tx, sql, Token::random(), max_uses, now, now.plus(days * DAY), admin)
        .map(|(id,)| id)
}

/// Returns whether the invitation was still valid.
pub async fn revoke(tx: &mut Tx, id: i64) -> db::Result<bool> {
    let now = tx.now();
    let sql = "UPDATE invitations SET revoked = TRUE, expires_at = $2
               WHERE id = $1 AND expires_at > $2 AND NOT revoked";
    Ok(execute!(tx, sql, id, now)? == 1)
}

pub(super) async fn revoke_made_by(tx: &mut Tx, admin: PlayerId) -> db::Result<()> {
    let now = tx.now();
    let sql = "UPDATE invitations SET revoked = TRUE, expires_at = $2 WHERE expires_at > $2 AND made_by = $1";
    execute!(tx, sql, admin, now).map(drop)
}

pub(super) async fn remove_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM invitations").map(drop)
}

/// The invitations whose time is not up, or ended in the last 30 days, newest first.
pub async fn recent(conn: &mut Conn, now: Time) -> db::Result<Vec<Invitation>> {
    let sql = "SELECT id, token, uses, max_uses, expires_at, revoked FROM invitations
               WHERE expires_at > $1 ORDER BY created_at DESC, id DESC";
    fetch_all!(conn, sql, now.plus(-30 * DAY))
}

pub(super) async fn find(conn: &mut Conn, token: &Token) -> db::Result<Option<Invitation>> {
    let sql =
        "SELECT id, token, uses, max_uses, expires_at, revoked FROM invitations WHERE token = $1";
    fetch_optional!(conn, sql, token)
}

pub(super) async fn count_use(tx: &mut Tx, token: &Token) -> db::Result<()> {
    execute!(tx, "UPDATE invitations SET uses = uses + 1 WHERE token = $1", token).map(drop)
}
