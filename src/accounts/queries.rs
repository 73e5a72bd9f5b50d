//! The account columns of `players`.

use crate::{
    clock::Time,
    db::{self, Conn, Tx, fetch_optional},
    player::{Name, PlayerId, Standing},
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

pub async fn by_id(conn: &mut Conn, player: PlayerId) -> db::Result<Option<Account>> {
    fetch_optional!(conn, "SELECT id, password_hash, standing FROM players WHERE id = $1", player)
}

/// Gives `None` when the name is taken.
pub(super) async fn create(
    tx: &mut Tx,
    name: &Name,
    password_hash: Option<&str>,
    now: Time,
) -> db::Result<Option<PlayerId>> {
    // Checked first, since a refused insert would use up an id on PostgreSQL.
    if by_name(tx, name).await?.is_some() {
        return Ok(None);
    }
    let created: Option<(PlayerId,)> = fetch_optional!(
        tx,
        "INSERT INTO players (name, name_key, password_hash, created_at, active_at)
         VALUES ($1, $2, $3, $4, $4) RETURNING id",
        name.as_str(),
        name.key(),
        password_hash,
        now,
    )?;
    Ok(created.map(|(id,)| id))
}
