//! Logging in with Google, Kakao or Naver, by the authorization-code flow.

mod attempt;
mod buttons;
mod callback;
mod client;
pub mod identities;
mod kakao_webhook;
mod newcomer;
mod providers;
mod start;
mod symbols;

use axum::routing::{get, post};
pub use buttons::ProviderButtons;
pub use client::unlink_at_provider;
pub use providers::label;

use crate::web::Router;

pub(super) fn router() -> Router {
    Router::new()
        .route("/auth/{provider}", get(start::login))
        .route("/auth/{provider}/link", post(start::link))
        .route("/auth/{provider}/callback", get(callback::finish))
        .route("/auth/{provider}/name", get(newcomer::show).post(newcomer::submit))
        .route("/auth/{provider}/symbol", get(symbols::serve))
        .route("/auth/kakao/webhook", get(kakao_webhook::from_query).post(kakao_webhook::from_form))
}
