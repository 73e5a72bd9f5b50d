//! Reading a board: its size, a player's rank, the rows of any page, and its podium.
//!
//! `score_counts` says how many players have each score. Scores are small integers, so it stays
//! small, and it gives a rank or the start of any page without counting players.

use crate::{
    boards::{Board, BoardId},
    db::{self, Conn, fetch_all, fetch_one, fetch_optional},
    player::{Player, PlayerId},
};

/// The lowest rank that stands on a podium.
pub const PODIUM_RANKS: i64 = 3;
/// If even more tie, the others are only on the board's pages.
const MOST_ON_PODIUM: i64 = 100;

#[derive(Clone, sqlx::FromRow)]
pub struct BoardRow {
    #[sqlx(default)]
    pub rank: i64,
    #[sqlx(flatten)]
    pub player: Player,
    /// Whether this is a rating that rests on few matches.
    pub provisional: bool,
    /// Whether the player has played enough to stand on the podium.
    pub(super) played: bool,
    /// What the board is ordered by. It is the score, or less for a provisional rating.
    sort_key: i64,
}

/// The board's id and its number of players. A board has no row before its first result.
pub(super) async fn find(conn: &mut Conn, board: Board) -> db::Result<Option<(BoardId, i64)>> {
    let sql = "SELECT id, (SELECT CAST(coalesce(sum(players), 0) AS BIGINT) FROM score_counts WHERE board_id = id)
               FROM boards WHERE game = $1 AND season_id IS NOT DISTINCT FROM $2 AND week IS NOT DISTINCT FROM $3";
    fetch_optional!(conn, sql, board.game, board.season, board.week)
}

pub async fn count(conn: &mut Conn, board: Board) -> db::Result<i64> {
    Ok(find(conn, board).await?.map_or(0, |(_, players)| players))
}

pub async fn all(conn: &mut Conn, board: Board) -> db::Result<Vec<BoardRow>> {
    let Some((id, _)) = find(conn, board).await? else { return Ok(Vec::new()) };
    page(conn, id, i64::MAX, 0).await
}

/// A suspended player has none.
pub async fn rank_of(conn: &mut Conn, board: Board, player: PlayerId) -> db::Result<Option<i64>> {
    let Some((id, _)) = find(conn, board).await? else { return Ok(None) };
    Ok(of_player(conn, id, player).await?.map(|row| row.rank))
}

pub(super) async fn of_player(
    conn: &mut Conn,
    board: BoardId,
    player: PlayerId,
) -> db::Result<Option<BoardRow>> {
    let sql = "SELECT p.id, p.name, p.avatar, e.score + e.lowered_by AS score, e.score AS sort_key, e.provisional, e.played,
                      (SELECT CAST(coalesce(sum(c.players), 0) + 1 AS BIGINT) FROM score_counts c
                       WHERE c.board_id = $1 AND c.score > e.score) AS rank
               FROM board_entries e JOIN players p ON p.id = e.player_id
               WHERE e.board_id = $1 AND e.player_id = $2 AND e.ranked";
    fetch_optional!(conn, sql, board, player)
}

/// How many rows are listed before this one. Players who tie are listed by id.
pub(super) async fn count_before(
    conn: &mut Conn,
    board: BoardId,
    row: &BoardRow,
) -> db::Result<i64> {
    let sql = "SELECT count(*) FROM board_entries
               WHERE board_id = $1 AND ranked = TRUE AND score = $2 AND player_id < $3";
    let (tied,): (i64,) = fetch_one!(conn, sql, board, row.sort_key, row.player.id)?;
    Ok(row.rank - 1 + tied)
}

