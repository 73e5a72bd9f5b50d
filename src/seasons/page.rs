//! A past season: its final boards, its tournaments' champions and its weekly winners.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use crate::{
    accounts::admission::BoardReader,
    bluff,
    boards::SeasonId,
    db::{self, Conn},
    matches::Kind,
    rankings::{
        Standings, WantedPage,
        rows::{self, BoardRow},
        seasons::{self, Season, WeeklyWinner},
    },
    tournaments::trophies::{self, Champion},
    web::{App, Error, Layout, Path, Result, render},
};

#[derive(Deserialize)]
pub struct BoardPath {
    id: SeasonId,
    /// A rated game. The board of points has no game in its path.
    game: Option<String>,
}

#[derive(Template)]
#[template(path = "seasons/season.html")]
struct SeasonPage {
    layout: Layout,
    season: Season,
    kind: Kind,
    standings: Standings,
    honours: Honours,
}

/// What a season's first page shows below the duel's board.
#[derive(Default)]
struct Honours {
    bluff_podium: Vec<BoardRow>,
    champions: Vec<Champion>,
    weekly_winners: Vec<WeeklyWinner>,
}

impl Honours {
    async fn load(conn: &mut Conn, season: SeasonId) -> db::Result<Self> {
        Ok(Self {
            bluff_podium: rows::podium(conn, bluff::KIND.board().in_season(season)).await?,
            champions: trophies::champions_in(conn, season).await?,
            weekly_winners: seasons::weekly_winners(conn, season).await?,
        })
    }
}

pub async fn show(
    State(app): State<App>,
    _: BoardReader,
    layout: Layout,
    Path(BoardPath { id, game }): Path<BoardPath>,
    wanted: WantedPage,
) -> Result<Response> {
    let in_path = |kind: &Kind| kind.board().has_ratings().then(|| kind.form_value()) == game;
    let kind = Kind::with_boards().find(in_path).ok_or(Error::NotFound)?;
    let mut conn = app.db.read().await?;
    let season = seasons::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    if season.ended_at.is_none() {
        return Ok(Redirect::to("/rankings/season").into_response());
    }
    let board = kind.board().in_season(id);
    let standings = Standings::load(&mut conn, board, layout.viewer.as_ref(), wanted).await?;
    let honours = match (board.has_ratings(), standings.pages.current) {
        (false, 1) => Honours::load(&mut conn, id).await?,
        _ => Honours::default(),
    };
    drop(conn);
    render(&SeasonPage { layout, season, kind, standings, honours })
}
