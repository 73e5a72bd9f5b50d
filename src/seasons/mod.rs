//! The pages of past seasons, which bring boards and tournaments together. `rankings` has the data.

mod list;
mod page;

use axum::routing::get;

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/seasons", get(list::show))
        .route("/seasons/{id}", get(page::show))
        .route("/seasons/{id}/me", get(page::show))
        .route("/seasons/{id}/{game}", get(page::show))
        .route("/seasons/{id}/{game}/me", get(page::show))
}
