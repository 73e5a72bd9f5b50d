//! Signing up with a name and a password.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    admission, entry::Entry, guesses, names, password::Password, queries, social::Buttons,
};
use crate::{
    clock::Time,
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
    let password = Password::chosen(&password, &password_confirm, &username);
    let (name_error, password_error) = match (names::parse(&username), password) {
        (Ok(name), Ok(password)) => {
            app.limits.signups.spend(&address)?;
            let hash = password.hash().await?;
            let mut tx = app.db.write().await?;
            admission::admit(&mut tx, &entry, Time::now()).await?;
            if let Some(account) = queries::create(&mut tx, &name, Some(&hash), Time::now()).await?
            {
                tx.commit().await?;
                logins::begin(&session, account.id).await?;
                guesses::remember_device(&app, &cookies, &hash);
                return Ok(Redirect::to(entry.next().as_str()).into_response());
            }
            (Some(names::taken()), None)
        }
        (name, password) => (name.err(), password.err()),
    };
    render_refusal(&SignupPage { frame, buttons, entry, username, name_error, password_error })
}
