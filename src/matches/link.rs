//! A challenge by link: a match whose opponent is whoever accepts first.

use askama::Template;
use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    creation,
    game::{GameTexts, Kind},
    limits::Usage,
    model::Match,
    queries,
    types::Status,
};
use crate::{
    accounts::{LoginContext, social::ProviderButtons},
    clock::SiteTime,
    db::{self, Conn, Tx},
    people::search,
    player::{Participant, PlayerId},
    site_settings::{self, Signup},
    token::Token,
    web::{App, Error, Layout, Message, Path, Problem, Result, Viewer, notice, render},
};

#[derive(Template)]
#[template(path = "matches/link.html")]
struct LinkPage {
    layout: Layout,
    buttons: ProviderButtons,
    context: LoginContext,
    texts: GameTexts,
    challenger: Participant,
    expires_at: SiteTime,
    may_sign_up: bool,
}

enum Link {
    Open(Box<Match>),
    /// The visitor is in this game already, and goes to its page.
    Mine(Response),
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    buttons: ProviderButtons,
    Path(token): Path<String>,
) -> Result<Response> {
    refuse_pupil(layout.viewer.as_ref())?;
    let mut conn = app.db.read().await?;
    let visitor = layout.viewer.as_ref().map(|viewer| viewer.id);
    match follow(&mut conn, &token, visitor, app.clock.site_now()).await? {
        Link::Mine(redirect) => Ok(redirect),
        Link::Open(match_) => {
            let may_sign_up = site_settings::signup(&mut conn).await? == Signup::Open;
            let (texts, challenger, expires_at) =
                (match_.kind.texts(), match_.challenger(), match_.deadline);
            let context = LoginContext::to(&layout.here);
            render(&LinkPage {
                layout,
                buttons,
                context,
                texts,
                challenger,
                expires_at,
                may_sign_up,
            })
        }
    }
}

pub async fn accept(
    State(app): State<App>,
    viewer: Viewer,
    Path(token): Path<String>,
) -> Result<Response> {
    refuse_pupil(Some(&viewer))?;
    app.limits.challenges.check(&viewer.id)?;
    let challenger =
        match follow(&mut app.db.read().await?, &token, Some(viewer.id), app.clock.site_now())
            .await?
        {
            Link::Mine(redirect) => return Ok(redirect),
            Link::Open(match_) => match_.challenger_id,
        };
    let work = async |tx: &mut Tx| {
        // Someone else may have accepted it since it was read.
        let now = tx.site_now();
        let match_ = match follow(tx, &token, Some(viewer.id), now).await? {
            Link::Mine(redirect) => return Ok(redirect),
            Link::Open(match_) => match_,
        };
        let usage = Usage::read(tx, challenger, Some(viewer.id), now).await?;
        usage.check_pair().map_err(|why| unusable(StatusCode::UNPROCESSABLE_ENTITY, why))?;
        creation::accept_link(tx, &match_, viewer.id).await?;
        match_.kind.accept(&app, tx, match_.id, viewer.id).await?;
        Ok(Redirect::to(&match_.path()).into_response())
    };
    app.db.transaction([challenger, viewer.id], work).await
}

fn refuse_pupil(viewer: Option<&Viewer>) -> Result<()> {
    match viewer.is_some_and(Viewer::is_pupil) {
        true => Err(Error::Forbidden(Message::new("pupil-no-links"))),
        false => Ok(()),
    }
}

async fn follow(
    conn: &mut Conn,
    token: &str,
    visitor: Option<PlayerId>,
    now: SiteTime,
) -> Result<Link> {
    let unknown = || unusable(StatusCode::NOT_FOUND, Message::new("link-unknown"));
    let token = Token::parse(token).ok_or_else(unknown)?;
    let match_ = queries::by_link(conn, &token).await?.ok_or_else(unknown)?;
    let is_mine = visitor.is_some_and(|id| match_.has_player(id));
    let why = match (match_.opponent_id, match_.status(now)) {
        (None, Status::Waiting) if is_mine => {
            return Ok(Link::Mine(notice::redirect(&match_.path(), "notice-own-link")));
        }
        _ if is_mine => return Ok(Link::Mine(Redirect::to(&match_.path()).into_response())),
        (None, Status::Waiting) => return Ok(Link::Open(Box::new(match_))),
        (None, Status::Expired) => Message::new("link-expired"),
        (None, _) => Message::new("link-cancelled"),
        (Some(_), _) => return Err(taken(conn, &match_, visitor).await?),
    };
    Err(unusable(StatusCode::GONE, why))
}

/// Offers to challenge the link's sender instead. A visitor is not told who that is.
async fn taken(conn: &mut Conn, match_: &Match, visitor: Option<PlayerId>) -> db::Result<Error> {
    let offer = match visitor {
        Some(me) => search::by_id(conn, me, match_.challenger_id)
            .await?
            .map(|sender| Message::new("challenge-named").with("name", sender.name)),
        None => match_.challenger().id().map(|_| Message::new("link-challenge-sender")),
    };
    let why = Message::new("link-used");
    let Some(offer) = offer else { return Ok(unusable(StatusCode::GONE, why)) };
    let problem = Problem::new(StatusCode::GONE, Message::new("link-dead-title"), why);
    Ok(problem.with_recovery_link(offer, match_.kind.challenge_path(match_.challenger_id)).into())
}

fn unusable(status: StatusCode, why: Message) -> Error {
    let new_challenge = Kind::all().next().map_or("/", |kind| kind.info().challenge_path);
    Problem::new(status, Message::new("link-dead-title"), why)
        .with_recovery_link(Message::new("link-start-own"), new_challenge)
        .into()
}
