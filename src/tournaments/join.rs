//! Joining by a code, as a member or a guest, and taking a break.

use askama::Template;
use axum::{
    extract::State,
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    access, entries,
    model::{Code, Phase, Tournament, TournamentId},
    store,
};
use crate::{
    accounts::{guests, logins, names, queries},
    db::{Conn, Scope, Tx},
    player::PlayerId,
    web::{
        App, ClientAddress, Error, Form, Layout, Message, Path, Problem, Query, Result, ReturnTo,
        Viewer, ViewerOrGuest, render,
    },
};

const MOST_PLAYERS: i64 = 1000;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JoinForm {
    code: String,
    username: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JoinQuery {
    key: String,
}

impl JoinQuery {
    /// Chat apps glue text to the end of a link.
    fn opens(&self, tournament: &Tournament) -> bool {
        self.key.starts_with(&tournament.join_key)
    }
}

#[derive(Template)]
#[template(path = "tournaments/code.html")]
struct CodePage {
    layout: Layout,
    code: String,
    error: Option<Message>,
}

#[derive(Template)]
#[template(path = "tournaments/join.html")]
struct JoinPage {
    layout: Layout,
    tournament: Tournament,
    username: String,
    error: Option<Message>,
}

pub async fn ask_for_code(layout: Layout, Query(form): Query<JoinForm>) -> Result<Response> {
    match Code::parse(&form.code) {
        Some(code) => Ok(Redirect::to(&code.path()).into_response()),
        None if form.code.is_empty() => render(&CodePage { layout, code: form.code, error: None }),
        None => Error::from(Message::new("join-not-six-digits")).show_on_form(|why| CodePage {
            layout,
            code: form.code,
            error: Some(why),
        }),
    }
}

/// What a typed code turns out to be.
enum Lookup {
    Open(Tournament),
    /// The viewer has joined already.
    Joined(TournamentId),
    /// The code is wrong or old, for this reason.
    NotFound(Message),
}

async fn look_up_code(
    app: &App,
    layout: &Layout,
    address: ClientAddress,
    typed: &str,
    query: &JoinQuery,
) -> Result<Lookup> {
    let Some(code) = Code::parse(typed) else {
        return Ok(Lookup::NotFound(Message::new("join-not-six-digits")));
    };
    let mut conn = app.db.read().await?;
    let tournament = store::by_code(&mut conn, code).await?;
    if let (Some(tournament), Some(viewer)) = (&tournament, &layout.viewer)
        && let Some(entry) = entries::find(&mut conn, tournament.id, viewer.id).await?
    {
        return if entry.is_removed() {
            Err(access::removed())
        } else {
            Ok(Lookup::Joined(tournament.id))
        };
    }
    // A whole room can share one address, so its guesses must not shut out those who scan.
    if !tournament.as_ref().is_some_and(|tournament| query.opens(tournament)) {
        app.limits.wrong_codes.check(&address, Message::new("join-too-many-codes"))?;
    }
    let why = match tournament {
        Some(tournament) if !tournament.is_over() => {
            require_room(&mut conn, &tournament).await?;
            return Ok(Lookup::Open(tournament));
        }
        Some(_) => Message::new("join-old-code"),
        None => Message::new("join-wrong-code"),
    };
    app.limits.wrong_codes.count(&address);
    Ok(Lookup::NotFound(why))
}

async fn require_room(conn: &mut Conn, tournament: &Tournament) -> Result<()> {
    let why = match tournament.phase {
        Phase::Final | Phase::Finished | Phase::Cancelled => Message::new("join-too-late"),
        _ if tournament.door_closed => Message::new("join-door-closed"),
        _ if entries::count(conn, tournament.id).await? >= MOST_PLAYERS => {
            Message::new("join-full").with("most", MOST_PLAYERS)
        }
        _ => return Ok(()),
    };
    Err(Problem::new(StatusCode::FORBIDDEN, Message::new("join-refused-title"), why).into())
}

fn ask_again(layout: Layout, code: String, why: Message) -> Result<Response> {
    let page = CodePage { layout, code, error: Some(why) };
    Ok((StatusCode::NOT_FOUND, Html(page.render()?)).into_response())
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    address: ClientAddress,
    Path(typed): Path<String>,
    Query(query): Query<JoinQuery>,
) -> Result<Response> {
    match look_up_code(&app, &layout, address, &typed, &query).await? {
        Lookup::Open(tournament) => {
            render(&JoinPage { layout, tournament, username: String::new(), error: None })
        }
        Lookup::Joined(id) => Ok(Redirect::to(&id.path()).into_response()),
        Lookup::NotFound(why) => ask_again(layout, typed, why),
    }
}

pub async fn submit(
    State(app): State<App>,
    layout: Layout,
    (session, cookies): (Session, Cookies),
    address: ClientAddress,
    Path(typed): Path<String>,
    Query(query): Query<JoinQuery>,
    Form(JoinForm { username, .. }): Form<JoinForm>,
) -> Result<Response> {
    let tournament = match look_up_code(&app, &layout, address, &typed, &query).await? {
        Lookup::Open(tournament) => tournament,
        Lookup::Joined(id) => return Ok(Redirect::to(&id.path()).into_response()),
        Lookup::NotFound(why) => return ask_again(layout, typed, why),
    };
    let (id, viewer) = (tournament.id, layout.viewer.clone());
    match &viewer {
        _ if tournament.guests => {}
        None => return Err(Error::LoginRequired(ReturnTo::parse(&tournament.join_link()))),
        Some(guest) if guest.is_guest => {
            return Err(Error::Forbidden(Message::new("join-members-only")));
        }
        Some(_) => {}
    }
    let joining = async {
        if !query.opens(&tournament) {
            app.limits.joins.check(&address)?;
        }
        let work = async |tx: &mut Tx| join(tx, id, viewer.as_ref(), &username).await;
        app.db.transaction(Scope::WholeSite, work).await
    };
    match joining.await {
        Ok(guest) if viewer.is_none() => logins::begin(&app, &session, &cookies, guest).await?,
        Ok(_) => {}
        Err(error) => {
            return error.show_on_form(|why| JoinPage {
                layout,
                tournament,
                username,
                error: Some(why),
            });
        }
    }
    Ok(Redirect::to(&id.path()).into_response())
}

/// Enters the viewer, or else a new guest with this nickname.
async fn join(
    tx: &mut Tx,
    id: TournamentId,
    viewer: Option<&Viewer>,
    nickname: &str,
) -> Result<PlayerId> {
    let mut tournament = store::find(tx, id).await?.ok_or(Error::NotFound)?;
    require_room(tx, &tournament).await?;
    let player = match viewer {
        Some(viewer) => queries::active_member(tx, viewer.id).await?.ok_or(Error::NotFound)?.id,
        None => guests::create(tx, &names::parse(nickname)?).await?,
    };
    if entries::find(tx, id, player).await?.is_none() {
        let start = tournament.starts_at.filter(|_| tournament.phase == Phase::Lobby);
        guests::extend_stay(tx, player, start, tournament.guests_keep).await?;
        entries::insert(tx, id, player).await?;
        store::save_change(tx, &mut tournament).await?;
    }
    Ok(player)
}

pub async fn pause(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    Path(id): Path<TournamentId>,
) -> Result<Redirect> {
    set_paused(&app, id, &viewer, true).await
}

pub async fn resume(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    Path(id): Path<TournamentId>,
) -> Result<Redirect> {
    set_paused(&app, id, &viewer, false).await
}

/// A game that has begun goes on.
async fn set_paused(
    app: &App,
    id: TournamentId,
    viewer: &Viewer,
    paused: bool,
) -> Result<Redirect> {
    let work = async |tx: &mut Tx| {
        let (tournament, entry) = access::find(tx, id, viewer).await?;
        entry.ok_or(Error::Forbidden(Message::new("tournament-not-joined")))?;
        if !tournament.is_over() {
            entries::set_paused(tx, id, viewer.id, paused).await?;
        }
        Ok(Redirect::to(&id.path()))
    };
    app.db.transaction([viewer.id], work).await
}
