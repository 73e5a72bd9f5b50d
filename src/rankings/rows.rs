//! Reading a board: its size, a player's rank, the rows of any page, and its podium.
//!
//! `score_counts` says how many players have each score. Scores are small integers, so it stays
//! small, and it gives a rank or the start of any page without counting players.

use crate::{
    boards::{Board, BoardId},
    db::{self, Conn, fetch_all, fetch_one, fetch_optional},
    player::{Player, PlayerId},
    web::Viewer,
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

/// A stored board, and one player's row on it.
pub(super) struct Summary {
    pub id: BoardId,
    pub players: i64,
    pub mine: Option<BoardRow>,
}

/// A board, with the viewer's entry if they have one.
#[derive(sqlx::FromRow)]
struct Found {
    id: BoardId,
    /// The rank counts those above the viewer, so the board's size needs only the others.
    not_above: i64,
    rank: Option<i64>,
    score: Option<i64>,
    sort_key: Option<i64>,
    provisional: Option<bool>,
    played: Option<bool>,
}

impl Found {
    fn row_of(&self, viewer: &Viewer) -> Option<BoardRow> {
        let (id, name, avatar) = (viewer.id, viewer.name.clone(), viewer.avatar);
        Some(BoardRow {
            rank: self.rank?,
            player: Player { id, name, avatar, score: self.score? },
            provisional: self.provisional?,
            played: self.played?,
            sort_key: self.sort_key?,
        })
    }
}

/// A board has no row before its first result, and a suspended player none on any board.
pub(super) async fn find(
    conn: &mut Conn,
    board: Board,
    viewer: Option<&Viewer>,
) -> db::Result<Option<Summary>> {
    let sql = "SELECT b.id, e.rank, e.score + e.lowered_by AS score, e.score AS sort_key, e.provisional, e.played,
                      (SELECT CAST(coalesce(sum(players), 0) AS BIGINT) FROM score_counts
                       WHERE board_id = b.id AND score <= coalesce(e.score, $5)) AS not_above
               FROM boards b LEFT JOIN board_ranks e ON e.board_id = b.id AND e.player_id = $4 AND e.ranked
               WHERE b.game = $1 AND b.season_id IS NOT DISTINCT FROM $2 AND b.week IS NOT DISTINCT FROM $3";
    let me = viewer.map(|viewer| viewer.id);
    let found = fetch_optional!(conn, sql, board.game, board.season, board.week, me, i64::MAX)?;
    Ok(found.map(|found: Found| Summary {
        id: found.id,
        players: found.rank.map_or(0, |rank| rank - 1) + found.not_above,
        mine: viewer.and_then(|viewer| found.row_of(viewer)),
    }))
}

pub async fn count(conn: &mut Conn, board: Board) -> db::Result<i64> {
    Ok(find(conn, board, None).await?.map_or(0, |found| found.players))
}

pub async fn all(conn: &mut Conn, board: Board) -> db::Result<Vec<BoardRow>> {
    let Some(Summary { id, .. }) = find(conn, board, None).await? else { return Ok(Vec::new()) };
    page(conn, id, i64::MAX, 0).await
}

/// A suspended player has none.
pub async fn rank_of(conn: &mut Conn, board: Board, player: PlayerId) -> db::Result<Option<i64>> {
    let sql = "SELECT e.rank FROM boards b JOIN board_ranks e ON e.board_id = b.id AND e.player_id = $4 AND e.ranked
               WHERE b.game = $1 AND b.season_id IS NOT DISTINCT FROM $2 AND b.week IS NOT DISTINCT FROM $3";
    Ok(fetch_optional!(conn, sql, board.game, board.season, board.week, player)?
        .map(|(rank,)| rank))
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
    let start = start_of_page(conn, board, offset).await?;
    page_from(conn, board, start, limit, offset).await
}

/// Like [`page`], for the one that has this row. Its start is found from there, and not from the top.
pub(super) async fn page_with(
    conn: &mut Conn,
    board: BoardId,
    row: &BoardRow,
    limit: i64,
    offset: i64,
) -> db::Result<Vec<BoardRow>> {
    let (mut top_score, mut above) = (row.sort_key, row.rank - 1);
    if above > offset {
        let sql = "SELECT score, players FROM score_counts WHERE board_id = $1 AND score > $2 AND players > 0
                   ORDER BY score LIMIT $3";
        let higher: Vec<(i64, i64)> = fetch_all!(conn, sql, board, top_score, above - offset)?;
        for (score, players) in higher {
            if above > offset {
                (top_score, above) = (score, above - players);
            }
        }
    }
    page_from(conn, board, (top_score, above), limit, offset).await
}

/// The page's first row has `top_score`, and `above` players have more.
async fn page_from(
    conn: &mut Conn,
    board: BoardId,
    (top_score, above): (i64, i64),
    limit: i64,
    offset: i64,
) -> db::Result<Vec<BoardRow>> {
    // The inner query skips players without reading their names.
    let mut rows: Vec<BoardRow> = fetch_all!(
        conn,
        "SELECT p.id, p.name, p.avatar, e.score + e.lowered_by AS score, e.score AS sort_key, e.provisional, e.played FROM (
             SELECT player_id, score, lowered_by, provisional, played FROM board_entries
             WHERE board_id = $1 AND ranked = TRUE AND score <= $2 ORDER BY score DESC, player_id LIMIT $3 OFFSET $4) AS e
         JOIN players p ON p.id = e.player_id ORDER BY e.score DESC, e.player_id",
        board,
        top_score,
        limit,
        (offset - above).max(0),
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
    let Some(Summary { id, .. }) = find(conn, board, None).await? else { return Ok(Vec::new()) };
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
