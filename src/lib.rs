//! Card Duel, a self-hosted multiplayer card game. `docs/architecture.md` maps the modules.
//!
//! The library has no public interface. Run the `cardduel` binary, and use it through HTTP.

mod accounts;
mod admin;
mod blackjack;
mod bluff;
mod boards;
mod cards;
mod classes;
mod cli;
mod clock;
mod config;
mod daily;
mod db;
mod duel;
mod feature;
mod games;
mod lifecycle;
mod live;
mod lobby;
mod matches;
mod notifications;
mod people;
mod player;
mod profile;
mod push;
mod rankings;
mod seasons;
mod seed;
mod server;
mod site_settings;
mod token;
mod tournaments;
mod viewers;
mod web;

/// What the binary, the tests and the benchmarks need. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        blackjack::engine as blackjack_engine,
        bluff::engine as bluff_engine,
        cards::{Card, Hand, Rule},
        cli::run as run_command_line,
        clock::{Clock, Time},
        config::Config,
        db::PLANNER_SETTINGS,
        player::search_terms::terms as search_terms,
        server::serve,
    };
}
