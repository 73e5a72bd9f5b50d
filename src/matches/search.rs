//! Finding an opponent by name. Each query reads a range of an index, so no character is a
//! wildcard, and the number of players makes no difference.

use crate::{
    db::{self, Conn, fetch_all},
    player::{self, Player, PlayerId, search_terms},
};

const RESULTS: i64 = 10;

/// The players whom `me` could challenge: first those whose names start with what was typed,
/// and then the others that match it.
pub async fn opponents(conn: &mut Conn, me: PlayerId, typed: &str) -> db::Result<Vec<Player>> {
    let mut found = by_prefix(conn, me, typed, RESULTS).await?;
    for tier in search_terms::TIERS {
        if found.len() >= RESULTS as usize {
            break;
        }
        // A name has two terms that start where it does, and can match in more places inside.
        let terms_per_name = if tier == search_terms::START_OF_NAME { 2 } else { 4 };
        for player in by_term(conn, me, typed, tier, terms_per_name * RESULTS).await? {
            if found.iter().all(|known| known.id != player.id) {
                found.push(player);
            }
        }
    }
    found.truncate(RESULTS as usize);
    Ok(found)
}

async fn by_prefix(
    conn: &mut Conn,
    me: PlayerId,
    typed: &str,
    limit: i64,
) -> db::Result<Vec<Player>> {
    let (from, to) = player::prefix_range(typed);
    let sql = "SELECT p.id, p.name, p.avatar, s.score FROM players p JOIN scores s ON s.player_id = p.id
               WHERE p.name_key >= $2 AND p.name_key < $3 AND p.id <> $1 AND p.status = 'ACTIVE' AND p.guest_until IS NULL
                 AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = $1 AND blocked_id = p.id)
                 AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = p.id AND blocked_id = $1)
               ORDER BY p.name_key LIMIT $4";
    fetch_all!(conn, sql, me, from, to, limit)
}

async fn by_term(
    conn: &mut Conn,
    me: PlayerId,
    typed: &str,
    tier: i64,
    limit: i64,
) -> db::Result<Vec<Player>> {
    let (from, to) = search_terms::range(typed);
    let sql = "SELECT p.id, p.name, p.avatar, s.score FROM name_terms t
               JOIN players p ON p.id = t.player_id JOIN scores s ON s.player_id = p.id
               WHERE t.tier = $5 AND t.term >= $2 AND t.term < $3 AND p.id <> $1 AND p.status = 'ACTIVE' AND p.guest_until IS NULL
                 AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = $1 AND blocked_id = p.id)
                 AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = p.id AND blocked_id = $1)
               ORDER BY t.term, t.player_id LIMIT $4";
    fetch_all!(conn, sql, me, from, to, limit, tier)
}
