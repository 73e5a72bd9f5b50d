//! Finding a tournament by the code that someone has typed or scanned.

use askama::Template;
use axum::{
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    access, entries,
    model::{Code, Phase, Tournament},
    store,
};
use crate::{
    db::Conn,
    web::{App, ClientAddress, Error, Layout, Message, Problem, Query, Result, Viewer, render},
};

const MOST_PLAYERS: i64 = 1000;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JoinQuery {
    code: String,
    key: String,
    /// Set by "I am someone else", on a browser that holds a guest.
    new: String,
}

impl JoinQuery {
    /// Chat apps glue text to the end of a link.
    pub fn opens(&self, tournament: &Tournament) -> bool {
        self.key.starts_with(&tournament.join_key)
    }

    /// The account that is to join, unless a new guest is.
    pub fn joiner(&self, layout: &Layout) -> Option<Viewer> {
        layout.viewer.clone().filter(|viewer| !viewer.is_guest || self.new.is_empty())
    }
}

#[derive(Template)]
#[template(path = "tournaments/code.html")]
struct CodePage {
    layout: Layout,
    code: String,
    error: Option<Message>,
}

pub async fn ask_for_code(layout: Layout, Query(form): Query<JoinQuery>) -> Result<Response> {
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
pub enum Lookup {
    Open(Tournament),
    /// The viewer has joined already.
    Joined(Tournament),
    /// It is for a class, and nobody is logged in.
    NeedsSlip,
    /// The code is wrong or old, for this reason.
    NotFound(Message),
}

pub async fn look_up(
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
    let mut tournament = store::by_code(&mut conn, code).await?;
    if let Some(found) = &tournament
        && !access::is_known_to(&mut conn, found, layout.viewer.as_ref()).await?
    {
        let is_lesson = !found.classes().is_empty() && !found.is_over() && query.opens(found);
        // A pupil has scanned the big screen before their slip.
        if is_lesson && !layout.is_member() {
            return Ok(Lookup::NeedsSlip);
        }
        tournament = None;
    }
    let entry = match (&tournament, query.joiner(layout)) {
        (Some(tournament), Some(viewer)) => {
            entries::find(&mut conn, tournament.id, viewer.id).await?
        }
        _ => None,
    };
    let tournament = match (tournament, entry) {
        (Some(tournament), Some(entry)) if entry.is_removed() => {
            return Err(removed(&tournament, entry.is_guest));
        }
        (Some(tournament), Some(_)) => return Ok(Lookup::Joined(tournament)),
        (tournament, _) => tournament,
    };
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

/// The next person at a shared tablet has done nothing wrong.
fn removed(tournament: &Tournament, is_guest: bool) -> Error {
    if !is_guest || !tournament.takes_newcomers() {
        return access::removed();
    }
    let why = Message::new("tournament-you-were-removed");
    Problem::new(StatusCode::FORBIDDEN, Message::new("join-refused-title"), why)
        .with_recovery_link(
            Message::new("join-someone-else"),
            format!("{}&new=1", tournament.join_link()),
        )
        .into()
}

pub async fn require_room(conn: &mut Conn, tournament: &Tournament) -> Result<()> {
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

pub fn ask_again(layout: Layout, code: String, why: Message) -> Result<Response> {
    let page = CodePage { layout, code, error: Some(why) };
    Ok((StatusCode::NOT_FOUND, Html(page.render()?)).into_response())
}
