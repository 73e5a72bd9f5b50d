//! `cardduel restore`.

use std::path::{self, PathBuf};

use anyhow::{Context, Result};

use super::progress::Progress;
use crate::{
    accounts::resets,
    config::Config,
    db::{self, Conn, Tx},
    games::{self, Recovery},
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
    let adjust = async |tx: &mut Tx, replaced: Option<&mut Conn>| {
        let Recovery { cancelled, unknown } =
            games::after_restore(tx, replaced, cancel_waiting).await?;
        if cancelled > 0 {
            eprintln!("Waiting games to cancel, as their rules may be known: {cancelled}");
        }
        if unknown > 0 {
            eprintln!(
                "warning: waiting games that may have been played since the backup: {unknown}. \
                 To cancel them, restore again with --cancel-waiting"
            );
        }
        resets::void_all(tx).await
    };
    let kept = db::restore(&file, database, |bytes| progress.reach(bytes), adjust).await;
    if let Some(kept) = kept.with_context(|| format!("cannot restore {}", config.database))? {
        println!("The database that was there is kept as {}.", kept.display());
    }
    println!("Restored {} from {}.", config.database, file.display());
    Ok(())
}
