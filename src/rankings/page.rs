//! The boards' pages.

use askama::Template;
use axum::{extract::State, response::Response};

use super::{
    board::{Board, BoardRow},
    seasons::{self, Season, SeasonGame},
    standings::{BoardQuery, Standings, Wanted},
};
use crate::{
    accounts::admission::Spectator,
    web::{App, Layout, Query, Result, Viewer, render},
};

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

pub async fn all_time(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Query(query): Query<BoardQuery>,
) -> Result<Response> {
    show(&app, layout, Board::AllTime, Wanted::Page(&query.page)).await
}

pub async fn week(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Query(query): Query<BoardQuery>,
) -> Result<Response> {
    show(&app, layout, this_week(&app), Wanted::Page(&query.page)).await
}

pub async fn my_all_time_page(
    State(app): State<App>,
    _: Viewer,
    layout: Layout,
) -> Result<Response> {
    show(&app, layout, Board::AllTime, Wanted::Mine).await
}

pub async fn my_week_page(State(app): State<App>, _: Viewer, layout: Layout) -> Result<Response> {
    show(&app, layout, this_week(&app), Wanted::Mine).await
}

pub async fn bluff(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Query(query): Query<BoardQuery>,
) -> Result<Response> {
    show(&app, layout, Board::Bluff, Wanted::Page(&query.page)).await
}

pub async fn my_bluff_page(State(app): State<App>, _: Viewer, layout: Layout) -> Result<Response> {
    show(&app, layout, Board::Bluff, Wanted::Mine).await
}

pub async fn season(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Query(query): Query<BoardQuery>,
) -> Result<Response> {
    show_season(&app, layout, Wanted::Page(&query.page)).await
}

pub async fn my_season_page(State(app): State<App>, _: Viewer, layout: Layout) -> Result<Response> {
    show_season(&app, layout, Wanted::Mine).await
}

async fn show(app: &App, layout: Layout, board: Board, wanted: Wanted<'_>) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let standings = Standings::load(&mut conn, board, layout.viewer.as_ref(), wanted).await?;
    let last_week = match board {
        Board::Week(monday) if standings.pages.current == 1 => {
            Board::Week(monday.plus(-7)).podium(&mut conn).await?
        }
        _ => Vec::new(),
    };
    drop(conn);
    render(&BoardPage { layout, standings, last_week, season: None })
}

async fn show_season(app: &App, layout: Layout, wanted: Wanted<'_>) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let Some(season) = seasons::running(&mut conn).await? else {
        return render(&NoSeasonPage { layout });
    };
    let board = Board::Season(season.id, SeasonGame::Duel);
    let standings = Standings::load(&mut conn, board, layout.viewer.as_ref(), wanted).await?;
    drop(conn);
    render(&BoardPage { layout, standings, last_week: Vec::new(), season: Some(season) })
}

fn this_week(app: &App) -> Board {
    Board::Week(app.clock.today().monday())
}
