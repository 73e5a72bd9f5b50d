//! A table's top 10, and the viewer's recent rounds there.

use askama::Template;
use axum::{extract::State, response::Response};

use super::{
    chips,
    engine::Table,
    messages,
    records::{self, TopRecord},
    rounds::{self, PastRound},
};
use crate::{
    accounts::admission::Spectator,
    web::{App, Layout, Path, Result, render},
};

#[derive(Template)]
#[template(path = "blackjack/records.html")]
struct RecordsPage {
    layout: Layout,
    table: Table,
    top: Vec<TopRecord>,
    recent: Vec<PastRound>,
}

impl RecordsPage {
    fn is_mine(&self, entry: &TopRecord) -> bool {
        self.layout.viewer.as_ref().is_some_and(|viewer| viewer.id == entry.player_id)
    }
}

pub async fn show(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Path(table): Path<Table>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let top = records::top(&mut conn, table).await?;
    let recent = match &layout.viewer {
        Some(viewer) => rounds::recent(&mut conn, viewer.id, table).await?,
        None => Vec::new(),
    };
    render(&RecordsPage { layout, table, top, recent })
}
