//! `cardduel migrate`.

use anyhow::Result;

use crate::{config::Config, db::Db};

pub async fn run(config: Config) -> Result<()> {
    let db = Db::open(&config.database, config.new_clock()).await?;
    db.close().await;
    println!("{} is up to date.", config.database);
    Ok(())
}
