//! The table `blocks`. A block hides two players from each other.

use crate::{
    accounts::queries::member,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one},
    feature::Restore,
    player::{Player, PlayerId},
};

pub async fn exists(conn: &mut Conn, blocker: PlayerId, blocked: PlayerId) -> db::Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = $1 AND blocked_id = $2)";
    fetch_one!(conn, sql, blocker, blocked).map(|(exists,)| exists)
}

/// Whom the player has blocked.
pub async fn list(conn: &mut Conn, blocker: PlayerId) -> db::Result<Vec<Player>> {
    fetch_all!(
        conn,
        "SELECT p.id, p.name, p.avatar, s.score FROM blocks b
         JOIN players p ON p.id = b.blocked_id JOIN scores s ON s.player_id = p.id
         WHERE b.blocker_id = $1 ORDER BY b.blocked_id",
        blocker,
    )
}

/// Returns whether the block is new. Does nothing if there is no such player.
pub async fn add(tx: &mut Tx, blocker: PlayerId, blocked: PlayerId) -> db::Result<bool> {
    let sql = "INSERT INTO blocks (blocker_id, blocked_id) SELECT $1, id FROM players
               WHERE id = $2 AND status <> 'DELETED' ON CONFLICT DO NOTHING";
    Ok(execute!(tx, sql, blocker, blocked)? == 1)
}

pub async fn remove(tx: &mut Tx, blocker: PlayerId, blocked: PlayerId) -> db::Result<()> {
    let sql = "DELETE FROM blocks WHERE blocker_id = $1 AND blocked_id = $2";
    execute!(tx, sql, blocker, blocked).map(drop)
}

/// Adds the blocks that were made since a backup.
pub(super) async fn carry_over(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    let sql = "SELECT blocker_id, blocked_id FROM blocks";
    let later: Option<Vec<(PlayerId, PlayerId)>> =
        restore.ask_later(async |later| fetch_all!(later, sql)).await;
    for (blocker, blocked) in later.unwrap_or_default() {
        if member(tx, blocker).await?.is_some() && add(tx, blocker, blocked).await? {
            restore.count("Newer blocks kept", 1);
        }
    }
    Ok(())
}

pub async fn remove_all_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM blocks WHERE blocker_id = $1 OR blocked_id = $1", player).map(drop)
}
