//! Which provider accounts belong to which players. Nothing is ever matched by name or e-mail.

use serde::{Deserialize, Serialize};

use crate::{
    accounts::queries::Account,
    config::Provider,
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional},
    player::PlayerId,
};

#[derive(Serialize, Deserialize, sqlx::FromRow)]
pub struct Identity {
    pub provider: Provider,
    /// The provider's id for the person.
    #[serde(rename = "id")]
    pub subject: String,
}

pub async fn of(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<Identity>> {
    fetch_all!(
        conn,
        "SELECT provider, subject FROM identities WHERE player_id = $1 ORDER BY provider",
        player
    )
}

pub async fn remove(tx: &mut Tx, identity: &Identity) -> db::Result<()> {
    let sql = "DELETE FROM identities WHERE provider = $1 AND subject = $2";
    execute!(tx, sql, identity.provider, &identity.subject).map(drop)
}

pub async fn remove_all_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM identities WHERE player_id = $1", player).map(drop)
}

pub(super) async fn owner(conn: &mut Conn, identity: &Identity) -> db::Result<Option<Account>> {
    fetch_optional!(
        conn,
        "SELECT p.id, p.password_hash, p.status FROM identities i JOIN players p ON p.id = i.player_id
         WHERE i.provider = $1 AND i.subject = $2",
        identity.provider,
        &identity.subject,
    )
}

/// Does nothing if the identity has an owner, or the player has another from that provider.
pub(super) async fn add(tx: &mut Tx, player: PlayerId, identity: &Identity) -> db::Result<()> {
    execute!(
        tx,
        "INSERT INTO identities (provider, subject, player_id)
         SELECT $1, $2, id FROM players WHERE id = $3 AND status = 'ACTIVE' ON CONFLICT DO NOTHING",
        identity.provider,
        &identity.subject,
        player,
    )
    .map(drop)
}
