//! The command line. Each subcommand has a file.

mod admin;
mod audit;
mod backup;
mod blackjack;
mod bluff;
mod check;
mod container;
mod copy;
mod demo;
mod healthcheck;
mod lan;
mod logging;
mod migrate;
mod progress;
mod rehearse;
mod restore;
mod serve;

use std::time::Duration;

use anyhow::Result;
use clap::{Parser, Subcommand};
use tokio::runtime::Runtime;

use crate::config::Config;

/// A self-hosted card duel. With no command, it migrates the database and serves the site.
///
/// Settings come from the environment, then from `.env`.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// Serve everyone on this Wi-Fi, and print the address with a QR code
    #[arg(long)]
    lan: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Create the database or bring it up to date
    Migrate,
    /// Validate the settings and audit the data
    Check,
    /// Copy the database to a file, even while people play
    Backup(backup::Args),
    /// Put a backup in the database's place
    Restore(restore::Args),
    /// Copy a SQLite site into an empty PostgreSQL database, and audit it
    CopyToPostgres(copy::Args),
    /// Manage admins and reset links
    #[command(subcommand)]
    Admin(admin::Command),
    /// Ask the running site whether it is ready
    Healthcheck,
    /// Fill an empty database with players and finished games
    Demo(demo::Args),
    /// Fill a tournament of the running site with simulated players
    Rehearse(rehearse::Args),
    /// Ask the blackjack coach
    Blackjack(blackjack::Args),
    /// Ask the solver of the bluff match
    Bluff(bluff::Args),
}

pub fn run() -> Result<()> {
    let Cli { lan, command } = Cli::parse();
    crate::games::register();
    let runtime = Runtime::new()?;
    let outcome = runtime.block_on(async {
        match command {
            None => serve::run(lan).await,
            Some(Command::Migrate) => migrate::run(settings()?).await,
            Some(Command::Check) => check::run(settings()?).await,
            Some(Command::Backup(args)) => backup::run(settings()?, args).await,
            Some(Command::Restore(args)) => restore::run(settings()?, args).await,
            Some(Command::CopyToPostgres(args)) => copy::run(settings()?, args).await,
            Some(Command::Admin(command)) => admin::run(settings()?, command).await,
            Some(Command::Healthcheck) => healthcheck::run(&settings()?),
            Some(Command::Demo(args)) => demo::run(settings()?, args).await,
            Some(Command::Rehearse(args)) => rehearse::run(settings()?, args).await,
            Some(Command::Blackjack(args)) => blackjack::run(args),
            Some(Command::Bluff(args)) => bluff::run(args),
        }
    });
    // Dropping the runtime would wait for every blocking task, however long.
    runtime.shutdown_timeout(Duration::from_millis(100));
    outcome
}

/// The settings for a command. The server puts their warnings in its log instead.
fn settings() -> Result<Config> {
    let config = Config::load()?;
    logging::start(&config)?;
    config.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(config)
}
