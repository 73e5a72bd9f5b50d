//! `cardduel demo`: a site that looks played in, for trials and benchmarks.

use anyhow::{Result, ensure};

use super::progress::Progress;
use crate::{
    accounts::{
        Password,
        queries::{any_players, create_demo_players},
    },
    bluff::DemoMatches,
    clock::DAY,
    config::Config,
    db::Db,
    duel::DemoData,
    matches::MatchId,
};

/// The bluff matches are played in these days before the first duel.
const BLUFF_PERIOD: i64 = 14 * DAY;
const MOST_BLUFF_MATCHES: u32 = 2000;

#[derive(clap::Args)]
pub struct Args {
    /// How many players to make, named player1 to playerN
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    players: u32,
    /// How many finished duels to play among them. One bluff match is added for every ten, up to 2,000
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    games: u32,
    /// The password of every player
    #[arg(long)]
    password: String,
}

pub async fn run(config: Config, Args { players, games, password }: Args) -> Result<()> {
    ensure!(players >= 2 || games == 0, "a game needs two players. Raise --players");
    let hash = Password::typed(&password).hash_on_this_thread(config.cheap_hashes)?;
    let db = Db::open(&config.database, config.new_clock()).await?;

    let taken = any_players(&mut db.read().await?).await?;
    ensure!(!taken, "{} already has players. Point DATABASE_URL at an empty one", config.database);

    let data = DemoData::new(players, games, db.clock().now());
    let (joined_at, matches) = (data.start.plus(-BLUFF_PERIOD), MOST_BLUFF_MATCHES.min(games / 10));
    let bluffs = DemoMatches::new(players, matches, joined_at..data.start)?;
    let progress = Progress::start("Writing", 1 + DemoData::STEPS);
    db.long_transaction(async |tx| {
        tx.prepare_bulk_load().await?;
        create_demo_players(tx, &hash, joined_at, &data.active_at).await?;
        bluffs.store(tx).await?;
        progress.advance(1);
        data.store(tx, MatchId(i64::from(matches) + 1), || progress.advance(1)).await?;
        tx.finish_bulk_load().await
    })
    .await?;
    db.close().await;
    println!("Made {players} players, player1 to player{players}, and {games} games.");
    println!("Also made {matches} bluff matches.");
    Ok(())
}
