//! What is worked out from each name and stored: its look-alike key and its search terms.

use crate::{
    db::{
        self, Conn, Db, Scope, Tx,
        bulk::{self, Value},
        execute, fetch_all, fetch_one,
    },
    player::{Name, PlayerId, search_terms},
};

const BATCH: i64 = 2000;

/// Whether someone other than `except` has this name, or one that looks like it.
pub(super) async fn is_taken(
    conn: &mut Conn,
    name: &Name,
    except: Option<PlayerId>,
) -> db::Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM players WHERE name_key = $1 AND id IS DISTINCT FROM $3)
                   OR EXISTS (SELECT 1 FROM players WHERE lookalike_key = $2 AND id IS DISTINCT FROM $3)";
    fetch_one!(conn, sql, name.key(), name.lookalike_key(), except).map(|(taken,)| taken)
}

/// Indexes a name that has just been stored.
pub(super) async fn add(tx: &mut Tx, player: PlayerId, name: &Name) -> db::Result<()> {
    // No constraint keeps look-alike keys unique, so nobody else may take a name meanwhile.
    tx.require_whole_site()?;
    // An earlier version told `O'Brien` from `O’Brien`. Such a name gets today's key if it is free.
    let sql = "UPDATE players SET lookalike_key = $2, name_key = CASE
                   WHEN EXISTS (SELECT 1 FROM players WHERE name_key = $3) THEN name_key ELSE $3 END
               WHERE id = $1";
    execute!(tx, sql, player, name.lookalike_key(), name.key())?;
    let rows = search_terms::terms(name.as_str()).into_iter();
    let rows = rows.map(|(tier, term)| vec![tier.into(), Value::Text(Some(term)), player.0.into()]);
    bulk::write(tx, "INSERT INTO name_terms (tier, term, player_id) VALUES ($1, $2, $3)", rows)
        .await
}

pub(super) async fn remove(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "UPDATE players SET lookalike_key = '' WHERE id = $1", player)?;
    execute!(tx, "DELETE FROM name_terms WHERE player_id = $1", player).map(drop)
}

/// Indexes the names that an earlier version stored, which a migration in SQL cannot do.
pub async fn add_missing(db: &Db) -> db::Result<()> {
    let mut done = 0;
    // Read first, so that a site on a full disk can still start.
    while !missing(&mut db.read().await?).await?.is_empty() {
        done += db.transaction(Scope::WholeSite, add_batch).await?;
        tracing::info!("indexed {done} names for the search");
    }
    Ok(())
}

/// Indexes some of the names that have no index yet, and returns how many.
pub(super) async fn add_batch(tx: &mut Tx) -> db::Result<usize> {
    let players = missing(tx).await?;
    let count = players.len();
    for (player, name) in players {
        add(tx, player, &Name::stored(name)).await?;
    }
    Ok(count)
}

async fn missing(conn: &mut Conn) -> db::Result<Vec<(PlayerId, String)>> {
    let sql = "SELECT id, name FROM players WHERE lookalike_key IS NULL ORDER BY id LIMIT $1";
    fetch_all!(conn, sql, BATCH)
}
