//! Places within a long tie on the all-time board, where every idle player stands at 0.
//!
//! `tie_counts` has the number of players with each score in each block of ids. A query adds up
//! whole blocks, and walks fewer players than one block can hold.

use super::board::BoardRow;
use crate::{
    db::{self, Conn, fetch_all, fetch_one},
    player::Player,
};

/// How many ids a block spans. The triggers and the audit repeat this number.
pub const BLOCK: i64 = 512;

/// How many players have the same score as this one, and a lower id.
pub async fn count_before(conn: &mut Conn, player: &Player) -> db::Result<i64> {
    let block = player.id.0 / BLOCK;
    let (count,) = fetch_one!(
        conn,
        "SELECT (SELECT CAST(coalesce(sum(players), 0) AS BIGINT) FROM tie_counts
                 WHERE score = $1 AND block < $2)
              + (SELECT count(*) FROM scores
                 WHERE ranked AND score = $1 AND player_id >= $3 AND player_id < $4)",
        player.score,
        block,
        block * BLOCK,
        player.id,
    )?;
    Ok(count)
}

/// The players with this score, after the first `skip` of them.
pub async fn entries(
    conn: &mut Conn,
    score: i64,
    limit: i64,
    skip: i64,
) -> db::Result<Vec<BoardRow>> {
    let (block, left_to_skip) = skip_blocks(conn, score, skip).await?;
    fetch_all!(
        conn,
        "SELECT p.id, p.name, p.avatar, page.score, FALSE AS provisional FROM (
             SELECT player_id, score FROM scores WHERE ranked AND score = $1 AND player_id >= $2
             ORDER BY player_id LIMIT $3 OFFSET $4) AS page
         JOIN players p ON p.id = page.player_id ORDER BY page.player_id",
        score,
        block * BLOCK,
        limit,
        left_to_skip,
    )
}

/// A block to start from, and how many players are still to be skipped from its start.
async fn skip_blocks(conn: &mut Conn, score: i64, skip: i64) -> db::Result<(i64, i64)> {
    // A block holds `BLOCK` players at most, so each step passes as many blocks as must lie before
    // the page. Where most players are tied, one or two steps leave less than a block to skip.
    fetch_one!(
        conn,
        "WITH RECURSIVE steps (block, to_skip) AS (
             SELECT CAST(0 AS BIGINT), CAST($2 AS BIGINT)
             UNION ALL
             SELECT block + to_skip / $3, to_skip - (
                 SELECT CAST(coalesce(sum(t.players), 0) AS BIGINT) FROM tie_counts t
                 WHERE t.score = $1 AND t.block >= steps.block AND t.block < steps.block + to_skip / $3)
             FROM steps
             WHERE to_skip >= $3 AND block <= (SELECT max(t.block) FROM tie_counts t WHERE t.score = $1))
         SELECT max(block), min(to_skip) FROM steps",
        score,
        skip,
        BLOCK,
    )
}
