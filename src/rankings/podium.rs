//! Who stands on a board's podium.

use super::board::{Board, BoardRow};
use crate::db::{self, Conn, fetch_all};

/// The lowest rank that stands on a podium.
pub const PODIUM_RANKS: i64 = 3;
/// If even more tie, the others are only on the board's pages.
const MOST_ON_PODIUM: i64 = 100;

impl Board {
    /// Everyone in the first three ranks who has played, with all who tie.
    pub async fn podium(self, conn: &mut Conn) -> db::Result<Vec<BoardRow>> {
        let first = self.entries(conn, PODIUM_RANKS + 1, 0).await?;
        self.podium_from(conn, &first).await
    }

    /// `first` is the start of the board, and has at least three entries if the board does.
    pub(super) async fn podium_from(
        self,
        conn: &mut Conn,
        first: &[BoardRow],
    ) -> db::Result<Vec<BoardRow>> {
        let leaders: Vec<_> =
            first.iter().filter(|row| row.rank <= PODIUM_RANKS).cloned().collect();
        let Some(lowest) = leaders.last().map(|row| row.player.score) else { return Ok(leaders) };
        // Mostly no query is needed: the ties end within `first`, and only playing moves a score.
        let all_played = self != Self::AllTime || leaders.iter().all(|row| row.player.score != 0);
        if leaders.len() < first.len() && all_played {
            return Ok(leaders);
        }
        let with_rank = |entry: BoardRow| {
            let above = leaders.iter().filter(|row| row.player.score > entry.player.score).count();
            BoardRow { rank: above as i64 + 1, ..entry }
        };
        Ok(self.played_down_to(conn, lowest).await?.into_iter().map(with_rank).collect())
    }

    /// The players who have played and have at least this score, in the board's order.
    async fn played_down_to(self, conn: &mut Conn, score: i64) -> db::Result<Vec<BoardRow>> {
        match self {
            // Every idle player stands at 0, so those at 0 who have played have their own index.
            Self::AllTime => fetch_all!(
                conn,
                "WITH above AS (
                     SELECT player_id, score FROM scores
                     WHERE ranked AND score >= $3 AND wins + losses + draws > 0
                     ORDER BY score DESC, player_id LIMIT $2),
                 at_zero AS (
                     SELECT player_id, score FROM scores
                     WHERE ranked = TRUE AND score = 0 AND wins + losses + draws > 0 AND $1 <= CAST(0 AS BIGINT)
                     ORDER BY player_id LIMIT $2),
                 below AS (
                     SELECT player_id, score FROM scores
                     WHERE ranked AND score BETWEEN $1 AND -1 AND wins + losses + draws > 0
                     ORDER BY score DESC, player_id LIMIT $2)
                 SELECT p.id, p.name, p.avatar, page.score, FALSE AS provisional FROM (
                     SELECT * FROM above UNION ALL SELECT * FROM at_zero UNION ALL SELECT * FROM below) AS page
                 JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, p.id LIMIT $2",
                score,
                MOST_ON_PODIUM,
                score.max(1),
            ),
            // The other boards list only those who have played.
            _ => {
                let mut rows = self.entries(conn, MOST_ON_PODIUM, 0).await?;
                rows.retain(|row| row.player.score >= score);
                Ok(rows)
            }
        }
    }
}
