//! Card Duel. `docs/architecture.md` maps the modules.

mod accounts;
mod admin;
mod blackjack;
mod cli;
mod clock;
mod config;
mod db;
mod games;
mod lobby;
mod player;
mod profile;
mod rankings;
mod server;
mod token;
mod web;

use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
