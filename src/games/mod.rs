//! The duel: one player attacks with a card, the other counters, and a hidden rule decides.

mod access;
mod attack;
pub mod blocks;
mod counter;
mod demo;
mod detail;
mod ending;
mod game;
mod link;
mod list;
mod moves;
mod news;
mod opponents;
pub mod queries;
mod receipt;
mod recovery;
mod rules;
pub mod tally;
pub mod view;

use axum::routing::{get, post};
pub use demo::Season;
pub use game::{GameId, Status};
pub use moves::{cancel_all, expire_some, forget};
pub use recovery::{Recovery, after_restore};

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/games", get(list::show))
        .route("/games/attack", get(attack::show).post(attack::submit))
        .route("/games/news", get(news::poll))
        .route("/games/{id}", get(detail::show))
        .route("/games/{id}/status", get(news::status))
        .route("/games/{id}/counter", get(detail::back).post(counter::submit))
        .route("/games/{id}/cancel", get(detail::back).post(ending::cancel))
        .route("/games/{id}/decline", get(detail::back).post(ending::decline))
        .route("/challenges/{token}", get(link::show).post(link::accept))
        .route("/players/{id}/block", post(blocks::block))
        .route("/players/{id}/unblock", post(blocks::unblock))
}
