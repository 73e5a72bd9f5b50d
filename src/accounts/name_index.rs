//! What is worked out from each name and stored: its look-alike key and its search terms.

use crate::{
    db::{self, Conn, Tx, execute, fetch_one},
    player::{Name, PlayerId, search_terms},
};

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
    let sql = "UPDATE players SET lookalike_key = $2 WHERE id = $1";
    execute!(tx, sql, player, name.lookalike_key())?;
    let sql = "INSERT INTO name_terms (player_id, tier, term)
               SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), value ->> 2
               FROM json_each(json(CAST($1 AS TEXT)))";
    let terms = search_terms::terms(name.as_str()).into_iter();
    let rows: Vec<_> = terms.map(|(tier, term)| (player, tier, term)).collect();
    db::execute_for_rows(tx, sql, &rows).await
}

pub(super) async fn remove(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "UPDATE players SET lookalike_key = '' WHERE id = $1", player)?;
    execute!(tx, "DELETE FROM name_terms WHERE player_id = $1", player).map(drop)
}
