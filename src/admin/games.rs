//! Browsing everyone's games.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use crate::{
    accounts::Admin,
    clock::SiteTime,
    matches::{Match, MatchId, Seat, queries},
    player::PlayerId,
    web::{App, Layout, Query, Result, cut_to_page, render, whole_number},
};

const PAGE_SIZE: i64 = 20;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GamesQuery {
    player: String,
    before: String,
}

#[derive(Template)]
#[template(path = "admin/games.html")]
struct GamesPage {
    layout: Layout,
    player: Option<PlayerId>,
    matches: Vec<Match>,
    has_older: bool,
    now: SiteTime,
}

pub async fn browse(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Query(query): Query<GamesQuery>,
) -> Result<Response> {
    let player = PlayerId::parse(&query.player);
    let before = MatchId(whole_number(&query.before).unwrap_or(i64::MAX));
    let mut conn = app.db.read().await?;
    let mut matches = queries::older_than(&mut conn, player, before, PAGE_SIZE + 1).await?;
    let has_older = cut_to_page(&mut matches, PAGE_SIZE);
    render(&GamesPage { layout, player, matches, has_older, now: app.clock.site_now() })
}
