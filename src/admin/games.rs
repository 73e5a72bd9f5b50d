//! Browsing everyone's games.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::guard::Admin;
use crate::{
    games::{GameId, queries, view::Summary},
    player::{Participant, PlayerId},
    web::{App, Layout, Query, Result, render, whole_number},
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
    games: Vec<Summary>,
}

pub async fn browse(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Query(query): Query<GamesQuery>,
) -> Result<Response> {
    let (player, before) =
        (PlayerId::parse(&query.player), whole_number(&query.before).map(GameId));
    let games = queries::summaries(&mut app.db.read().await?, player, before, PAGE_SIZE).await?;
    render(&GamesPage { layout, player, games })
}
