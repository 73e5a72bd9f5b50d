//! `cardduel demo`: a site that looks played in, for trials and benchmarks.

use anyhow::{Result, ensure};

use super::progress::Progress;
use crate::{
    accounts::{Password, queries::any_players},
    config::Config,
    db::Db,
    duel::DemoData,
};

#[derive(clap::Args)]
pub struct Args {
    /// How many players to make, named player1 to playerN
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    players: u32,
    /// How many finished games to play among them
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    games: u32,
    /// The password of every player
    #[arg(long)]
    password: String,
}

pub async fn run(config: Config, Args { players, games, password }: Args) -> Result<()> {
    ensure!(players >= 2 || games == 0, "a game needs two players. Raise --players");
    let hash = Password::typed(&password).hash_on_this_thread()?;
    let db = Db::open(&config.database, config.new_clock()).await?;

    let taken = any_players(&mut db.read().await?).await?;
    ensure!(!taken, "{} already has players. Point DATABASE_URL at an empty one", config.database);

    let data = DemoData::new(players, games, db.clock().now());
    let progress = Progress::start("Writing", DemoData::STEPS);
    db.long_transaction(async |tx| {
        tx.prepare_bulk_load().await?;
        data.store(tx, &hash, || progress.advance(1)).await?;
        tx.finish_bulk_load().await
    })
    .await?;
    db.close().await;
    println!("Made {players} players, player1 to player{players}, and {games} games.");
    Ok(())
}
