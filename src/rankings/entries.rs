//! The entries on any page of a board.

use super::{
    board::{Board, BoardRow},
    ratings::PROVISIONAL_DEVIATION,
    ties,
};
use crate::{
    db::{self, Conn, fetch_all, fetch_one, fetch_optional},
    player::Player,
};

/// The score at which a page starts, and how many players have more.
#[derive(sqlx::FromRow)]
pub(super) struct PageStart {
    pub score: i64,
    pub above: i64,
}

impl Board {
    /// `limit` entries, after skipping `offset`.
    pub async fn entries(
        self,
        conn: &mut Conn,
        limit: i64,
        offset: i64,
    ) -> db::Result<Vec<BoardRow>> {
        let start = self.start_at(conn, offset).await?;
        self.entries_from(conn, start, limit, offset).await
    }

    pub(super) async fn entries_from(
        self,
        conn: &mut Conn,
        PageStart { score: top_score, above }: PageStart,
        limit: i64,
        offset: i64,
    ) -> db::Result<Vec<BoardRow>> {
        // What is left to skip lies within one score.
        let ties_to_skip = offset - above;
        let rows = match self {
            Self::AllTime if ties_to_skip >= ties::BLOCK => {
                let mut rows = ties::entries(conn, top_score, limit, ties_to_skip).await?;
                if let missing @ 1.. = limit - rows.len() as i64 {
                    rows.extend(all_time_from(conn, top_score - 1, missing, 0).await?);
                }
                Ok(rows)
            }
            Self::AllTime => all_time_from(conn, top_score, limit, ties_to_skip).await,
            Self::Week(week) => fetch_all!(
                conn,
                "SELECT p.id, p.name, p.avatar, page.score, FALSE AS provisional FROM (
                     SELECT player_id, score FROM weekly_scores WHERE ranked AND week = $4 AND score <= $1
                     ORDER BY score DESC, player_id LIMIT $2 OFFSET $3) AS page
                 JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, page.player_id",
                top_score,
                limit,
                ties_to_skip,
                week,
            ),
            Self::Bluff => fetch_all!(
                conn,
                "SELECT p.id, p.name, p.avatar, page.score, page.deviation > $4 AS provisional FROM (
                     SELECT player_id, score, deviation FROM ratings WHERE ranked AND score <= $1
                     ORDER BY score DESC, player_id LIMIT $2 OFFSET $3) AS page
                 JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, page.player_id",
                top_score,
                limit,
                ties_to_skip,
                PROVISIONAL_DEVIATION,
            ),
            Self::Season(..) => fetch_all!(
                conn,
                "SELECT p.id, p.name, p.avatar, page.score, page.provisional FROM (
                     SELECT player_id, score, provisional FROM season_scores
                     WHERE ranked AND board = $4 AND score <= $1
                     ORDER BY score DESC, player_id LIMIT $2 OFFSET $3) AS page
                 JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, page.player_id",
                top_score,
                limit,
                ties_to_skip,
                self.key(),
            ),
        }?;
        Ok(rank(rows, above + 1, offset))
    }

    /// How many players have the same score as this one, and are listed first.
    pub(super) async fn tied_before(self, conn: &mut Conn, player: &Player) -> db::Result<i64> {
        let (tied,) = match self {
            Self::AllTime => return ties::count_before(conn, player).await,
            Self::Week(week) => fetch_one!(
                conn,
                "SELECT count(*) FROM weekly_scores
                 WHERE ranked AND week = $3 AND score = $1 AND player_id < $2",
                player.score,
                player.id,
                week,
            ),
            Self::Bluff => fetch_one!(
                conn,
                "SELECT count(*) FROM ratings WHERE ranked AND score = $1 AND player_id < $2",
                player.score,
                player.id,
            ),
            Self::Season(..) => fetch_one!(
                conn,
                "SELECT count(*) FROM season_scores
                 WHERE ranked AND board = $3 AND score = $1 AND player_id < $2",
                player.score,
                player.id,
                self.key(),
            ),
        }?;
        Ok(tied)
    }

    async fn start_at(self, conn: &mut Conn, offset: i64) -> db::Result<PageStart> {
        if offset == 0 {
            return Ok(PageStart { score: i64::MAX, above: 0 });
        }
        let found = fetch_optional!(
            conn,
            "SELECT score, CAST(reach - players AS BIGINT) AS above FROM (
                 SELECT score, players,
                        sum(players) OVER (ORDER BY score DESC ROWS UNBOUNDED PRECEDING) AS reach
                 FROM score_counts WHERE board = $1) AS running
             WHERE reach > $2 ORDER BY score DESC LIMIT 1",
            self.key(),
            offset,
        )?;
        Ok(found.unwrap_or(PageStart { score: i64::MIN, above: offset }))
    }
}

async fn all_time_from(
    conn: &mut Conn,
    top_score: i64,
    limit: i64,
    offset: i64,
) -> db::Result<Vec<BoardRow>> {
    fetch_all!(
        conn,
        "SELECT p.id, p.name, p.avatar, page.score, FALSE AS provisional FROM (
             SELECT player_id, score FROM scores WHERE ranked AND score <= $1
             ORDER BY score DESC, player_id LIMIT $2 OFFSET $3) AS page
         JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, page.player_id",
        top_score,
        limit,
        offset,
    )
}

/// Equal scores share a rank, and the next score's rank is its position.
fn rank(rows: Vec<BoardRow>, first_rank: i64, offset: i64) -> Vec<BoardRow> {
    let mut entries: Vec<BoardRow> = Vec::with_capacity(rows.len());
    for (position, row) in (offset + 1..).zip(rows) {
        let rank = match entries.last() {
            None => first_rank,
            Some(above) if above.player.score == row.player.score => above.rank,
            Some(_) => position,
        };
        entries.push(BoardRow { rank, ..row });
    }
    entries
}
