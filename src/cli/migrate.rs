//! `cardduel migrate`.

use anyhow::Result;

use crate::{config::Config, db::Db};

pub async fn run(config: Config) -> Result<()> {
    Db::open(&config.database, config.new_clock()).await?.close().await;
    println!("{} is up to date.", config.database);
    Ok(())
}
