//! A challenge by link: a waiting game whose defender is whoever accepts first.

use askama::Template;
use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    game::{Game, Status},
    moves, opponents, queries,
};
use crate::{
    accounts::{
        LoginContext,
        admission::{self, Signup},
        social::ProviderButtons,
    },
    clock::Time,
    db::{Conn, Tx},
    player::{Participant, PlayerId},
    token::Token,
    web::{App, Error, Layout, Message, Path, Problem, Result, Viewer, notice, render},
};

#[derive(Template)]
#[template(path = "games/link.html")]
struct LinkPage {
    layout: Layout,
    buttons: ProviderButtons,
    context: LoginContext,
    attacker: Participant,
    expires_at: Time,
    may_sign_up: bool,
}

enum Link {
    Open(Box<Game>),
    /// The visitor is in this game already, and goes to its page.
    Mine(Response),
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    buttons: ProviderButtons,
    Path(token): Path<String>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let visitor = layout.viewer.as_ref().map(|viewer| viewer.id);
    match follow(&mut conn, &token, visitor, Time::now()).await? {
        Link::Mine(redirect) => Ok(redirect),
        Link::Open(game) => {
            let may_sign_up = admission::signup(&mut conn).await? == Signup::Open;
            let (attacker, expires_at) = (game.attacker(), game.expires_at);
            let context = LoginContext::to(&layout.here);
            render(&LinkPage { layout, buttons, context, attacker, expires_at, may_sign_up })
        }
    }
}

pub async fn accept(
    State(app): State<App>,
    viewer: Viewer,
    Path(token): Path<String>,
) -> Result<Response> {
    app.limits.attacks.spend(&viewer.id)?;
    let work = async |tx: &mut Tx| {
        let now = Time::now();
        let game = match follow(tx, &token, Some(viewer.id), now).await? {
            Link::Mine(redirect) => return Ok(redirect),
            Link::Open(game) => game,
        };
        match opponents::check_pair(tx, &app.config, game.attacker_id, viewer.id, now).await {
            Err(Error::Invalid(why)) => Err(dead_end(StatusCode::UNPROCESSABLE_ENTITY, why)),
            outcome => outcome,
        }?;
        moves::accept(tx, &game, viewer.id, now).await?;
        Ok(Redirect::to(&game.id.path()).into_response())
    };
    app.db.transaction(work).await
}

async fn follow(
    conn: &mut Conn,
    token: &str,
    visitor: Option<PlayerId>,
    now: Time,
) -> Result<Link> {
    let unknown = || dead_end(StatusCode::NOT_FOUND, Message::new("link-unknown"));
    let token = Token::parse(token).ok_or_else(unknown)?;
    let game = queries::by_link(conn, &token).await?.ok_or_else(unknown)?;
    if visitor == Some(game.attacker_id) {
        return Ok(Link::Mine(notice::redirect(&game.id.path(), "notice-own-link")));
    }
    let why = match (game.defender_id, game.status(now)) {
        (None, Status::Waiting) => return Ok(Link::Open(Box::new(game))),
        (None, Status::Expired) => Message::new("link-expired"),
        (None, _) => Message::new("link-cancelled"),
        (defender, _) if defender == visitor => {
            return Ok(Link::Mine(Redirect::to(&game.id.path()).into_response()));
        }
        (Some(_), _) => Message::new("link-used"),
    };
    Err(dead_end(StatusCode::GONE, why))
}

fn dead_end(status: StatusCode, why: Message) -> Error {
    Problem::new(status, Message::new("link-dead-title"), why)
        .with_recovery_link(Message::new("link-start-own"), "/games/attack")
        .into()
}
