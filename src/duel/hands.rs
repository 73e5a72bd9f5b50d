//! Each player's unplayed hand, stored as the seed that deals it.

use crate::{
    db::{self, Conn, Tx, execute, fetch_optional},
    feature::Restore,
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

/// A hand that has been played since a backup has revealed its seed.
pub async fn discard_revealed(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    if !restore.options.exact {
        return execute!(tx, "DELETE FROM hands").map(drop);
    }
    let mut after = PlayerId(0);
    let sql = "SELECT player_id, seed FROM hands WHERE player_id > $1 ORDER BY player_id LIMIT 1";
    while let Some((player, seed)) = fetch_optional!(tx, sql, after)? {
        let later = restore.ask_later(async |later| find(later, player).await).await;
        let is_unplayed = |later: Seed| later.bytes() == Seed::bytes(&seed);
        if later.is_some_and(|later| !later.is_some_and(is_unplayed)) {
            remove_of(tx, player).await?;
        }
        after = player;
    }
    Ok(())
}
