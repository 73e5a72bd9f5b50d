//! The command line. Each subcommand has a file.

mod admin;
mod audit;
mod backup;
mod blackjack;
mod bluff;
mod check;
mod console;
mod container;
mod copy;
mod demo;
mod desktop;
mod healthcheck;
mod lan;
mod logging;
mod migrate;
mod progress;
mod rehearse;
mod restore;
mod serve;

use std::{
    io,
    path::{self, PathBuf},
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use tokio::runtime::Runtime;

use crate::config::Config;

/// A self-hosted card duel. With no command, it migrates the database and serves the site.
///
/// Settings come from the environment, then from `.env`.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Serve everyone on this Wi-Fi, and print the address with a QR code
    #[arg(long)]
    lan: bool,
    /// Act as after a double click: use this user's data folder, serve the Wi-Fi and open a browser
    #[arg(long, conflicts_with = "lan")]
    desktop: bool,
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
    let mut cli = Cli::parse();
    ensure!(!cli.lan || cli.command.is_none(), "--lan starts the site, and takes no command");
    cli.desktop |= desktop::is_this_program();
    let has_window = cli.desktop && cli.command.is_none();
    run_command(cli).inspect_err(|error| {
        if has_window {
            desktop::show_failure(error);
        }
    })
}

fn run_command(Cli { lan, desktop, command }: Cli) -> Result<()> {
    if desktop {
        desktop::enter_data_folder()?;
    }
    crate::games::register();
    let runtime = Runtime::new()?;
    let outcome = runtime.block_on(async {
        match command {
            None if desktop => desktop::run().await,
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

/// Reads a file's name at once, since `--desktop` then changes the working folder.
fn absolute_path(typed: &str) -> io::Result<PathBuf> {
    path::absolute(typed)
}
