//! One page of any board, as `rankings/parts.html` draws it.

use axum::{extract::FromRequestParts, http::request::Parts};
use serde::Deserialize;

use super::rows::{self, BoardRow, Summary};
use crate::{
    boards::Board,
    db::{self, Conn},
    web::{App, Error, Pages, Query, Result, Viewer},
};

const PAGE_SIZE: i64 = 20;

#[derive(Default, Deserialize)]
#[serde(default)]
struct PageQuery {
    page: String,
}

/// The page that a request asks for. A board's path with `/me` after it gives the viewer's.
pub enum WantedPage {
    Number(String),
    Mine,
}

impl FromRequestParts<App> for WantedPage {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        if parts.uri.path().ends_with("/me") {
            return Viewer::from_request_parts(parts, app).await.map(|_| Self::Mine);
        }
        let Query(PageQuery { page }) = Query::from_request_parts(parts, app).await?;
        Ok(Self::Number(page))
    }
}

pub struct Standings {
    pub board: Board,
    pub podium: Vec<BoardRow>,
    /// How many of the page's first entries the podium shows. The list leaves those out.
    pub entries_on_podium: usize,
    pub rest: Vec<BoardRow>,
    pub mine: Option<BoardRow>,
    pub pages: Pages,
}

impl Standings {
    pub async fn load(
        conn: &mut Conn,
        board: Board,
        viewer: Option<&Viewer>,
        wanted: WantedPage,
    ) -> db::Result<Self> {
        let Some(Summary { id, players, mine }) = rows::find(conn, board, viewer).await? else {
            return Ok(Self::of_rows(board, Vec::new(), None));
        };
        let (pages, listed) = match (wanted, &mine) {
            (WantedPage::Number(asked), _) => (Pages::new(&asked, players, PAGE_SIZE), None),
            (WantedPage::Mine, Some(me)) => {
                let before = rows::count_before(conn, id, me).await?;
                (Pages::nearest(before / PAGE_SIZE + 1, players, PAGE_SIZE), Some(me))
            }
            (WantedPage::Mine, None) => (Pages::nearest(1, players, PAGE_SIZE), None),
        };
        let rest = match listed {
            Some(me) => rows::page_with(conn, id, me, pages.size, pages.offset()).await?,
            None => rows::page(conn, id, pages.size, pages.offset()).await?,
        };
        let first = if pages.current == 1 { &rest[..] } else { &[] };
        let podium = rows::podium_from(conn, id, first).await?;
        Ok(Self::new(board, podium, rest, mine, pages))
    }

    /// A short board that is not stored, such as a class's, on one page.
    pub fn of_rows(board: Board, rows: Vec<BoardRow>, viewer: Option<&Viewer>) -> Self {
        let is_mine = |row: &&BoardRow| viewer.is_some_and(|viewer| viewer.id == row.player.id);
        let mine = rows.iter().find(is_mine).cloned();
        let leaders = rows.iter().filter(|row| row.rank <= rows::PODIUM_RANKS && row.played);
        Self::new(board, leaders.cloned().collect(), rows, mine, Pages::nearest(1, 0, PAGE_SIZE))
    }

    /// Like [`Self::of_rows`], with the usual pages.
    pub fn page_of_rows(
        board: Board,
        rows: Vec<BoardRow>,
        viewer: Option<&Viewer>,
        wanted: WantedPage,
    ) -> Self {
        let (players, whole) = (rows.len() as i64, Self::of_rows(board, rows.clone(), viewer));
        let pages = match wanted {
            WantedPage::Number(asked) => Pages::new(&asked, players, PAGE_SIZE),
            WantedPage::Mine => {
                let before = rows.iter().position(|row| whole.is_mine(row)).unwrap_or(0) as i64;
                Pages::nearest(before / PAGE_SIZE + 1, players, PAGE_SIZE)
            }
        };
        let page =
            rows.into_iter().skip(pages.offset() as usize).take(PAGE_SIZE as usize).collect();
        let podium = if pages.current == 1 { whole.podium } else { Vec::new() };
        Self::new(board, podium, page, whole.mine, pages)
    }

    fn new(
        board: Board,
        podium: Vec<BoardRow>,
        mut rest: Vec<BoardRow>,
        mine: Option<BoardRow>,
        pages: Pages,
    ) -> Self {
        // The list begins at the first idle player, so that the page keeps the board's order.
        let entries_on_podium = podium
            .iter()
            .zip(&rest)
            .take_while(|(one, other)| one.player.id == other.player.id)
            .count();
        rest.drain(..entries_on_podium);
        Self { board, podium, entries_on_podium, rest, mine, pages }
    }

    pub fn is_empty(&self) -> bool {
        self.podium.is_empty() && self.rest.is_empty()
    }

    pub fn is_mine(&self, entry: &BoardRow) -> bool {
        self.mine.as_ref().is_some_and(|mine| mine.player.id == entry.player.id)
    }
}
