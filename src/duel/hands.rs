//! Each player's unplayed hand, stored as the seed that deals it.

use crate::{
    db::{self, Conn, Tx, execute, fetch_optional},
    player::PlayerId,
    seed::Seed,
};

/// A player has none before their first visit to the attack page.
pub async fn find(conn: &mut Conn, player: PlayerId) -> db::Result<Option<Seed>> {
    let found = fetch_optional!(conn, "SELECT seed FROM hands WHERE player_id = $1", player)?;
    Ok(found.map(|(seed,)| seed))
}

/// Deals a player's first hand, unless another tab just has. A suspended player gets none.
pub async fn deal_first(tx: &mut Tx, player: PlayerId) -> db::Result<Option<Seed>> {
    let seed = Seed::random(&mut rand::rng());
    let sql = "INSERT INTO hands (player_id, seed)
               SELECT id, $2 FROM players WHERE id = $1 AND status = 'ACTIVE' ON CONFLICT DO NOTHING";
    execute!(tx, sql, player, seed)?;
    find(tx, player).await
}

/// Deals the next hand in place of this one. Returns whether this one was still there to play.
pub async fn spend(tx: &mut Tx, player: PlayerId, seed: &Seed) -> db::Result<bool> {
    let next = Seed::random(&mut rand::rng());
    let sql = "UPDATE hands SET seed = $3 WHERE player_id = $1 AND seed = $2
               AND EXISTS (SELECT 1 FROM players WHERE id = $1 AND status = 'ACTIVE')";
    Ok(execute!(tx, sql, player, seed, next)? == 1)
}

pub async fn remove_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM hands WHERE player_id = $1", player).map(drop)
}

pub async fn remove_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM hands").map(drop)
}
