//! Two blackjack tables and their coach. `docs/blackjack.md` has the routes and the rules.

mod account;
mod board;
mod chips;
mod coaching;
pub mod engine;
mod moves;
mod records;
mod rounds;
mod seats;
mod table;
mod words;

pub use account::{export, forget};
use axum::routing::get;

use crate::{clock::Time, web::Router};

pub fn router() -> Router {
    Router::new()
        .route("/blackjack/{table}", get(table::show).post(moves::submit))
        .route("/blackjack/{table}/records", get(board::show))
}

/// Writes a time as RFC 3339, for the export.
fn timestamp<S: serde::Serializer>(time: &Time, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&time.timestamp())
}
