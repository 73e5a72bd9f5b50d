//! The pages of past seasons, which bring boards and tournaments together. `rankings` has the data.

mod list;
mod page;

use axum::{Extension, routing::get};

use crate::{rankings::BoardGame, web::Router};

pub fn router() -> Router {
    let (duel, bluff) = (Extension(BoardGame::Duel), Extension(BoardGame::Bluff));
    Router::new()
        .route("/seasons", get(list::show))
        .route("/seasons/{id}", get(page::show).layer(duel))
        .route("/seasons/{id}/me", get(page::show_mine).layer(duel))
        .route("/seasons/{id}/bluff", get(page::show).layer(bluff))
        .route("/seasons/{id}/bluff/me", get(page::show_mine).layer(bluff))
}
