//! The command line. Each subcommand has a file.

mod demo;
mod progress;
mod serve;

use std::time::Duration;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// A self-hosted card duel. With no command, it migrates the database and serves the site.
///
/// Settings come from the environment, then from `.env`.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Fill an empty database with players and finished games
    Demo(demo::Args),
}

pub fn run() -> Result<()> {
    let command = Cli::parse().command;
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        match command {
            None => serve::run().await,
            Some(Command::Demo(args)) => demo::run(args).await,
        }
    });
    // Dropping the runtime would wait for every blocking task, however long.
    runtime.shutdown_timeout(Duration::from_millis(100));
    outcome
}
