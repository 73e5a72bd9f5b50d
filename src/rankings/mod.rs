//! Scores: every running total, ratings, seasons, and the boards.

mod audits;
mod board;
mod entries;
mod lifecycle;
mod page;
mod podium;
mod preview;
pub mod ratings;
pub mod scoring;
pub mod seasons;
mod standings;
mod ties;
pub mod totals;

use axum::routing::get;
pub use board::{Board, BoardRow};
pub use lifecycle::Rankings;
pub use preview::leaders;
pub use standings::{BoardQuery, Standings, Wanted};

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/rankings", get(page::all_time))
        .route("/rankings/me", get(page::my_all_time_page))
        .route("/rankings/week", get(page::week))
        .route("/rankings/week/me", get(page::my_week_page))
        .route("/rankings/bluff", get(page::bluff))
        .route("/rankings/bluff/me", get(page::my_bluff_page))
        .route("/rankings/season", get(page::season))
        .route("/rankings/season/me", get(page::my_season_page))
}
