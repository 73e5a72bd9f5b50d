//! The one-card duel: one player attacks with a card, the other counters, and a hidden rule
//! decides. It is a kind of match whose challenger is the attacker.

mod attack;
mod counter;
mod demo;
mod detail;
mod export;
mod hands;
mod lifecycle;
mod receipt;
mod status;
mod store;
mod summary;
pub mod timed;
mod timed_page;
mod view;

use axum::routing::get;
pub use demo::DemoData;
pub use lifecycle::Duels;

use crate::{matches::withdraw, web::Router};

pub fn router() -> Router {
    Router::new()
        .route("/games/attack", get(attack::show).post(attack::submit))
        .route("/games/{id}", get(detail::show))
        .route("/games/{id}/status", get(status::poll))
        .route("/games/{id}/attack", get(detail::redirect).post(timed_page::submit_attack))
        .route("/games/{id}/counter", get(detail::redirect).post(counter::submit))
        .route("/games/{id}/cancel", get(detail::redirect).post(withdraw::cancel))
        .route("/games/{id}/decline", get(detail::redirect).post(withdraw::decline))
}
