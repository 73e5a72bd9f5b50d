//! Ranks and pages of a board.
//!
//! `score_counts` says how many players have each score. Scores are small integers, so it stays
//! small, and it gives a rank or the start of any page without counting players.

use super::ratings::PROVISIONAL_DEVIATION;
use crate::{
    clock::Day,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    player::{Player, PlayerId},
};

/// The lowest rank that stands on a podium.
pub const PODIUM_RANKS: i64 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Board {
    AllTime,
    /// The week that starts on this Monday.
    Week(Day),
    /// Ratings in the bluff match, which stand in the place of scores.
    Bluff,
}

#[derive(Clone, sqlx::FromRow)]
pub struct BoardRow {
    #[sqlx(skip)]
    pub rank: i64,
    #[sqlx(flatten)]
    pub player: Player,
    /// Whether this is a rating that rests on few matches.
    pub provisional: bool,
}

/// A board's size, and the rank of one score on it.
#[derive(sqlx::FromRow)]
pub struct Placing {
    pub players: i64,
    pub rank: i64,
}

impl Board {
    pub async fn placing(self, conn: &mut Conn, score: i64) -> db::Result<Placing> {
        fetch_one!(
            conn,
            "SELECT CAST(coalesce(sum(players), 0) AS BIGINT) AS players,
                    CAST(coalesce(sum(players) FILTER (WHERE score > $2), 0) + 1 AS BIGINT) AS rank
             FROM score_counts WHERE board = $1",
            self.key(),
            score,
        )
    }

    /// `limit` entries, after skipping `offset`.
    pub async fn entries(
        self,
        conn: &mut Conn,
        limit: i64,
        offset: i64,
    ) -> db::Result<Vec<BoardRow>> {
        let (top_score, above) = self.score_at(conn, offset).await?;
        // What is left to skip lies within one score.
        let rows = match self {
            Self::AllTime => fetch_all!(
                conn,
                "SELECT p.id, p.name, p.avatar, page.score, FALSE AS provisional FROM (
                     SELECT player_id, score FROM scores WHERE ranked AND score <= $1
                     ORDER BY score DESC, player_id LIMIT $2 OFFSET $3) AS page
                 JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, p.id",
                top_score,
                limit,
                offset - above,
            ),
            Self::Week(week) => fetch_all!(
                conn,
                "SELECT p.id, p.name, p.avatar, page.score, FALSE AS provisional FROM (
                     SELECT player_id, score FROM weekly_scores WHERE ranked AND week = $4 AND score <= $1
                     ORDER BY score DESC, player_id LIMIT $2 OFFSET $3) AS page
                 JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, p.id",
                top_score,
                limit,
                offset - above,
                week,
            ),
            Self::Bluff => fetch_all!(
                conn,
                "SELECT p.id, p.name, p.avatar, page.score, page.deviation > $4 AS provisional FROM (
                     SELECT player_id, score, deviation FROM ratings WHERE ranked AND score <= $1
                     ORDER BY score DESC, player_id LIMIT $2 OFFSET $3) AS page
                 JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, p.id",
                top_score,
                limit,
                offset - above,
                PROVISIONAL_DEVIATION,
            ),
        }?;
        Ok(rank(rows, above + 1, offset))
    }

    /// Everyone in the first three ranks who has played, however many tie. `first` is the start of
    /// the board, and has at least three entries if the board does.
    pub async fn podium(self, conn: &mut Conn, first: &[BoardRow]) -> db::Result<Vec<BoardRow>> {
        let leaders: Vec<_> =
            first.iter().filter(|row| row.rank <= PODIUM_RANKS).cloned().collect();
        let Some(lowest) = leaders.last().map(|row| row.player.score) else { return Ok(leaders) };
        // Mostly no query is needed: the ties end within `first`, and only playing moves a score.
        if leaders.len() < first.len() && leaders.iter().all(|row| row.player.score != 0) {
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
            Self::AllTime => fetch_all!(
                conn,
                "SELECT p.id, p.name, p.avatar, s.score, FALSE AS provisional
                 FROM scores s JOIN players p ON p.id = s.player_id
                 WHERE s.ranked AND s.score >= $1 AND s.wins + s.losses + s.draws > 0
                 ORDER BY s.score DESC, s.player_id",
                score,
            ),
            Self::Week(week) => fetch_all!(
                conn,
                "SELECT p.id, p.name, p.avatar, w.score, FALSE AS provisional
                 FROM weekly_scores w JOIN players p ON p.id = w.player_id
                 WHERE w.ranked AND w.week = $2 AND w.score >= $1 ORDER BY w.score DESC, w.player_id",
                score,
                week,
            ),
            Self::Bluff => fetch_all!(
                conn,
                "SELECT p.id, p.name, p.avatar, r.score, r.deviation > $2 AS provisional
                 FROM ratings r JOIN players p ON p.id = r.player_id
                 WHERE r.ranked AND r.score >= $1 ORDER BY r.score DESC, r.player_id",
                score,
                PROVISIONAL_DEVIATION,
            ),
        }
    }

    /// How many players have the same score as this one, and are listed first.
    pub async fn tied_before(self, conn: &mut Conn, player: &Player) -> db::Result<i64> {
        let (tied,) = match self {
            Self::AllTime => fetch_one!(
                conn,
                "SELECT count(*) FROM scores WHERE ranked AND score = $1 AND player_id < $2",
                player.score,
                player.id,
            ),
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
        }?;
        Ok(tied)
    }

    /// The score of the entry at `offset`, and how many players have more.
    async fn score_at(self, conn: &mut Conn, offset: i64) -> db::Result<(i64, i64)> {
        if offset == 0 {
            return Ok((i64::MAX, 0));
        }
        let found = fetch_optional!(
            conn,
            "SELECT score, CAST(reach - players AS BIGINT) FROM (
                 SELECT score, players,
                        sum(players) OVER (ORDER BY score DESC ROWS UNBOUNDED PRECEDING) AS reach
                 FROM score_counts WHERE board = $1) AS running
             WHERE reach > $2 ORDER BY score DESC LIMIT 1",
            self.key(),
            offset,
        )?;
        Ok(found.unwrap_or((i64::MIN, offset)))
    }

    fn key(self) -> i64 {
        match self {
            Self::AllTime => 0,
            Self::Week(monday) => monday.0,
            Self::Bluff => -1,
        }
    }
}

/// A player is on a week's board once they have played in it.
pub async fn weekly_score(conn: &mut Conn, player: PlayerId, week: Day) -> db::Result<Option<i64>> {
    let sql = "SELECT score FROM weekly_scores WHERE player_id = $1 AND week = $2";
    fetch_optional!(conn, sql, player, week).map(|found| found.map(|(score,)| score))
}

/// Forgets the scores that nobody has any more. Past weeks themselves are kept, since removing
/// them by date would let a wrong clock remove the current one.
pub async fn remove_empty_counts(tx: &mut Tx) -> db::Result<()> {
    tx.lock_shared_totals().await?;
    execute!(tx, "DELETE FROM score_counts WHERE players = 0").map(drop)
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
