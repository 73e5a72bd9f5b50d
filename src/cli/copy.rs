//! `cardduel copy-to-postgres`. It is one transaction, so a failure leaves the target empty.

use anyhow::{Result, bail, ensure};

use super::{audit, progress};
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
    let Some(ref postgres @ Database::Postgres(ref url)) = Database::parse(&url) else {
        bail!("the target must read postgres://USER:PASSWORD@HOST/NAME");
    };
    let is_sqlite = matches!(config.database, Database::Sqlite(_));
    ensure!(is_sqlite, "DATABASE_URL must name the SQLite database to copy");
    // A move made during the copy would be lost.
    let sqlite = Db::open_exclusively(&config.database, config.new_clock()).await?;
    let mut source = sqlite.read().await?;

    let target = Db::open_to_fill(url, config.new_clock()).await?;
    let work = async |tx: &mut Tx| {
        ensure!(!any_players(tx).await?, "{postgres} already has players");
        copy::to_postgres(&mut source, tx, &progress::of_steps()).await?;
        audit::run(tx).await
    };
    target.long_transaction(work).await?;
    println!("Copied and audited. Now set DATABASE_URL to {postgres}, with its password.");
    Ok(())
}
