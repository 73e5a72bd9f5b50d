//! A player's games, sent and received.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::{
    queries::Listing,
    view::{GameView, Side, Stage},
};
use crate::web::{App, Layout, Pages, Query, Result, Viewer, render};

const PAGE_SIZE: i64 = 4;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ListQuery {
    status: String,
    page: String,
}

#[derive(Template)]
#[template(path = "games/list.html")]
struct ListPage {
    layout: Layout,
    status: &'static str,
    games: Vec<GameView>,
    pages: Pages,
}

impl ListPage {
    fn address(&self) -> String {
        match self.status {
            "" => "/games?".into(),
            status => format!("/games?status={status}&"),
        }
    }
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Query(query): Query<ListQuery>,
) -> Result<Response> {
    let (status, listing) = match query.status.trim().to_ascii_lowercase().as_str() {
        "waiting" => ("waiting", Listing::WAITING),
        "finished" => ("finished", Listing::ENDED),
        _ => ("", Listing::ALL),
    };
    let (games, pages) =
        listing.page(&mut app.db.read().await?, viewer.id, &query.page, PAGE_SIZE).await?;
    render(&ListPage { layout, status, games, pages })
}
