//! The table `bluff_bots_beaten`, which saves a profile from reading every practice match.

use super::engine::Level;
use crate::{
    db::{self, Conn, Tx, execute, fetch_all},
    player::PlayerId,
};

pub async fn by(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<Level>> {
    let sql = "SELECT level FROM bluff_bots_beaten WHERE player_id = $1 ORDER BY level";
    Ok(fetch_all!(conn, sql, player)?.into_iter().map(|(level,)| level).collect())
}

pub(super) async fn add(tx: &mut Tx, player: PlayerId, level: Level) -> db::Result<()> {
    execute!(
        tx,
        "INSERT INTO bluff_bots_beaten VALUES ($1, $2) ON CONFLICT DO NOTHING",
        player,
        level
    )
    .map(drop)
}

pub(super) async fn remove_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM bluff_bots_beaten WHERE player_id = $1", player).map(drop)
}
