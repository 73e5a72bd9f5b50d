//! The table `daily_puzzles`. A day's puzzles are drawn at random when they are first asked for, so
//! neither the date nor a backup tells those to come.

use anyhow::anyhow;

use super::rules::{self, A_DAY, Puzzle};
use crate::{
    bluff::engine::Position,
    clock::Day,
    db::{self, Conn, Scope, Tx, execute, fetch_all},
    web::{App, Error, Result},
};

/// No position comes twice within this many days.
const DAYS_APART: i64 = 366;

/// The easiest first.
pub async fn of_day(app: &App, day: Day) -> Result<Vec<Puzzle>> {
    let stored = between(&mut app.db.read().await?, day, day).await?;
    if stored.len() == A_DAY {
        return Ok(stored);
    }
    // Later days exist if the clock has been set back.
    let near =
        between(&mut app.db.read().await?, day.plus(-DAYS_APART), day.plus(DAYS_APART)).await?;
    let near = near.iter().map(|puzzle| puzzle.position).collect();
    let drawn = app.limits.calculations.run(move || rules::draw(&near, &mut rand::rng())).await?;
    let drawn =
        drawn.ok_or_else(|| Error::Unavailable(anyhow!("too many calculations are waiting")))?;
    let work = async |tx: &mut Tx| {
        // Of two requests that draw at once, the first decides.
        let sql =
            "INSERT INTO daily_puzzles VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING";
        for (number, Puzzle { position, best }) in (1_i64..).zip(drawn) {
            execute!(
                tx,
                sql,
                day,
                number,
                position.attacker,
                position.defender,
                position.lead,
                best
            )?;
        }
        between(tx, day, day).await
    };
    Ok(app.db.transaction(Scope::NO_PLAYER, work).await?)
}

async fn between(conn: &mut Conn, first: Day, last: Day) -> db::Result<Vec<Puzzle>> {
    let sql = "SELECT attacker, defender, lead, best FROM daily_puzzles WHERE day BETWEEN $1 AND $2 ORDER BY day, number";
    let puzzle = |(attacker, defender, lead, best)| Puzzle {
        position: Position { attacker, defender, lead },
        best,
    };
    Ok(fetch_all!(conn, sql, first, last)?.into_iter().map(puzzle).collect())
}
