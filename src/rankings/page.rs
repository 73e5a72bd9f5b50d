//! The boards' pages.

use askama::Template;
use axum::{Extension, extract::State, response::Response};

use super::{
    board::{Board, BoardRow},
    seasons::{self, Season, SeasonGame},
    standings::{BoardQuery, Standings, Wanted},
};
use crate::{
    accounts::admission::Spectator,
    web::{App, Layout, Query, Result, Viewer, render},
};

/// Which of today's boards a route shows.
#[derive(Clone, Copy)]
pub enum Tab {
    AllTime,
    Week,
    Bluff,
    Season,
}

#[derive(Template)]
#[template(path = "rankings/board.html")]
struct BoardPage {
    layout: Layout,
    standings: Standings,
    last_week: Vec<BoardRow>,
    /// The running season, if this is its board.
    season: Option<Season>,
}

impl BoardPage {
    fn path(&self) -> &str {
        match self.standings.board {
            Board::AllTime => "/rankings",
            Board::Week(_) => "/rankings/week",
            Board::Bluff => "/rankings/bluff",
            Board::Season(..) => "/rankings/season",
        }
    }

    fn name(&self) -> String {
        match (&self.season, self.standings.board) {
            (Some(season), _) => season.name.clone(),
            (None, Board::Week(_)) => self.layout.t("board-week").to_string(),
            (None, Board::Bluff) => self.layout.t("bluff-title").to_string(),
            (None, _) => self.layout.t("board-all-time").to_string(),
        }
    }
}

#[derive(Template)]
#[template(path = "rankings/no_season.html")]
struct NoSeasonPage {
    layout: Layout,
}

pub async fn show(
    State(app): State<App>,
    Extension(tab): Extension<Tab>,
    _: Spectator,
    layout: Layout,
    Query(query): Query<BoardQuery>,
) -> Result<Response> {
    page(&app, layout, tab, Wanted::Page(&query.page)).await
}

pub async fn show_mine(
    State(app): State<App>,
    Extension(tab): Extension<Tab>,
    _: Viewer,
    layout: Layout,
) -> Result<Response> {
    page(&app, layout, tab, Wanted::Mine).await
}

async fn page(app: &App, layout: Layout, tab: Tab, wanted: Wanted<'_>) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let (board, season) = match tab {
        Tab::AllTime => (Board::AllTime, None),
        Tab::Week => (Board::Week(app.clock.today().monday()), None),
        Tab::Bluff => (Board::Bluff, None),
        Tab::Season => match seasons::running(&mut conn).await? {
            Some(season) => (Board::Season(season.id, SeasonGame::Duel), Some(season)),
            None => return render(&NoSeasonPage { layout }),
        },
    };
    let standings = Standings::load(&mut conn, board, layout.viewer.as_ref(), wanted).await?;
    let last_week = match board {
        Board::Week(monday) if standings.pages.current == 1 => {
            Board::Week(monday.plus(-7)).podium(&mut conn).await?
        }
        _ => Vec::new(),
    };
    drop(conn);
    render(&BoardPage { layout, standings, last_week, season })
}
