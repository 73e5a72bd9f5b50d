//! A live match with whoever else wants one now: joining a seeker, or waiting for one.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    KIND,
    engine::Level,
    seeks::{self, Seekers},
};
use crate::{
    accounts::queries::{active_member, mark_active},
    db::{Scope, Tx},
    matches::{
        self, DailyLimit, MatchId,
        live::{self, LiveMatch, LivePlayer},
        queries,
    },
    player::PlayerId,
    web::{App, Error, Layout, Result, Viewer, notice, render},
};

const PAGE: &str = "/bluff/seek";
const MOVE_SECONDS: i64 = 20;
const SECONDS_BEFORE_BOT: i64 = 15;

#[derive(Template)]
#[template(path = "bluff/seek.html")]
struct SeekPage {
    layout: Layout,
    /// How many seconds the seek has lasted. There are none once it has ended.
    waited: Option<i64>,
}

/// With `wanted`, it joins that seeker or nobody. Anyone could be seeking, so it locks the site.
pub async fn join_or_seek(app: &App, me: PlayerId, wanted: Option<PlayerId>) -> Result<Response> {
    let work = async |tx: &mut Tx| {
        active_member(tx, me).await?.ok_or(Error::NotFound)?;
        // A second tap, or another seeker, has been quicker.
        if let Some(match_) = live::of_player(tx, me).await? {
            return Ok(Redirect::to(&match_.path()).into_response());
        }
        mark_active(tx, me).await?;
        let now = tx.site_now();
        let seekers = Vec::from_iter(Seekers::load(tx, me, now).await?.ids());
        for seeker in
            seekers.into_iter().filter(|seeker| wanted.is_none_or(|wanted| wanted == *seeker))
        {
            seeks::end(tx, seeker).await?;
            // A tournament may have dealt them a game meanwhile.
            if live::of_player(tx, seeker).await?.is_none() {
                let id = start(app, tx, me, seeker).await?;
                return Ok(Redirect::to(&KIND.path(id)).into_response());
            }
        }
        if wanted.is_some() {
            return Ok(notice::redirect("/", "notice-seeker-gone"));
        }
        seeks::begin(tx, me).await?;
        Ok(Redirect::to(PAGE).into_response())
    };
    app.db.transaction(Scope::WholeSite, work).await
}

/// Whoever has just tapped moves first, since they are surely looking.
async fn start(app: &App, tx: &mut Tx, me: PlayerId, seeker: PlayerId) -> Result<MatchId> {
    seeks::end(tx, me).await?;
    let [first, second] = [me, seeker].map(|id| LivePlayer { id, missed: false });
    let live = LiveMatch {
        kind: KIND,
        move_seconds: MOVE_SECONDS,
        tournament_id: None,
        first,
        second: Some(second),
    };
    let id = live::create(tx, live).await?;
    let match_ = queries::find(tx, id, me).await?.ok_or(Error::NotFound)?;
    matches::mark_friendly_at_limit(tx, &match_, DailyLimit::new(&app.config)).await?;
    Ok(id)
}

/// Each look at the page keeps the seek going.
pub async fn show(State(app): State<App>, viewer: Viewer, layout: Layout) -> Result<Response> {
    let work = async |tx: &mut Tx| -> Result<_> {
        let match_ = live::of_player(tx, viewer.id).await?;
        if match_.is_some() {
            seeks::end(tx, viewer.id).await?;
        }
        Ok((match_, seeks::keep(tx, viewer.id).await?.map(|began| tx.site_now().0 - began.0)))
    };
    match app.db.transaction([viewer.id], work).await? {
        (Some(match_), _) => Ok(Redirect::to(&match_.path()).into_response()),
        (None, waited) => render(&SeekPage { layout, waited }),
    }
}

pub async fn cancel(State(app): State<App>, viewer: Viewer) -> Result<Redirect> {
    let work = async |tx: &mut Tx| {
        seeks::end(tx, viewer.id).await?;
        live::of_player(tx, viewer.id).await
    };
    // Someone may have accepted just before, and the clock is then running.
    let match_ = app.db.transaction([viewer.id], work).await?;
    Ok(Redirect::to(&match_.map_or("/".into(), |match_| match_.path())))
}
