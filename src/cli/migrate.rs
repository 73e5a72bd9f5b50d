//! `cardduel migrate`.

use anyhow::Result;

use crate::{config::Config, db::Db};

pub async fn run(config: Config) -> Result<()> {
    Db::open(&config.database).await?.close().await;
    println!("{} is up to date.", config.database);
    Ok(())
}
