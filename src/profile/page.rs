//! A player's profile. It reads totals and a sample of the history, never the games themselves.

use askama::Template;
use axum::{extract::State, http::StatusCode, response::Response};

use super::{
    badges::{self, Badge},
    bluff_record::BluffRecord,
    chart::Chart,
    relation::Relation,
};
use crate::{
    accounts::{
        admission::Spectator,
        queries::{self, Member},
    },
    bluff::bots_beaten,
    boards::Board,
    daily::answers::PuzzleRecord,
    matches::Kind,
    people,
    player::{AccountStatus, PlayerId},
    rankings::{
        rows,
        seasons::{self, SeasonResult},
        totals::{self, HistoryPoint, Totals},
    },
    tournaments::{
        cup::{self, CupResult},
        trophies::{self, Nights, Trophy},
    },
    web::{App, Error, Layout, Message, Path, Problem, Result, render},
};

#[derive(Template)]
#[template(path = "profile/profile.html")]
struct ProfilePage {
    layout: Layout,
    member: Member,
    totals: Totals,
    /// A player has none before their first duel, or while they are suspended.
    rank: Option<i64>,
    history: Vec<HistoryPoint>,
    chart: Chart,
    bluff: Option<BluffRecord>,
    nights: Nights,
    trophies: Vec<Trophy>,
    season_trophies: Vec<SeasonResult>,
    cup_trophies: Vec<CupResult>,
    puzzles: PuzzleRecord,
    badges: Vec<Badge>,
    relation: Relation,
}

impl ProfilePage {
    fn game_of(&self, trophy: &SeasonResult) -> Option<Kind> {
        Kind::all().find(|kind| kind.form_value() == trophy.game)
    }
}

pub async fn show(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let member = queries::member(&mut conn, id).await?.ok_or(Error::NotFound)?;
    if !people::may_see(&mut conn, layout.viewer.as_ref(), &member).await? {
        return Err(Error::NotFound);
    }
    if member.is_guest {
        return Err(
            Problem::refused(StatusCode::NOT_FOUND, Message::new("guest-no-profile")).into()
        );
    }
    let (trophies, nights) = match layout.site().may_have_tournaments() {
        true => (trophies::of(&mut conn, id).await?, trophies::nights_of(&mut conn, id).await?),
        false => Default::default(),
    };
    let season_trophies = match layout.site().has_seasons {
        true => seasons::trophies_of(&mut conn, id).await?,
        false => Vec::new(),
    };
    let totals = totals::of(&mut conn, id).await?;
    let rank = rows::rank_of(&mut conn, Board::ALL_TIME, id).await?;
    let rank = rank.filter(|_| totals.record.games() > 0);
    let history = totals::history(&mut conn, id, &totals).await?;
    let bluff = BluffRecord::load(&mut conn, id).await?;
    let mut cup_trophies = match nights.count > 0 && layout.site().has_seasons {
        true => cup::results_of(&mut conn, id, true).await?,
        false => Vec::new(),
    };
    cup_trophies.retain(|result| result.rank <= rows::PODIUM_RANKS);
    let puzzles = PuzzleRecord::load(&mut conn, id, app.clock.today()).await?;
    let badges = badges::earned(&bots_beaten::by(&mut conn, id).await?, &totals, &nights, &puzzles);
    let relation = Relation::load(&mut conn, layout.viewer.as_ref(), id).await?;
    drop(conn);
    render(&ProfilePage {
        layout,
        member,
        totals,
        rank,
        chart: Chart::new(&history, 0),
        history,
        bluff,
        nights,
        trophies,
        season_trophies,
        cup_trophies,
        puzzles,
        badges,
        relation,
    })
}
