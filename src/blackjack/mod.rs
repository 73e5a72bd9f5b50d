//! Two blackjack tables and their coach. `docs/blackjack.md` has the rules.

mod audits;
mod chips;
mod coaching;
pub mod engine;
mod lifecycle;
mod messages;
mod moves;
mod records;
mod records_page;
mod rounds;
mod seats;
mod switch;
mod table;

pub use audits::seat_faults;
use axum::routing::get;
pub use lifecycle::Blackjack;

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/blackjack/{table}", get(table::show).post(moves::submit))
        .route("/blackjack/{table}/records", get(records_page::show))
}
