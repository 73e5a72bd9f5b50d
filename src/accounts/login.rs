//! Logging in with a password, and logging out.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    guesses::{self, Guess},
    login_context::LoginContext,
    logins::log_in,
    password::Password,
    queries,
    social::ProviderButtons,
};
use crate::{
    player::Name,
    web::{
        App, ClientAddress, Form, GuessedAccount, Layout, Message, Query, Result, Viewer, notice,
        render, render_refusal,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LoginForm {
    username: String,
    password: String,
    #[serde(flatten)]
    context: LoginContext,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LoginQuery {
    /// Set when a logged-in player comes to prove who they are.
    again: String,
    #[serde(flatten)]
    context: LoginContext,
}

#[derive(Template)]
#[template(path = "accounts/login.html")]
struct LoginPage {
    layout: Layout,
    buttons: ProviderButtons,
    context: LoginContext,
    username: String,
    error: Option<Message>,
}

pub async fn show(
    layout: Layout,
    buttons: ProviderButtons,
    Query(LoginQuery { again, context }): Query<LoginQuery>,
) -> Result<Response> {
    if layout.viewer.is_some() && again.is_empty() {
        return Ok(Redirect::to(context.next().as_str()).into_response());
    }
    let username = layout.viewer.as_ref().map(|viewer| viewer.name.clone()).unwrap_or_default();
    render(&LoginPage { layout, buttons, context, username, error: None })
}

pub async fn submit(
    State(app): State<App>,
    layout: Layout,
    buttons: ProviderButtons,
    session: Session,
    cookies: Cookies,
    address: ClientAddress,
    Form(LoginForm { username, password, context }): Form<LoginForm>,
) -> Result<Response> {
    let name = Name::parse(&username).ok();
    let account = match &name {
        Some(name) => queries::by_name(&mut app.db.read().await?, name).await?,
        None => None,
    };
    let guess = Guess {
        account: match &account {
            Some(account) => GuessedAccount::Existing(account.id),
            None => GuessedAccount::Unknown(name.map(|name| name.key()).unwrap_or_default()),
        },
        stored_hash: account.as_ref().and_then(|account| account.password_hash.as_deref()),
        address,
        cookies: &cookies,
    };
    let outcome = guess.verify(&app, Password::typed(&password)).await;

    let page = |error| LoginPage {
        layout,
        buttons,
        context: context.clone(),
        username,
        error: Some(error),
    };
    let account = match (outcome, account) {
        (Ok(true), Some(account)) => account,
        (Ok(_), _) => return render_refusal(&page(Message::new("login-wrong"))),
        (Err(error), _) => return error.show_on_form(page),
    };
    log_in(&app, &session, &account).await?;

    // A change of password while this one was hashed has ended every login but this.
    let latest = queries::password_hash(&mut app.db.read().await?, account.id).await?;
    match latest {
        Some(hash) if account.password_hash.as_ref() == Some(&hash) => {
            guesses::remember_device(&app, &cookies, &hash);
            Ok(Redirect::to(context.next().as_str()).into_response())
        }
        _ => {
            session.flush().await?;
            render_refusal(&page(Message::new("login-wrong")))
        }
    }
}

pub async fn logout(viewer: Option<Viewer>, session: Session) -> Result<Response> {
    // A made-up cookie is not worth a turn at the writer.
    if viewer.is_some() {
        session.flush().await?;
    }
    Ok(notice::redirect("/", "notice-logged-out"))
}
