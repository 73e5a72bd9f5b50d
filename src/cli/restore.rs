//! `cardduel restore`.

use std::path::{self, PathBuf};

use anyhow::{Context, Result};

use super::progress::Progress;
use crate::{
    clock::Time,
    config::Config,
    db::{self, Tx, execute},
};

#[derive(clap::Args)]
pub struct Args {
    /// The backup to put in the database's place
    file: PathBuf,
    /// Cancel the backup's waiting games, whose rules players may have seen since
    #[arg(long)]
    cancel_waiting: bool,
}

pub async fn run(config: Config, Args { file, cancel_waiting }: Args) -> Result<()> {
    let (database, file) = (config.database.file()?, path::absolute(file)?);
    eprintln!("Verifying {}.", file.display());
    let progress = Progress::start("Copying", file.metadata().map_or(0, |file| file.len()));
    let adjust = async |tx: &mut Tx| {
        // Games played since the backup have revealed these hands' seeds.
        execute!(tx, "DELETE FROM hands")?;
        if cancel_waiting {
            let sql =
                "UPDATE games SET status = 'CANCELLED', ended_at = $1 WHERE status = 'WAITING'";
            execute!(tx, sql, Time::now())?;
        }
        Ok(())
    };
    let kept = db::restore(&file, database, |bytes| progress.reach(bytes), adjust).await;
    if let Some(kept) = kept.with_context(|| format!("cannot restore {}", config.database))? {
        println!("The database that was there is kept as {}.", kept.display());
    }
    println!("Restored {} from {}.", config.database, file.display());
    Ok(())
}
