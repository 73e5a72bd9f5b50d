//! One page of any board, as `rankings/parts.html` draws it.

use serde::Deserialize;

use super::{
    board::{Board, BoardRow},
    entries::PageStart,
};
use crate::{
    db::{self, Conn},
    web::{Pages, Viewer},
};

const PAGE_SIZE: i64 = 20;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct BoardQuery {
    pub page: String,
}

#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Page(&'a str),
    /// The page that the viewer is on.
    Mine,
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
        wanted: Wanted<'_>,
    ) -> db::Result<Self> {
        let (players, mine) = board.size_and_entry_of(conn, viewer).await?;
        let pages = match (wanted, &mine) {
            (Wanted::Page(asked), _) => Pages::new(asked, players, PAGE_SIZE),
            (Wanted::Mine, Some(me)) => {
                let before = me.rank - 1 + board.tied_before(conn, &me.player).await?;
                Pages::nearest(before / PAGE_SIZE + 1, players, PAGE_SIZE)
            }
            (Wanted::Mine, None) => Pages::nearest(1, players, PAGE_SIZE),
        };
        let mut rest = match (wanted, &mine) {
            // The viewer's page starts within their own tie, which saves looking for its start.
            (Wanted::Mine, Some(me)) if pages.offset() >= me.rank => {
                let start = PageStart { score: me.player.score, above: me.rank - 1 };
                board.entries_from(conn, start, pages.size, pages.offset()).await?
            }
            _ => board.entries(conn, pages.size, pages.offset()).await?,
        };
        let podium = board.podium_from(conn, if pages.current == 1 { &rest } else { &[] }).await?;

        // The list begins at the first idle player, so that the page keeps the board's order.
        let entries_on_podium = podium
            .iter()
            .zip(&rest)
            .take_while(|(one, other)| one.player.id == other.player.id)
            .count();
        rest.drain(..entries_on_podium);
        Ok(Self { board, podium, entries_on_podium, rest, mine, pages })
    }

    pub fn is_empty(&self) -> bool {
        self.podium.is_empty() && self.rest.is_empty()
    }

    pub fn is_mine(&self, entry: &BoardRow) -> bool {
        self.mine.as_ref().is_some_and(|mine| mine.player.id == entry.player.id)
    }
}
