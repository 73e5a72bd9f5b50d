//! Ranks and pages of a board.
//!
//! `score_counts` says how many players have each score. Scores are small integers, so it stays
//! small, and it gives a rank or the start of any page without counting players.

use crate::{
    clock::Day,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    player::{Player, PlayerId},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Board {
    AllTime,
    /// The week that starts on this Monday.
    Week(Day),
}

pub struct BoardRow {
    pub rank: i64,
    pub player: Player,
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
        let players = match self {
            Self::AllTime => fetch_all!(
                conn,
                "SELECT p.id, p.name, page.score FROM (
                     SELECT player_id, score FROM scores WHERE ranked AND score <= $1
                     ORDER BY score DESC, player_id LIMIT $2 OFFSET $3) AS page
                 JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, p.id",
                top_score,
                limit,
                offset - above,
            ),
            Self::Week(week) => fetch_all!(
                conn,
                "SELECT p.id, p.name, page.score FROM (
                     SELECT player_id, score FROM weekly_scores WHERE week = $4 AND score <= $1
                     ORDER BY score DESC, player_id LIMIT $2 OFFSET $3) AS page
                 JOIN players p ON p.id = page.player_id ORDER BY page.score DESC, p.id",
                top_score,
                limit,
                offset - above,
                week,
            ),
        }?;
        Ok(rank(players, above + 1, offset))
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
                "SELECT count(*) FROM weekly_scores WHERE week = $3 AND score = $1 AND player_id < $2",
                player.score,
                player.id,
                week,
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
        }
    }
}

/// A player is on a week's board once they have played in it.
pub async fn weekly_score(conn: &mut Conn, player: PlayerId, week: Day) -> db::Result<Option<i64>> {
    let sql = "SELECT score FROM weekly_scores WHERE player_id = $1 AND week = $2";
    fetch_optional!(conn, sql, player, week).map(|found| found.map(|(score,)| score))
}

/// Only this week's board and last week's podium are shown.
pub(super) fn oldest_week_shown(today: Day) -> Day {
    today.monday().plus(-7)
}

pub async fn remove_old_weeks(tx: &mut Tx) -> db::Result<()> {
    let last_week = oldest_week_shown(tx.clock().today());
    tx.lock_shared_totals().await?;
    // The counts go first, which leaves the trigger on each score nothing to update.
    execute!(tx, "DELETE FROM score_counts WHERE board > 0 AND board < $1", last_week)?;
    execute!(tx, "DELETE FROM weekly_scores WHERE week < $1", last_week).map(drop)
}

/// Equal scores share a rank, and the next score's rank is its position.
fn rank(players: Vec<Player>, first_rank: i64, offset: i64) -> Vec<BoardRow> {
    let mut entries: Vec<BoardRow> = Vec::with_capacity(players.len());
    for (position, player) in (offset + 1..).zip(players) {
        let rank = match entries.last() {
            None => first_rank,
            Some(above) if above.player.score == player.score => above.rank,
            Some(_) => position,
        };
        entries.push(BoardRow { rank, player });
    }
    entries
}
