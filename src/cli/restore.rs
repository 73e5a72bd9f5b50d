//! `cardduel restore`.

use std::path::{self, PathBuf};

use anyhow::{Context, Result};

use super::progress::Progress;
use crate::{
    config::Config,
    db::{self, Conn, Tx},
    feature::Restore,
    lifecycle,
};

#[derive(clap::Args)]
pub struct Args {
    /// The backup to put in the database's place
    file: PathBuf,
    /// Cancel all waiting games, not only those that the replaced database shows have ended
    #[arg(long)]
    cancel_waiting: bool,
}

pub async fn run(config: Config, Args { file, cancel_waiting }: Args) -> Result<()> {
    let (database, file) = (config.database.file()?, path::absolute(file)?);
    eprintln!("Verifying {}.", file.display());
    let progress = Progress::start("Copying", file.metadata().map_or(0, |file| file.len()));
    let adjust = async |tx: &mut Tx, replaced: Option<Conn>| {
        let mut restore =
            Restore { replaced, cancel_waiting, games_cancelled: 0, games_in_doubt: 0 };
        lifecycle::restore(tx, &mut restore).await?;
        let (cancelled, unknown) = (restore.games_cancelled, restore.games_in_doubt);
        if cancelled > 0 {
            eprintln!("Waiting games to cancel, as their rules may be known: {cancelled}");
        }
        if unknown > 0 {
            eprintln!(
                "warning: waiting games that may have been played since the backup: {unknown}. \
                 To cancel them, restore again with --cancel-waiting"
            );
        }
        Ok(())
    };
    let kept =
        db::restore(&file, database, config.new_clock(), |bytes| progress.reach(bytes), adjust)
            .await;
    if let Some(kept) = kept.with_context(|| format!("cannot restore {}", config.database))? {
        println!("The database that was there is kept as {}.", kept.display());
    }
    println!("Restored {} from {}.", config.database, file.display());
    Ok(())
}
