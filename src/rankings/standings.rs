//! One page of any board, as `rankings/parts.html` draws it.

use serde::Deserialize;

use super::rows::{self, BoardRow};
use crate::{
    boards::Board,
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
        let Some((id, players)) = rows::find(conn, board).await? else {
            let (podium, rest, pages) = (Vec::new(), Vec::new(), Pages::nearest(1, 0, PAGE_SIZE));
            return Ok(Self { board, podium, entries_on_podium: 0, rest, mine: None, pages });
        };
        let mine = match viewer {
            Some(viewer) => rows::of_player(conn, id, viewer.id).await?,
            None => None,
        };
        let pages = match (wanted, &mine) {
            (Wanted::Page(asked), _) => Pages::new(asked, players, PAGE_SIZE),
            (Wanted::Mine, Some(me)) => {
                let before = rows::count_before(conn, id, me).await?;
                Pages::nearest(before / PAGE_SIZE + 1, players, PAGE_SIZE)
            }
            (Wanted::Mine, None) => Pages::nearest(1, players, PAGE_SIZE),
        };
        let mut rest = rows::page(conn, id, pages.size, pages.offset()).await?;
        let first = if pages.current == 1 { &rest[..] } else { &[] };
        let podium = rows::podium_from(conn, id, first).await?;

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
