//! A table's top 10, and the viewer's recent rounds there.

use askama::Template;
use axum::{extract::State, response::Response};

use super::{
    chips,
    engine::Table,
    records::{self, Entry},
    rounds::{self, PastRound},
    words,
};
use crate::{
    accounts::admission::Spectator,
    web::{App, Frame, Path, Result, render},
};

#[derive(Template)]
#[template(path = "blackjack/records.html")]
struct RecordsPage {
    frame: Frame,
    table: Table,
    top: Vec<Entry>,
    recent: Vec<PastRound>,
}

impl RecordsPage {
    fn is_mine(&self, entry: &Entry) -> bool {
        self.frame.viewer.as_ref().is_some_and(|viewer| viewer.id == entry.player_id)
    }
}

pub async fn show(
    State(app): State<App>,
    _: Spectator,
    frame: Frame,
    Path(table): Path<Table>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let top = records::top(&mut conn, table).await?;
    let recent = match &frame.viewer {
        Some(viewer) => rounds::recent(&mut conn, viewer.id, table).await?,
        None => Vec::new(),
    };
    render(&RecordsPage { frame, table, top, recent })
}
