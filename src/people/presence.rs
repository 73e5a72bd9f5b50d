//! The table `presence`: when each player last had a page of the site in view.
//!
//! A page load or a waiting poll only notes its player in memory, so it costs no write. Each node
//! stores its notes together, once every [`STORE_PERIOD`].

use std::time::Duration;

use crate::{
    clock::Time,
    db::{self, Conn, Scope, Tx, execute, fetch_all, fetch_optional},
    player::PlayerId,
    web::App,
};

/// A player counts as here for this many seconds after `seen_at`. That covers a poll's longest
/// wait and one [`STORE_PERIOD`], with room for a slow connection.
pub const HERE_FOR: i64 = 45;
/// The table learns of a player's arrival at most this much later.
pub const STORE_PERIOD: Duration = Duration::from_secs(5);

#[derive(Default, sqlx::FromRow)]
pub struct Presence {
    pub seen_at: Option<Time>,
    pub hidden: bool,
}

pub async fn of(conn: &mut Conn, player: PlayerId) -> db::Result<Presence> {
    let sql = "SELECT seen_at, hidden FROM presence WHERE player_id = $1";
    fetch_optional!(conn, sql, player).map(Option::unwrap_or_default)
}

pub(super) async fn hidden_players(conn: &mut Conn) -> db::Result<Vec<PlayerId>> {
    let sql = "SELECT player_id FROM presence WHERE hidden";
    Ok(fetch_all!(conn, sql)?.into_iter().map(|(player,)| player).collect())
}

/// `seen_at` is kept either way, so that a hidden player gets no alerts while on the site.
pub async fn set_hidden(tx: &mut Tx, player: PlayerId, hidden: bool) -> db::Result<()> {
    let sql = "INSERT INTO presence (player_id, seen_at, hidden)
               SELECT id, $2, $3 FROM players WHERE id = $1 AND status <> 'DELETED'
               ON CONFLICT (player_id) DO UPDATE SET hidden = excluded.hidden";
    let now = tx.now();
    execute!(tx, sql, player, now, hidden).map(drop)
}

/// Stores this node's notes. A failed batch is dropped, since whoever stays is noted again.
pub async fn store(app: &App) {
    // Batches take turns, so a caller knows on return that every earlier note has been stored.
    let _turn = app.seen_players.storing.lock().await;
    let seen = app.seen_players.take();
    if seen.is_empty() {
        return;
    }
    // Every node locks these rows in the order of their ids, so two batches cannot deadlock.
    // The join leaves out a player who was deleted after being noted.
    let sql = "INSERT INTO presence (player_id, seen_at)
               SELECT p.id, CAST(value ->> 1 AS BIGINT) FROM json_each(json(CAST($1 AS TEXT))) AS noted
               JOIN players p ON p.id = CAST(value ->> 0 AS BIGINT)
               WHERE p.status <> 'DELETED' ORDER BY p.id
               ON CONFLICT (player_id) DO UPDATE SET seen_at = excluded.seen_at";
    let rows: Vec<_> = seen.into_iter().map(|(player, time)| (player, time.0)).collect();
    let work = async |tx: &mut Tx| db::execute_for_rows(tx, sql, &rows).await;
    if let Err(error) = app.db.transaction(Scope::NO_PLAYER, work).await {
        tracing::warn!(%error, "cannot store who is here");
    }
}

pub(super) async fn remove(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM presence WHERE player_id = $1", player).map(drop)
}
