//! `cardduel check`: the settings and the data.

use anyhow::Result;

use super::audit;
use crate::{config::Config, db::Db};

pub async fn run(config: Config) -> Result<()> {
    println!("The settings are valid.");
    println!("  Public address: {}", config.public_url.origin());
    println!("  Listening on:   {}", config.listen);
    if let Some(https) = &config.https {
        println!("  HTTPS on:       {}", https.listen);
    }
    println!("  Database:       {}", config.database);
    let db = Db::open_existing(&config.database, config.new_clock()).await?;
    audit::run(&mut db.long_read().await?).await?;
    db.close().await;
    println!("The data is sound.");
    Ok(())
}
