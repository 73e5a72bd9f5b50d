//! The bluff match: four rounds of the duel with open hands, in which the attacker shows a card
//! and secretly chooses the rule. It is a kind of match whose opponent attacks first.

mod challenge;
mod demo;
mod detail;
pub mod engine;
mod export;
pub mod habits;
mod lifecycle;
mod messages;
mod moves;
mod play;
mod status;
mod store;
mod summary;
pub mod timed;
mod view;

use axum::routing::get;
pub use demo::DemoMatches;
pub use lifecycle::Bluffs;

use crate::{matches::withdraw, web::Router};

pub fn router() -> Router {
    Router::new()
        .route("/bluff/new", get(challenge::show).post(challenge::submit))
        .route("/bluff/{id}", get(detail::show))
        .route("/bluff/{id}/status", get(status::poll))
        .route("/bluff/{id}/accept", get(detail::redirect).post(moves::accept))
        .route("/bluff/{id}/move", get(detail::redirect).post(moves::submit))
        .route("/bluff/{id}/resign", get(detail::redirect).post(moves::resign))
        .route("/bluff/{id}/cancel", get(detail::redirect).post(withdraw::cancel))
        .route("/bluff/{id}/decline", get(detail::redirect).post(withdraw::decline))
}
