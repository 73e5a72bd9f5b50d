//! What is worked out from each name and stored: its look-alike key and its search terms.

use crate::{
    db::{self, Conn, Tx, execute, fetch_all, fetch_one},
    player::{Name, PlayerId, search_terms},
    token::Token,
};

/// Guests can share a name, so the stored key of a guest goes on with this and a random text.
const GUEST_MARK: char = '\u{1}';

pub(super) fn key_of_guest(name: &Name) -> String {
    format!("{}{GUEST_MARK}{}", name.key(), Token::random())
}

/// The guests who have this name, or one that looks like it.
pub async fn guests_named(conn: &mut Conn, name: &Name) -> db::Result<Vec<PlayerId>> {
    let sql = "SELECT id FROM players WHERE name_key > $1 AND name_key < $2
               UNION SELECT id FROM players WHERE lookalike_key = $3 AND coalesce(guest_until, 0) > 0";
    let from = format!("{}{GUEST_MARK}", name.key());
    let to = format!("{from}{}", char::MAX);
    let rows: Vec<(PlayerId,)> = fetch_all!(conn, sql, &from, &to, name.lookalike_key())?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}

/// Whether a member other than `except` has this name, or one that looks like it.
pub async fn is_taken(conn: &mut Conn, name: &Name, except: Option<PlayerId>) -> db::Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM players WHERE name_key = $1 AND id IS DISTINCT FROM $3)
                   OR EXISTS (SELECT 1 FROM players WHERE lookalike_key = $2 AND id IS DISTINCT FROM $3
                                                        AND guest_until IS NULL)";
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
