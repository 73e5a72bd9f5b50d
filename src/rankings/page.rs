//! The boards' pages.

use askama::Template;
use axum::{Extension, extract::State, response::Response};

use super::{
    rows::{self, BoardRow},
    seasons::{self, Season},
    standings::{Standings, WantedPage},
};
use crate::{
    accounts::admission::BoardReader,
    boards::Board,
    web::{App, Error, Layout, Result, render},
};

/// Which of today's boards a route shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    AllTime,
    Week,
    Bluff,
    Season,
    /// `tournaments` has its route.
    Cup,
}

#[derive(Template)]
#[template(path = "rankings/board.html")]
pub struct BoardPage {
    pub layout: Layout,
    pub tab: Tab,
    pub standings: Standings,
    pub last_week: Vec<BoardRow>,
    /// The running season, if this is one of its boards.
    pub season: Option<Season>,
}

impl BoardPage {
    fn path(&self) -> &str {
        match self.tab {
            Tab::AllTime => "/rankings",
            Tab::Week => "/rankings/week",
            Tab::Bluff => "/rankings/bluff",
            Tab::Season => "/rankings/season",
            Tab::Cup => "/rankings/cup",
        }
    }

    /// A link to the running season's board must still open that season once the next has begun.
    fn lasting_path(&self) -> String {
        self.season
            .as_ref()
            .map_or(self.path().into(), |season| self.standings.board.path_in(&season.id))
    }

    fn name(&self) -> String {
        match (&self.season, self.tab) {
            (_, Tab::Cup) => self.layout.t("cup-title").to_string(),
            (Some(season), _) => season.name.clone(),
            (None, Tab::Week) => self.layout.t("board-week").to_string(),
            (None, Tab::Bluff) => self.layout.t("bluff-title").to_string(),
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
    _: BoardReader,
    layout: Layout,
    wanted: WantedPage,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let (board, season) = match tab {
        Tab::AllTime => (Board::ALL_TIME, None),
        Tab::Week => (Board::ALL_TIME.in_week_of(app.clock.today()), None),
        Tab::Bluff => (Board::of("BLUFF"), None),
        Tab::Cup => return Err(Error::NotFound),
        Tab::Season => match seasons::running(&mut conn).await? {
            Some(season) => (Board::ALL_TIME.in_season(season.id), Some(season)),
            None => return render(&NoSeasonPage { layout }),
        },
    };
    let standings = Standings::load(&mut conn, board, layout.viewer.as_ref(), wanted).await?;
    let last_week = match board.week {
        Some(monday) if standings.pages.current == 1 => {
            rows::podium(&mut conn, board.in_week_of(monday.plus(-7))).await?
        }
        _ => Vec::new(),
    };
    drop(conn);
    render(&BoardPage { layout, tab, standings, last_week, season })
}
