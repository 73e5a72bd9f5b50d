//! The pages of past seasons, which bring boards and tournaments together. `rankings` has the data.

mod list;
mod page;

use axum::routing::get;

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/seasons", get(list::show))
        .route("/seasons/{id}", get(page::duel))
        .route("/seasons/{id}/me", get(page::my_duel_page))
        .route("/seasons/{id}/bluff", get(page::bluff))
        .route("/seasons/{id}/bluff/me", get(page::my_bluff_page))
}
