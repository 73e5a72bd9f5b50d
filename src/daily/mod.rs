//! Three puzzles a day: positions of the bluff match in which one card is clearly best. They move
//! no score.

pub mod answers;
mod lifecycle;
mod page;
mod puzzles;
mod rules;

use axum::routing::get;
pub use lifecycle::Daily;

use crate::web::Router;

pub fn router() -> Router {
    Router::new().route("/daily", get(page::show).post(page::submit))
}
