//! Records, in one order: the higher balance, then fewer rounds, then the newer.

use serde::Serialize;

use super::engine::{Chips, Table};
use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all, write_returning_one},
    player::{Avatar, Participant, PlayerId},
};

const PLACES: i64 = 10;

#[derive(Serialize, sqlx::FromRow)]
pub struct Record {
    pub balance: Chips,
    /// The length of a saved run. A casino peak has none.
    pub rounds: Option<i64>,
    pub created_at: Time,
}

/// A row of the top 10.
#[derive(sqlx::FromRow)]
pub struct TopRecord {
    id: i64,
    pub player_id: PlayerId,
    name: Option<String>,
    avatar: Option<Avatar>,
    #[sqlx(flatten)]
    pub record: Record,
}

impl TopRecord {
    pub fn participant(&self) -> Participant {
        Participant::new(self.player_id, self.name.clone(), self.avatar)
    }
}

/// What became of a run that was just saved.
pub enum RunPlacing {
    InTopTen,
    /// The player is in the top 10 with a better run.
    BelowOwnBest,
    OutsideTopTen,
}

/// Each player's best record, without suspended players.
pub async fn top(conn: &mut Conn, table: Table) -> db::Result<Vec<TopRecord>> {
    fetch_all!(
        conn,
        "SELECT id, player_id, balance, rounds, created_at,
                (SELECT name FROM players WHERE players.id = player_id) AS name,
                (SELECT avatar FROM players WHERE players.id = player_id) AS avatar
         FROM blackjack_records r WHERE table_name = $1
           AND (SELECT status FROM players WHERE players.id = player_id) = 'ACTIVE'
           AND id = (SELECT id FROM blackjack_records WHERE player_id = r.player_id AND table_name = $1
                     ORDER BY balance DESC, rounds, id DESC LIMIT 1)
         ORDER BY balance DESC, rounds, id DESC LIMIT $2",
        table.name(),
        PLACES,
    )
}

pub async fn of(conn: &mut Conn, player: PlayerId, table: Table) -> db::Result<Vec<Record>> {
    fetch_all!(
        conn,
        "SELECT balance, rounds, created_at FROM blackjack_records
         WHERE player_id = $1 AND table_name = $2 ORDER BY balance DESC, rounds, id DESC",
        player,
        table.name(),
    )
}

/// Makes `peak` the player's one casino record, unless it already is.
pub async fn note_peak(tx: &mut Tx, player: PlayerId, peak: Chips, now: Time) -> db::Result<()> {
    if of(tx, player, Table::Casino).await?.first().is_none_or(|best| best.balance < peak) {
        let record = Record { balance: peak, rounds: None, created_at: now };
        add(tx, player, Table::Casino, &record, 1).await?;
    }
    Ok(())
}

/// Enters a classic run. The player's ten best are kept for their export.
pub async fn save_run(tx: &mut Tx, player: PlayerId, run: &Record) -> db::Result<RunPlacing> {
    let id = add(tx, player, Table::Classic, run, PLACES).await?;
    Ok(match top(tx, Table::Classic).await?.iter().find(|entry| entry.player_id == player) {
        Some(entry) if entry.id == id => RunPlacing::InTopTen,
        Some(_) => RunPlacing::BelowOwnBest,
        None => RunPlacing::OutsideTopTen,
    })
}

/// Adds a record, and then drops all but the player's best `kept`.
async fn add(
    tx: &mut Tx,
    player: PlayerId,
    table: Table,
    record: &Record,
    kept: i64,
) -> db::Result<i64> {
    let (id,) = write_returning_one!(
        tx,
        "INSERT INTO blackjack_records (player_id, table_name, balance, rounds, created_at)
         VALUES ($1, $2, $3, $4, $5) RETURNING id",
        player,
        table.name(),
        record.balance,
        record.rounds,
        record.created_at,
    )?;
    execute!(
        tx,
        "DELETE FROM blackjack_records WHERE player_id = $1 AND table_name = $2 AND id NOT IN (
             SELECT id FROM blackjack_records WHERE player_id = $1 AND table_name = $2
             ORDER BY balance DESC, rounds, id DESC LIMIT $3)",
        player,
        table.name(),
        kept,
    )?;
    Ok(id)
}
