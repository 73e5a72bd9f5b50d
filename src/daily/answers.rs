//! The table `daily_answers`, and the streaks that follow from it.

use super::rules::A_DAY;
use crate::{
    cards::Card,
    clock::Day,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one},
    player::PlayerId,
};

#[derive(Clone, Copy, sqlx::FromRow)]
pub struct Answer {
    pub day: Day,
    pub number: i64,
    pub card: Card,
    pub is_right: bool,
    streak: i64,
}

/// Where a player stands with a day's puzzles.
pub struct Progress {
    /// One place for each puzzle.
    pub answers: [Option<Answer>; A_DAY],
    /// The days in a row on which they answered all three. It lasts until a day has been missed.
    pub streak: i64,
}

impl Progress {
    pub async fn load(conn: &mut Conn, player: PlayerId, today: Day) -> db::Result<Self> {
        let sql = "SELECT day, number, card, is_right, streak FROM daily_answers WHERE player_id = $1 AND day BETWEEN $2 AND $3";
        let found: Vec<Answer> = fetch_all!(conn, sql, player, today.plus(-1), today)?;
        let answer = |number| {
            found.iter().find(|answer| (answer.day, answer.number) == (today, number)).copied()
        };
        let streak = found.iter().map(|answer| answer.streak).max().unwrap_or(0);
        Ok(Self { answers: [1, 2, 3].map(answer), streak })
    }

    pub fn answer_to(&self, number: i64) -> Option<Answer> {
        self.answers.into_iter().flatten().find(|answer| answer.number == number)
    }

    /// The first puzzle that has no answer.
    pub fn next(&self) -> Option<i64> {
        (1..).zip(&self.answers).find_map(|(number, answer)| answer.is_none().then_some(number))
    }

    pub fn right(&self) -> usize {
        self.answers.iter().flatten().filter(|answer| answer.is_right).count()
    }

    /// One sign for each puzzle, which tells nothing of its cards.
    pub fn marks(&self) -> String {
        let mark = |answer: &Option<Answer>| {
            answer.map_or('⬜', |answer| if answer.is_right { '✅' } else { '❌' })
        };
        self.answers.iter().map(mark).collect()
    }
}

/// Stores the answer, unless the puzzle has one. Gives that earlier one.
pub(super) async fn record(
    tx: &mut Tx,
    player: PlayerId,
    (day, number): (Day, i64),
    card: Card,
    is_right: bool,
) -> db::Result<Option<Answer>> {
    tx.require_in_scope(player)?;
    let progress = Progress::load(tx, player, day).await?;
    if let Some(earlier) = progress.answer_to(number) {
        return Ok(Some(earlier));
    }
    let completes_day = progress.answers.iter().flatten().count() + 1 == A_DAY;
    let streak = if completes_day { progress.streak + 1 } else { 0 };
    let sql = "INSERT INTO daily_answers SELECT id, $2, $3, $4, $5, $6 FROM players WHERE id = $1 AND status = 'ACTIVE'";
    execute!(tx, sql, player, day, number, card, is_right, streak).map(|_| None)
}

/// How many players chose each card.
pub(super) async fn choices(
    conn: &mut Conn,
    day: Day,
    number: i64,
) -> db::Result<Vec<(Card, i64)>> {
    let sql =
        "SELECT card, count(*) FROM daily_answers WHERE day = $1 AND number = $2 GROUP BY card";
    fetch_all!(conn, sql, day, number)
}

/// All of a player's puzzles.
#[derive(sqlx::FromRow)]
pub struct PuzzleRecord {
    pub answered: i64,
    pub solved: i64,
    pub streak: i64,
    pub best_streak: i64,
    pub perfect_days: i64,
}

impl PuzzleRecord {
    pub async fn load(conn: &mut Conn, player: PlayerId, today: Day) -> db::Result<Self> {
        let sql = "SELECT CAST(coalesce(sum(answered), 0) AS BIGINT) AS answered, CAST(coalesce(sum(solved), 0) AS BIGINT) AS solved,
                          coalesce(max(CASE WHEN day >= $2 THEN streak END), 0) AS streak,
                          coalesce(max(streak), 0) AS best_streak, count(*) FILTER (WHERE solved = 3) AS perfect_days
                   FROM (SELECT day, count(*) AS answered, count(*) FILTER (WHERE is_right) AS solved, max(streak) AS streak
                         FROM daily_answers WHERE player_id = $1 GROUP BY day) AS days";
        fetch_one!(conn, sql, player, today.plus(-1))
    }
}

pub(super) async fn all_of(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<Answer>> {
    let sql = "SELECT day, number, card, is_right, streak FROM daily_answers WHERE player_id = $1 ORDER BY day, number";
    fetch_all!(conn, sql, player)
}

pub(super) async fn remove_all_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM daily_answers WHERE player_id = $1", player).map(drop)
}
