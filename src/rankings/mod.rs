//! Scores: every running total, the all-time board and this week's.

mod audits;
mod board;
mod lifecycle;
mod page;
pub mod scoring;
pub mod totals;

use axum::routing::get;
pub use board::{Board, remove_empty_counts};
pub use lifecycle::Rankings;

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/rankings", get(page::all_time))
        .route("/rankings/me", get(page::my_all_time_page))
        .route("/rankings/week", get(page::week))
        .route("/rankings/week/me", get(page::my_week_page))
}
