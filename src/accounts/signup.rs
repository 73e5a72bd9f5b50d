//! Signing up with a name and a password.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{admission, entry::Entry, guesses, names, password::Password, social::Buttons};
use crate::{
    clock::Time,
    db::Tx,
    player::{Name, PlayerId},
    web::{
        App, ClientAddress, Form, Frame, Message, Query, Result, logins, render, render_refusal,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SignupForm {
    username: String,
    password: String,
    password_confirm: String,
    #[serde(flatten)]
    entry: Entry,
}

#[derive(Template)]
#[template(path = "accounts/signup.html")]
struct SignupPage {
    frame: Frame,
    buttons: Buttons,
    entry: Entry,
    username: String,
    name_error: Option<Message>,
    password_error: Option<Message>,
    error: Option<Message>,
}

pub async fn show(
    State(app): State<App>,
    frame: Frame,
    buttons: Buttons,
    Query(entry): Query<Entry>,
) -> Result<Response> {
    if frame.viewer.is_some() {
        return Ok(Redirect::to(entry.next().as_str()).into_response());
    }
    admission::check(&mut app.db.read().await?, &entry, Time::now()).await?;
    render(&SignupPage {
        frame,
        buttons,
        entry,
        username: String::new(),
        name_error: None,
        password_error: None,
        error: None,
    })
}

pub async fn submit(
    State(app): State<App>,
    frame: Frame,
    buttons: Buttons,
    session: Session,
    cookies: Cookies,
    address: ClientAddress,
    Form(SignupForm { username, password, password_confirm, entry }): Form<SignupForm>,
) -> Result<Response> {
    admission::check(&mut app.db.read().await?, &entry, Time::now()).await?;
    let page = |name_error, password_error, error| SignupPage {
        frame,
        buttons,
        entry: entry.clone(),
        username: username.clone(),
        name_error,
        password_error,
        error,
    };
    let (name, password) = match (
        names::parse(&username),
        Password::chosen(&password, &password_confirm, &username),
    ) {
        (Ok(name), Ok(password)) => (name, password),
        (name, password) => return render_refusal(&page(name.err(), password.err(), None)),
    };
    match register(&app, address, &name, password, &entry).await {
        Ok(Some((player, hash))) => {
            logins::begin(&session, player).await?;
            guesses::remember_device(&app, &cookies, &hash);
            Ok(Redirect::to(entry.next().as_str()).into_response())
        }
        Ok(None) => render_refusal(&page(Some(names::taken()), None, None)),
        Err(error) => error.shown_on(|why| page(None, None, Some(why))),
    }
}

/// Gives the new player and their password's hash, or `None` when the name is taken.
async fn register(
    app: &App,
    address: ClientAddress,
    name: &Name,
    password: Password,
    entry: &Entry,
) -> Result<Option<(PlayerId, String)>> {
    app.limits.signups.spend(&address)?;
    let hash = password.hash().await?;
    let admitting = async |tx: &mut Tx| admission::admit(tx, entry, name, Some(&hash)).await;
    Ok(app.db.transaction(admitting).await?.map(|account| (account.id, hash)))
}
