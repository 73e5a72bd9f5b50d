//! Finding a player by id or name. Each query reads a range of an index, so no character is a
//! wildcard, and the number of players makes no difference.

use crate::{
    db::{self, Conn, fetch_all, fetch_optional},
    player::{self, Player, PlayerId, search_terms},
};

const RESULTS: i64 = 10;

/// The other player, if `me` may see and challenge them.
pub async fn by_id(conn: &mut Conn, me: PlayerId, other: PlayerId) -> db::Result<Option<Player>> {
    let sql =
        "SELECT id, name, avatar, score FROM visible_players WHERE viewer_id = $1 AND id = $2";
    fetch_optional!(conn, sql, me, other)
}

/// The players whom `me` may see: first those whose names start with what was typed,
/// and then the others that match it.
pub async fn by_name(conn: &mut Conn, me: PlayerId, typed: &str) -> db::Result<Vec<Player>> {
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
    let sql = "SELECT id, name, avatar, score FROM visible_players
               WHERE viewer_id = $1 AND name_key >= $2 AND name_key < $3 ORDER BY name_key LIMIT $4";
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
    let sql = "SELECT p.id, p.name, p.avatar, p.score FROM name_terms t JOIN visible_players p ON p.id = t.player_id
               WHERE p.viewer_id = $1 AND t.tier = $5 AND t.term >= $2 AND t.term < $3
               ORDER BY t.term, t.player_id LIMIT $4";
    fetch_all!(conn, sql, me, from, to, limit, tier)
}
