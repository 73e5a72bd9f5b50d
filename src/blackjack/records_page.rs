//! A table's top 10, and the viewer's recent rounds there.

use askama::Template;
use axum::{extract::State, response::Response};

use super::{
    chips,
    engine::Table,
    messages,
    records::{self, TopRecord},
    rounds::{self, PastRound},
    switch::TurnedOn,
    table::{self, TableQuery},
};
use crate::{
    accounts::admission::Spectator,
    web::{App, Layout, Path, Query, Result, render},
};

#[derive(Template)]
#[template(path = "blackjack/records.html")]
struct RecordsPage {
    layout: Layout,
    table: Table,
    coach: bool,
    top: Vec<TopRecord>,
    recent: Vec<PastRound>,
}

impl RecordsPage {
    fn table_address(&self) -> String {
        table::path(self.table, self.coach)
    }

    fn tab_address(&self, tab: Table) -> String {
        table::records_path(tab, self.coach)
    }

    fn is_mine(&self, entry: &TopRecord) -> bool {
        self.layout.viewer.as_ref().is_some_and(|viewer| viewer.id == entry.player_id)
    }
}

pub async fn show(
    State(app): State<App>,
    _: TurnedOn,
    _: Spectator,
    layout: Layout,
    Path(table): Path<Table>,
    Query(query): Query<TableQuery>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let top = records::top(&mut conn, table).await?;
    let recent = match &layout.viewer {
        Some(viewer) => rounds::recent(&mut conn, viewer.id, table).await?,
        None => Vec::new(),
    };
    render(&RecordsPage { layout, table, coach: query.wants_coach(), top, recent })
}
