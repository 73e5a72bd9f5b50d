//! What `cardduel check` verifies about blackjack.

use super::engine::{Chips, Seat, Table, View};
use crate::{
    db::{self, Conn, fetch_all},
    feature::Audit,
    player::PlayerId,
};

/// How many players' seats are in memory at once.
const BATCH: i64 = 1_000;

pub const ALL: &[Audit] = &[
    // A round starts from the one before it, or from the 1,000 chips of a new run. The oldest
    // round that is kept has nothing to be compared with.
    Audit {
        fault: "blackjack rounds whose chips do not add up",
        count: "SELECT count(*) FROM (
                    SELECT staked, opening_bet, insurance, net, balance,
                           lag(balance) OVER (PARTITION BY player_id, table_name ORDER BY version) AS previous
                    FROM blackjack_rounds) AS chained
                WHERE net NOT BETWEEN -staked AND staked + staked / 2 OR opening_bet + insurance > staked
                   OR (balance - net NOT IN (previous, 1000)
                       AND NOT (balance = 1000000000 AND previous + net > balance))",
    },
    Audit {
        fault: "blackjack rounds or records that have no seat",
        count: "SELECT count(*) FROM (
                    SELECT player_id, table_name, version FROM blackjack_rounds
                    UNION ALL SELECT player_id, table_name, 0 FROM blackjack_records) AS kept
                WHERE NOT EXISTS (
                    SELECT 1 FROM blackjack_seats s WHERE s.player_id = kept.player_id
                      AND s.table_name = kept.table_name AND s.version >= kept.version)",
    },
    Audit {
        fault: "blackjack seats of deleted players",
        count: "SELECT count(*) FROM blackjack_seats s JOIN players p ON p.id = s.player_id
                WHERE p.status = 'DELETED'",
    },
];

/// A seat, with what the other tables say about it. One statement reads both, so they agree even
/// while the player is playing.
#[derive(sqlx::FromRow)]
struct SeatRow {
    player_id: PlayerId,
    table_name: String,
    state: String,
    last_balance: Option<Chips>,
    best_record: Option<Chips>,
}

/// Each fault with its count. A seat is JSON that only the engine reads, so SQL cannot audit it.
pub async fn seat_faults(conn: &mut Conn) -> db::Result<[(&'static str, i64); 3]> {
    let (mut unreadable, mut wrong_chips, mut wrong_records) = (0, 0, 0);
    let mut rows = seats_after(conn, PlayerId(0)).await?;
    while let Some(last) = rows.last().map(|row| row.player_id) {
        for row in rows {
            let view = serde_json::from_str(&row.state).map(|seat: Seat| seat.view());
            let Some(view) = view.ok().filter(|view| view.table.name() == row.table_name) else {
                unreadable += 1;
                continue;
            };
            wrong_chips += i64::from(!chips_add_up(&view, &row));
            wrong_records += i64::from(!record_fits(&view, &row));
        }
        rows = seats_after(conn, last).await?;
    }
    Ok([
        ("blackjack seats that cannot be read", unreadable),
        ("blackjack seats whose chips are not what the last round left", wrong_chips),
        ("blackjack records that do not match the most chips that the player held", wrong_records),
    ])
}

fn chips_add_up(view: &View, row: &SeatRow) -> bool {
    let open_round = view.round.as_ref().filter(|round| round.net.is_none());
    let stakes = open_round.into_iter().flat_map(|round| {
        round.hands.iter().map(|hand| hand.bet).chain(round.insurance.map(|side| side.bet))
    });
    let starting_balance = Seat::new(view.table).view().balance;
    let expected = if view.rounds == 0 { Some(starting_balance) } else { row.last_balance };
    expected == Some(stakes.fold(view.balance, Chips::saturating_add))
}

fn record_fits(view: &View, row: &SeatRow) -> bool {
    match view.table {
        // The peak becomes a record when the first round ends.
        Table::Casino => row.best_record == row.last_balance.map(|_| view.peak),
        Table::Classic => row.best_record.is_none_or(|best| best <= view.peak),
    }
}

/// The seats of the next players after this one who have any.
async fn seats_after(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<SeatRow>> {
    fetch_all!(
        conn,
        "SELECT player_id, table_name, state,
                (SELECT balance FROM blackjack_rounds WHERE player_id = s.player_id AND table_name = s.table_name
                 ORDER BY version DESC LIMIT 1) AS last_balance,
                (SELECT max(balance) FROM blackjack_records
                 WHERE player_id = s.player_id AND table_name = s.table_name) AS best_record
         FROM blackjack_seats s WHERE player_id IN (
             SELECT DISTINCT player_id FROM blackjack_seats WHERE player_id > $1 ORDER BY player_id LIMIT $2)
         ORDER BY player_id, table_name",
        player,
        BATCH,
    )
}
