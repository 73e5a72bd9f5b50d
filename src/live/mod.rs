//! The server's half of `live.js`. The answer to its poll, and to a form that it sends, carries the
//! player's news and the page as it is now, so that a move takes one trip.
//!
//! Pages are drawn by their ordinary handlers, which need to know nothing of this.

mod answer;
mod form;
mod pages;
mod poll;
mod tabs;

use std::sync::Arc;

use axum::{Extension, routing::get};
pub use form::answer_with_page;

use crate::web::Router;

#[derive(Clone)]
pub struct Live {
    pages: pages::Pages,
    tabs: Arc<tabs::Tabs>,
}

impl Live {
    /// `pages` has the routes that draw pages, without the layers that a request has passed already.
    pub fn new(pages: axum::Router) -> Self {
        Self { pages: pages::Pages(pages), tabs: Arc::default() }
    }
}

pub fn router(live: Live) -> Router {
    Router::new().route("/games/news", get(poll::wait_for_news)).route_layer(Extension(live))
}
