//! Signing up with a name and a password.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    LoginContext, Password, Remembered, admission, logins, names, queries, social::ProviderButtons,
};
use crate::{
    db::{Scope, Tx},
    player::{Name, PlayerId, name_filter::Role},
    web::{App, ClientAddress, Error, Form, Layout, Message, Result, render, render_refusal},
};

const PATH: &str = "/accounts/signup";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SignupForm {
    username: String,
    password: String,
    password_confirm: String,
    #[serde(flatten)]
    context: LoginContext,
}

#[derive(Template)]
#[template(path = "accounts/signup.html")]
struct SignupPage {
    layout: Layout,
    buttons: ProviderButtons,
    context: LoginContext,
    username: String,
    name_error: Option<Message>,
    password_error: Option<Message>,
    error: Option<Message>,
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    buttons: ProviderButtons,
    Remembered(context): Remembered,
) -> Result<Response> {
    if layout.viewer.is_some() {
        return Ok(context.skip_for_logged_in(&layout));
    }
    admission::check(&mut app.db.read().await?, &context, app.clock.now()).await?;
    render(&SignupPage {
        layout: context.layout_at(PATH, layout),
        buttons,
        context,
        username: String::new(),
        name_error: None,
        password_error: None,
        error: None,
    })
}

pub async fn submit(
    State(app): State<App>,
    layout: Layout,
    buttons: ProviderButtons,
    session: Session,
    cookies: Cookies,
    address: ClientAddress,
    Form(SignupForm { username, password, password_confirm, context }): Form<SignupForm>,
) -> Result<Response> {
    admission::check(&mut app.db.read().await?, &context, app.clock.now()).await?;
    let page = |name_error, password_error, error| SignupPage {
        layout: context.layout_at(PATH, layout),
        buttons,
        context: context.clone(),
        username: username.clone(),
        name_error,
        password_error,
        error,
    };
    let name = match names::parse(&mut app.db.read().await?, &username, Role::Member).await {
        Err(Error::Invalid(why)) => Err(why),
        parsed => Ok(parsed?),
    };
    let (name, password) = match (name, Password::chosen(&password, &password_confirm, &username)) {
        (Ok(name), Ok(password)) => (name, password),
        (name, password) => return render_refusal(&page(name.err(), password.err(), None)),
    };
    match register(&app, address, &name, password, &context).await {
        Ok(Some(player)) => {
            logins::begin(&app, &session, &cookies, player).await?;
            Ok(context.finish(false))
        }
        Ok(None) => {
            let why = match queries::by_name(&mut app.db.read().await?, &name).await? {
                Some(_) => Message::new("signup-name-taken"),
                None => Message::new("signup-name-alike"),
            };
            render_refusal(&page(Some(why), None, None))
        }
        Err(error) => error.show_on_form(|why| page(None, None, Some(why))),
    }
}

/// Gives the new player, or `None` when the name is taken.
async fn register(
    app: &App,
    address: ClientAddress,
    name: &Name,
    password: Password,
    context: &LoginContext,
) -> Result<Option<PlayerId>> {
    app.limits.signups.check(&address)?;
    let hash = password.hash(app).await?;
    let admitting = async |tx: &mut Tx| admission::admit(tx, context, name, Some(&hash)).await;
    Ok(app.db.transaction(Scope::WholeSite, admitting).await?.map(|account| account.id))
}
