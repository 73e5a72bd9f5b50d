//! Running every feature's audits, for `check` and `copy-to-postgres`.

use super::progress::Progress;
use crate::{
    blackjack,
    db::{self, Conn, fetch_one},
    lifecycle,
};

/// Fails with a line for each fault.
pub async fn run(conn: &mut Conn) -> anyhow::Result<()> {
    let faults = faults(conn).await?;
    anyhow::ensure!(faults.is_empty(), "the data has faults:\n  {}", faults.join("\n  "));
    Ok(())
}

async fn faults(conn: &mut Conn) -> db::Result<Vec<String>> {
    let audits = lifecycle::audits();
    let progress = Progress::start("Auditing", audits.len() as u64 + 2);
    let mut faults = conn.damage().await?;
    progress.advance(1);
    let mut counts = Vec::new();
    for audit in audits {
        let (count,): (i64,) = fetch_one!(conn, audit.count)?;
        counts.push((audit.fault, count));
        progress.advance(1);
    }
    counts.extend(blackjack::seat_faults(conn).await?);
    progress.advance(1);
    let found = counts.into_iter().filter(|(_, count)| *count > 0);
    faults.extend(found.map(|(fault, count)| format!("{fault}: {count}")));
    Ok(faults)
}
