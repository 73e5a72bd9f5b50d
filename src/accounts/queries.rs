//! The account columns of `players`.

use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_one, fetch_optional},
    player::{Name, PlayerId, Standing},
    web::logins,
};

#[derive(sqlx::FromRow)]
pub struct Account {
    pub id: PlayerId,
    pub password_hash: Option<String>,
    pub standing: Standing,
}

pub async fn by_name(conn: &mut Conn, name: &Name) -> db::Result<Option<Account>> {
    fetch_optional!(
        conn,
        "SELECT id, password_hash, standing FROM players WHERE name_key = $1",
        name.key()
    )
}

pub async fn password_hash(conn: &mut Conn, player: PlayerId) -> db::Result<Option<String>> {
    fetch_one!(conn, "SELECT password_hash FROM players WHERE id = $1", player).map(|(hash,)| hash)
}

/// Gives `None` when the name is taken.
pub(super) async fn create(
    tx: &mut Tx,
    name: &Name,
    password_hash: Option<&str>,
    now: Time,
) -> db::Result<Option<Account>> {
    // Checked first, since a refused insert would use up an id on PostgreSQL.
    if by_name(tx, name).await?.is_some() {
        return Ok(None);
    }
    fetch_optional!(
        tx,
        "INSERT INTO players (name, name_key, password_hash, created_at, active_at)
         VALUES ($1, $2, $3, $4, $4) RETURNING id, password_hash, standing",
        name.as_str(),
        name.key(),
        password_hash,
        now,
    )
}

/// Whatever the old password opened is closed with it.
pub async fn set_password(tx: &mut Tx, player: PlayerId, hash: &str) -> db::Result<()> {
    let sql = "UPDATE players SET password_hash = $2 WHERE id = $1 AND standing <> 'DELETED'";
    execute!(tx, sql, player, hash)?;
    revoke_access(tx, player).await
}

/// Leaves the row with its id and totals, and nothing that names or admits a person.
pub async fn erase(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(
        tx,
        "UPDATE players SET standing = 'DELETED', name = NULL, name_key = NULL, password_hash = NULL,
                            is_admin = FALSE, created_at = 0, active_at = 0
         WHERE id = $1",
        player,
    )?;
    revoke_access(tx, player).await
}

/// Ends the player's logins, and voids any reset link.
pub async fn revoke_access(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM password_resets WHERE player_id = $1", player)?;
    logins::end_all(tx, player).await
}
