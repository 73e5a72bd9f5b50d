//! A past season: its final boards, its tournaments' champions and its weekly winners.

use askama::Template;
use axum::{
    Extension,
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use crate::{
    accounts::admission::Spectator,
    boards::SeasonId,
    db::{self, Conn},
    rankings::{
        BoardGame, BoardQuery, Standings, Wanted,
        rows::{self, BoardRow},
        seasons::{self, Season, WeeklyWinner},
    },
    tournaments::trophies::{self, Champion},
    web::{App, Error, Layout, Path, Query, Result, Viewer, render},
};

#[derive(Template)]
#[template(path = "seasons/season.html")]
struct SeasonPage {
    layout: Layout,
    season: Season,
    game: BoardGame,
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
            bluff_podium: rows::podium(conn, BoardGame::Bluff.board().in_season(season)).await?,
            champions: trophies::champions_in(conn, season).await?,
            weekly_winners: seasons::weekly_winners(conn, season).await?,
        })
    }
}

pub async fn show(
    State(app): State<App>,
    Extension(game): Extension<BoardGame>,
    _: Spectator,
    layout: Layout,
    Path(id): Path<SeasonId>,
    Query(query): Query<BoardQuery>,
) -> Result<Response> {
    page(&app, layout, id, game, Wanted::Page(&query.page)).await
}

pub async fn show_mine(
    State(app): State<App>,
    Extension(game): Extension<BoardGame>,
    _: Viewer,
    layout: Layout,
    Path(id): Path<SeasonId>,
) -> Result<Response> {
    page(&app, layout, id, game, Wanted::Mine).await
}

async fn page(
    app: &App,
    layout: Layout,
    id: SeasonId,
    game: BoardGame,
    wanted: Wanted<'_>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let season = seasons::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
    if season.ended_at.is_none() {
        return Ok(Redirect::to("/rankings/season").into_response());
    }
    let board = game.board().in_season(id);
    let standings = Standings::load(&mut conn, board, layout.viewer.as_ref(), wanted).await?;
    let honours = match (game, standings.pages.current) {
        (BoardGame::Duel, 1) => Honours::load(&mut conn, id).await?,
        _ => Honours::default(),
    };
    drop(conn);
    render(&SeasonPage { layout, season, game, standings, honours })
}
