//! Tournaments that repeat every week.

use jiff::ToSpan;

use super::{
    model::{Phase, Tournament},
    store::{self, Settings},
    teams,
};
use crate::{
    clock::{HOUR, Time},
    db::{self, Tx, fetch_all},
};

/// A lobby that nobody has started for this long after its time moves on to the next week.
const MISSED_AFTER: i64 = 6 * HOUR;

/// Opens the next of each one that has finished, and moves on each one that never began.
pub async fn schedule(tx: &mut Tx) -> db::Result<()> {
    let weekly: Vec<Tournament> =
        fetch_all!(tx, "SELECT * FROM tournaments WHERE weekly ORDER BY id")?;
    for mut tournament in weekly {
        let Some(start) = tournament.starts_at else { continue };
        let starts_at = next_start(tx, start);
        if tournament.phase == Phase::Finished {
            let next =
                store::insert(tx, &Settings { starts_at, ..Settings::of(&tournament) }).await?;
            teams::copy_names(tx, tournament.id, next).await?;
            tournament.weekly = false;
            store::save(tx, &tournament).await?;
        } else if tournament.phase == Phase::Lobby && start.plus(MISSED_AFTER) < tx.now() {
            tournament.starts_at = starts_at;
            store::save_change(tx, &mut tournament).await?;
        }
    }
    Ok(())
}

/// The same weekday and time on the wall clock, in the first later week that is still to come.
fn next_start(tx: &Tx, start: Time) -> Option<Time> {
    let calendar = &tx.clock().calendar;
    let weeks = calendar.local(start).series(1.week()).skip(1);
    weeks.filter_map(|local| calendar.time(local)).find(|next| *next > tx.now())
}
