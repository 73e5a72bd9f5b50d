//! Scores: every running total, ratings, seasons, and the pages of the boards.

mod audits;
mod glicko;
mod lifecycle;
mod page;
mod preview;
pub mod ratings;
pub mod rows;
pub mod scoring;
mod season_ratings;
pub mod seasons;
mod standings;
pub mod totals;

use axum::{Extension, routing::get};
pub use lifecycle::Rankings;
pub use page::{BoardPage, Tab};
pub use preview::leaders;
pub use standings::{Standings, WantedPage};

use crate::web::Router;

pub fn router() -> Router {
    let [all_time, week, bluff, season] =
        [Tab::AllTime, Tab::Week, Tab::Bluff, Tab::Season].map(Extension);
    Router::new()
        .route("/rankings", get(page::show).layer(all_time))
        .route("/rankings/me", get(page::show).layer(all_time))
        .route("/rankings/week", get(page::show).layer(week))
        .route("/rankings/week/me", get(page::show).layer(week))
        .route("/rankings/bluff", get(page::show).layer(bluff))
        .route("/rankings/bluff/me", get(page::show).layer(bluff))
        .route("/rankings/season", get(page::show).layer(season))
        .route("/rankings/season/me", get(page::show).layer(season))
}
