//! The boards' pages.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::{
    board::{self, Board, BoardRow, PODIUM_RANKS},
    ratings,
};
use crate::{
    accounts::admission::Spectator,
    db::{self, Conn},
    player::Player,
    web::{App, Layout, Pages, Query, Result, Viewer, render},
};

const PAGE_SIZE: i64 = 20;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct BoardQuery {
    page: String,
}

enum Wanted<'a> {
    Page(&'a str),
    /// The page that the viewer is on.
    Mine,
}

#[derive(Template)]
#[template(path = "rankings/board.html")]
struct BoardPage {
    layout: Layout,
    board: Board,
    podium: Vec<BoardRow>,
    /// How many of the page's first entries the podium shows. The list leaves those out.
    entries_on_podium: usize,
    rest: Vec<BoardRow>,
    mine: Option<BoardRow>,
    last_week: Vec<BoardRow>,
    pages: Pages,
}

impl BoardPage {
    fn path(&self) -> &str {
        match self.board {
            Board::AllTime => "/rankings",
            Board::Week(_) => "/rankings/week",
            Board::Bluff => "/rankings/bluff",
        }
    }

    fn is_mine(&self, entry: &BoardRow) -> bool {
        self.mine.as_ref().is_some_and(|mine| mine.player.id == entry.player.id)
    }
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

async fn show(app: &App, layout: Layout, board: Board, wanted: Wanted<'_>) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let me = match &layout.viewer {
        Some(viewer) => on_board(&mut conn, viewer, board).await?,
        None => None,
    };
    let placing = board.placing(&mut conn, me.as_ref().map_or(0, |me| me.player.score)).await?;
    let pages = match (wanted, &me) {
        (Wanted::Page(asked), _) => Pages::new(asked, placing.players, PAGE_SIZE),
        (Wanted::Mine, Some(me)) => {
            let before = placing.rank - 1 + board.tied_before(&mut conn, &me.player).await?;
            Pages::nearest(before / PAGE_SIZE + 1, placing.players, PAGE_SIZE)
        }
        (Wanted::Mine, None) => Pages::nearest(1, placing.players, PAGE_SIZE),
    };
    let mut rest = board.entries(&mut conn, pages.size, pages.offset()).await?;
    let podium = board.podium(&mut conn, if pages.current == 1 { &rest } else { &[] }).await?;
    let last_week = match board {
        Board::Week(monday) if pages.current == 1 => {
            let week = Board::Week(monday.plus(-7));
            let first = week.entries(&mut conn, PODIUM_RANKS + 1, 0).await?;
            week.podium(&mut conn, &first).await?
        }
        _ => Vec::new(),
    };
    drop(conn);

    // The list begins at the first idle player, so that the page keeps the board's order.
    let entries_on_podium = podium
        .iter()
        .zip(&rest)
        .take_while(|(one, other)| one.player.id == other.player.id)
        .count();
    rest.drain(..entries_on_podium);
    let mine = me.map(|me| BoardRow { rank: placing.rank, ..me });
    render(&BoardPage { layout, board, podium, entries_on_podium, rest, mine, last_week, pages })
}

/// The viewer's entry on this board, still without its rank, if they are on it.
async fn on_board(conn: &mut Conn, viewer: &Viewer, board: Board) -> db::Result<Option<BoardRow>> {
    let entry = |score, provisional| {
        let player =
            Player { id: viewer.id, name: viewer.name.clone(), avatar: viewer.avatar, score };
        BoardRow { rank: 0, player, provisional }
    };
    Ok(match board {
        Board::AllTime => Some(entry(viewer.score, false)),
        Board::Week(week) => {
            board::weekly_score(conn, viewer.id, week).await?.map(|score| entry(score, false))
        }
        Board::Bluff => {
            let rating = ratings::of(conn, viewer.id).await?;
            rating.map(|rating| entry(rating.score, rating.is_provisional()))
        }
    })
}

fn this_week(app: &App) -> Board {
    Board::Week(app.clock.today().monday())
}
