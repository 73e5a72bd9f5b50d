//! A running site, its visitors, and the pages that they see.

mod blackjack;
mod bluff;
mod class;
mod client;
mod clock;
mod cluster;
mod database;
mod decryption;
mod duel;
mod form;
mod metrics;
mod page;
pub mod pebble;
pub mod providers;
pub mod push_service;
mod site;
mod sources;
mod template;
mod tournament;

use std::time::Duration;

pub use blackjack::{CASINO, CLASSIC};
pub use bluff::hand;
pub use class::Class;
pub use client::{Client, PASSWORD};
pub use clock::{DAY, MINUTE};
pub use cluster::Cluster;
pub use database::{Database, OwnPostgres};
pub use decryption::BrowserKeys;
pub use form::Form;
pub use metrics::until_polls_are_open;
pub use page::Page;
pub use site::{Site, free_port};
pub use sources::{captures, production_sources, read_all, read_each, statements};
pub use tournament::{Night, Tournament, resign_after_a_move};

/// Waits for something that another process does in its own time.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    for _ in 0..3000 {
        if holds().await {
            return;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    panic!("gave up waiting until {what}");
}
