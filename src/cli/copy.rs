//! `cardduel copy-to-postgres`. It is one transaction, so a failure leaves the target empty.

use anyhow::{Context, Result, bail, ensure};

use super::{audit, progress::Progress};
use crate::{
    accounts::queries::any_players,
    config::{Config, Database},
    db::{Db, Tx, copy},
};

#[derive(clap::Args)]
pub struct Args {
    /// The empty database, as postgres://USER:PASSWORD@HOST/NAME
    url: String,
}

pub async fn run(config: Config, Args { url }: Args) -> Result<()> {
    let Some(postgres @ Database::Postgres(_)) = Database::parse(&url) else {
        bail!("the target must read postgres://USER:PASSWORD@HOST/NAME");
    };
    ensure!(config.database.file().is_ok(), "DATABASE_URL must name the SQLite database to copy");
    // A move made during the copy would be lost.
    let sqlite = Db::open_exclusively(&config.database, config.new_clock()).await?;
    let mut source = sqlite.read().await?;
    let tables = copy::tables(&mut source).await?;

    let target = Db::open(&postgres, config.new_clock()).await?;
    let work = async |tx: &mut Tx| {
        ensure!(!any_players(tx).await?, "{postgres} already has players");
        let progress = Progress::start("Copying", tables.iter().map(|(_, rows)| rows).sum());
        for (table, rows) in &tables {
            let copying = copy::table(&mut source, tx, table, |rows| progress.advance(rows));
            copying.await.with_context(|| format!("cannot copy {table}"))?;
            ensure!(copy::count(tx, table).await? == *rows, "{table} did not arrive whole");
        }
        tx.finish_bulk_load().await?;
        audit::run(tx).await
    };
    target.long_transaction(work).await?;
    println!("Copied and audited. Now set DATABASE_URL to {postgres}, with its password.");
    Ok(())
}
