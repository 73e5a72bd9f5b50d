//! `cardduel backup`.

use std::path::{self, PathBuf};

use anyhow::Result;

use super::progress::Progress;
use crate::{config::Config, db::backup};

#[derive(clap::Args)]
pub struct Args {
    /// The new file to write
    file: PathBuf,
}

pub async fn run(config: Config, Args { file }: Args) -> Result<()> {
    let (database, file) = (config.database.file()?, path::absolute(file)?);
    config.database.must_exist()?;
    let progress = Progress::start("Copying", database.metadata()?.len());
    backup::write(database, &file, |bytes| progress.reach(bytes)).await?;
    println!("Backed up {} to {}.", config.database, file.display());
    Ok(())
}
