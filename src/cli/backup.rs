//! `cardduel backup`.

use std::path::{self, PathBuf};

use anyhow::Result;

use super::progress;
use crate::{config::Config, db::backup};

#[derive(clap::Args)]
pub struct Args {
    /// The new file to write
    file: PathBuf,
}

pub async fn run(config: Config, Args { file }: Args) -> Result<()> {
    let file = path::absolute(file)?;
    backup::write(&config.database, config.new_clock(), &file, &progress::of_steps()).await?;
    println!("Backed up {} to {}.", config.database, file.display());
    Ok(())
}
