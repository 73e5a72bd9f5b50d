//! `cardduel backup`.

use std::path::PathBuf;

use anyhow::Result;

use super::progress;
use crate::{config::Config, db::backup};

#[derive(clap::Args)]
pub struct Args {
    /// The new file to write
    #[arg(value_parser = super::absolute_path)]
    file: PathBuf,
}

pub async fn run(config: Config, Args { file }: Args) -> Result<()> {
    backup::write(&config.database, config.new_clock(), &file, &progress::of_steps()).await?;
    println!("Backed up {} to {}.", config.database, file.display());
    Ok(())
}
