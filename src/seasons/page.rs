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
    boards::{Board, SeasonId},
    db::{self, Conn},
    matches::Kind,
    rankings::{
        Standings, WantedPage,
        rows::{self, BoardRow},
        seasons::{self, Season, WeeklyWinner},
    },
    tournaments::{
        cup,
        trophies::{self, Champion},
    },
    web::{App, Error, Layout, Path, Result, render},
};

#[derive(Deserialize)]
pub struct BoardPath {
    id: SeasonId,
    /// A rated game, or the cup. The board of points has no game in its path.
    game: Option<String>,
}

#[derive(Template)]
#[template(path = "seasons/season.html")]
struct SeasonPage {
    layout: Layout,
    season: Season,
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
    let mut boards = Kind::with_boards().map(Kind::board).chain([Board::CUP]);
    let board = boards.find(|board| board.slug() == game).ok_or(Error::NotFound)?.in_season(id);
    let mut conn = app.db.read().await?;
    let season = seasons::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    if season.ended_at.is_none() {
        return Ok(Redirect::to(if board.is_cup() { "/rankings/cup" } else { "/rankings/season" })
            .into_response());
    }
    let standings = match board.is_cup() {
        true => cup::standings(&mut conn, Some(id), &layout, wanted).await?,
        false => Standings::load(&mut conn, board, layout.viewer.as_ref(), wanted).await?,
    };
    let honours = match (game, standings.pages.current) {
        (None, 1) => Honours::load(&mut conn, id).await?,
        _ => Honours::default(),
    };
    drop(conn);
    render(&SeasonPage { layout, season, standings, honours })
}
