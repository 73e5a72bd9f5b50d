//! Where a seat is kept between moves.

use super::engine::{Chips, Seat, Table};
use crate::{
    db::{self, Conn, Tx, execute, fetch_optional},
    player::PlayerId,
};

const FIRST_BET: Chips = 10;

pub struct StoredSeat {
    pub seat: Seat,
    /// How many moves the player has made at this table.
    pub version: i64,
    /// What the bet field offers next.
    pub last_bet: Chips,
}

/// A player who has made no move gets a new seat, which is stored only with their first.
pub async fn load(conn: &mut Conn, player: PlayerId, table: Table) -> db::Result<StoredSeat> {
    let row: Option<(String, i64, Chips)> = fetch_optional!(
        conn,
        "SELECT state, version, last_bet FROM blackjack_seats
         WHERE player_id = $1 AND table_name = $2",
        player,
        table.name(),
    )?;
    let Some((state, version, last_bet)) = row else {
        return Ok(StoredSeat { seat: Seat::new(table), version: 0, last_bet: FIRST_BET });
    };
    let seat: Seat =
        serde_json::from_str(&state).map_err(|error| sqlx::Error::Decode(error.into()))?;
    // The last bet of a run that is over may have been all of its chips.
    let last_bet = if seat.is_new_run() { FIRST_BET } else { last_bet };
    Ok(StoredSeat { seat, version, last_bet })
}

/// False if the player has been suspended or deleted since the request began.
pub async fn store(
    tx: &mut Tx,
    player: PlayerId,
    table: Table,
    StoredSeat { seat, version, last_bet }: &StoredSeat,
) -> db::Result<bool> {
    let state = encode(seat)?;
    let changed = execute!(
        tx,
        "INSERT INTO blackjack_seats (player_id, table_name, version, state, last_bet)
         SELECT id, $2, $3, $4, $5 FROM players WHERE id = $1 AND status = 'ACTIVE'
         ON CONFLICT (player_id, table_name) DO UPDATE
         SET version = excluded.version, state = excluded.state, last_bet = excluded.last_bet",
        player,
        table.name(),
        version,
        &state,
        last_bet,
    )?;
    Ok(changed == 1)
}

/// Like [`store`] for a seat that exists, even a suspended player's.
pub async fn update(
    tx: &mut Tx,
    player: PlayerId,
    table: Table,
    stored: &StoredSeat,
) -> db::Result<()> {
    let sql = "UPDATE blackjack_seats SET version = $3, state = $4 WHERE player_id = $1 AND table_name = $2";
    let state = encode(&stored.seat)?;
    execute!(tx, sql, player, table.name(), stored.version, &state).map(drop)
}

fn encode(seat: &Seat) -> db::Result<String> {
    serde_json::to_string(seat).map_err(|error| sqlx::Error::Encode(error.into()))
}