/// `limit` rows, after skipping `offset`.
pub(super) async fn page(
    conn: &mut Conn,
    board: BoardId,
    limit: i64,
    offset: i64,
) -> db::Result<Vec<BoardRow>> {
    let (top_score, above) = start_of_page(conn, board, offset).await?;
    // The inner query skips players in the index alone, without reading their rows.
    let mut rows: Vec<BoardRow> = fetch_all!(
        conn,
        "SELECT p.id, p.name, p.avatar, e.score + e.lowered_by AS score, e.score AS sort_key, e.provisional, e.played FROM (
             SELECT player_id FROM board_entries WHERE board_id = $1 AND ranked = TRUE AND score <= $2
             ORDER BY score DESC, player_id LIMIT $3 OFFSET $4) AS page
         JOIN board_entries e ON e.player_id = page.player_id AND e.board_id = $1
         JOIN players p ON p.id = page.player_id ORDER BY e.score DESC, p.id",
        board,
        top_score,
        limit,
        offset - above,
    )?;
    give_ranks(&mut rows, offset, (above + 1, top_score));
    Ok(rows)
}

/// Ranks the rows of a whole board, which come with the highest score first.
pub fn ranked(mut rows: Vec<BoardRow>) -> Vec<BoardRow> {
    give_ranks(&mut rows, 0, (1, i64::MAX));
    rows
}

/// Equal scores share a rank, and the next score's rank is its position.
fn give_ranks(rows: &mut [BoardRow], offset: i64, (mut rank, mut score): (i64, i64)) {
    for (position, row) in (offset + 1..).zip(rows) {
        if row.sort_key != score {
            (rank, score) = (position, row.sort_key);
        }
        row.rank = rank;
    }
}

/// The score of the row at `offset`, and how many players have more.
async fn start_of_page(conn: &mut Conn, board: BoardId, offset: i64) -> db::Result<(i64, i64)> {
    if offset == 0 {
        return Ok((i64::MAX, 0));
    }
    let sql = "SELECT score, CAST(reach - players AS BIGINT) FROM (
                   SELECT score, players,
                          sum(players) OVER (ORDER BY score DESC ROWS UNBOUNDED PRECEDING) AS reach
                   FROM score_counts WHERE board_id = $1) AS running
               WHERE reach > $2 ORDER BY score DESC LIMIT 1";
    Ok(fetch_optional!(conn, sql, board, offset)?.unwrap_or((i64::MIN, offset)))
}

/// Everyone in the first three ranks who has played, with all who tie.
pub async fn podium(conn: &mut Conn, board: Board) -> db::Result<Vec<BoardRow>> {
    let Some((id, _)) = find(conn, board).await? else { return Ok(Vec::new()) };
    let first = page(conn, id, PODIUM_RANKS + 1, 0).await?;
    podium_from(conn, id, &first).await
}

/// `first` is the start of the board, and has at least three rows if the board does.
pub(super) async fn podium_from(
    conn: &mut Conn,
    board: BoardId,
    first: &[BoardRow],
) -> db::Result<Vec<BoardRow>> {
    let leaders: Vec<_> = first.iter().filter(|row| row.rank <= PODIUM_RANKS).collect();
    let Some(lowest) = leaders.last().filter(|_| leaders.len() == first.len()) else {
        return Ok(leaders.into_iter().filter(|row| row.played).cloned().collect());
    };
    // The last tie may go on beyond these rows.
    let sql = "SELECT p.id, p.name, p.avatar, e.score + e.lowered_by AS score, e.score AS sort_key, e.provisional, e.played
               FROM board_entries e JOIN players p ON p.id = e.player_id
               WHERE e.board_id = $1 AND e.ranked = TRUE AND e.score >= $2 AND e.played
               ORDER BY e.score DESC, e.player_id LIMIT $3";
    let mut rows: Vec<BoardRow> = fetch_all!(conn, sql, board, lowest.sort_key, MOST_ON_PODIUM)?;
    for row in &mut rows {
        let above = leaders.iter().filter(|leader| leader.sort_key > row.sort_key);
        row.rank = above.count() as i64 + 1;
    }
    Ok(rows)
}
