//! The page that shows what admins have done.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use crate::{
    accounts::{
        Admin,
        admin_log::{self, Line},
    },
    web::{App, Layout, Query, Result, cut_to_page, render, whole_number},
};

const PAGE_SIZE: i64 = 30;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct LogQuery {
    before: String,
}

#[derive(Template)]
#[template(path = "admin/log.html")]
struct LogPage {
    layout: Layout,
    lines: Vec<Line>,
    has_older: bool,
}

pub(super) async fn show(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Query(query): Query<LogQuery>,
) -> Result<Response> {
    let before = whole_number(&query.before).unwrap_or(i64::MAX);
    let mut lines = admin_log::lines(&mut app.db.read().await?, before, PAGE_SIZE + 1).await?;
    let has_older = cut_to_page(&mut lines, PAGE_SIZE);
    render(&LogPage { layout, lines, has_older })
}
