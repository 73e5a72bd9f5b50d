//! The list of seasons, the latest first.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use crate::{
    accounts::admission::BoardReader,
    rankings::seasons::{self, Season},
    web::{App, Layout, Query, Result, cut_to_page, render, whole_number},
};

const PAGE_SIZE: i64 = 50;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ListQuery {
    before: String,
}

#[derive(Template)]
#[template(path = "seasons/list.html")]
struct ListPage {
    layout: Layout,
    seasons: Vec<Season>,
    has_older: bool,
}

pub async fn show(
    State(app): State<App>,
    _: BoardReader,
    layout: Layout,
    Query(query): Query<ListQuery>,
) -> Result<Response> {
    let before = whole_number(&query.before).unwrap_or(i64::MAX);
    let mut seasons = seasons::latest(&mut app.db.read().await?, before, PAGE_SIZE + 1).await?;
    let has_older = cut_to_page(&mut seasons, PAGE_SIZE);
    render(&ListPage { layout, seasons, has_older })
}
