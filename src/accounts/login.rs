//! Logging in with a password, and logging in again to prove who one is.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    Guess, LOGIN, LOGIN_AGAIN, LoginContext, Password, Remembered, admission, log_in, passwords,
    queries::{self, Account},
    social::{ProviderButtons, identities},
};
use crate::{
    player::{Name, PlayerId},
    web::{
        App, ClientAddress, Error, Form, GuessedAccount, Layout, Message, Query, Result, Viewer,
        render,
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
    again: String,
}

impl LoginQuery {
    /// The player who is logging in again, if this is not an ordinary login.
    fn returning_player(&self, layout: &Layout) -> Option<Viewer> {
        layout.viewer.clone().filter(|_| !self.again.is_empty())
    }
}

#[derive(Template)]
#[template(path = "accounts/login.html")]
struct LoginPage {
    layout: Layout,
    buttons: ProviderButtons,
    context: LoginContext,
    again: bool,
    offers_password: bool,
    offers_signup: bool,
    username: String,
    error: Option<Message>,
}

impl LoginPage {
    /// A player who logs in again is offered only their own ways to log in.
    async fn new(
        app: &App,
        layout: Layout,
        mut buttons: ProviderButtons,
        context: LoginContext,
        returning: Option<Viewer>,
        mut username: String,
    ) -> Result<Self> {
        let (again, mut offers_password) = (returning.is_some(), true);
        if let Some(player) = returning {
            let mut conn = app.db.read().await?;
            let linked = identities::of(&mut conn, player.id).await?;
            offers_password = queries::password_hash(&mut conn, player.id).await?.is_some();
            buttons.providers.retain(|offered| linked.iter().any(|own| own.provider == *offered));
            buttons.has_alternative = offers_password;
            username = player.name;
        }
        let layout = context.layout_at(if again { LOGIN_AGAIN } else { LOGIN }, layout);
        let admission =
            admission::check(&mut app.db.read().await?, &context, app.clock.now()).await;
        let offers_signup = !again && admission.is_ok();
        Ok(Self {
            layout,
            buttons,
            context,
            again,
            offers_password,
            offers_signup,
            username,
            error: None,
        })
    }
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    buttons: ProviderButtons,
    Query(query): Query<LoginQuery>,
    Remembered(context): Remembered,
) -> Result<Response> {
    let returning = query.returning_player(&layout);
    if layout.viewer.is_some() && returning.is_none() {
        return Ok(context.skip_for_logged_in(&layout));
    }
    render(&LoginPage::new(&app, layout, buttons, context, returning, String::new()).await?)
}

pub async fn submit(
    State(app): State<App>,
    layout: Layout,
    buttons: ProviderButtons,
    (session, cookies): (Session, Cookies),
    address: ClientAddress,
    Query(query): Query<LoginQuery>,
    Form(form): Form<LoginForm>,
) -> Result<Response> {
    let returning = query.returning_player(&layout);
    let logging_in = async {
        let expected = returning.as_ref().map(|player| player.id);
        let account =
            authenticate(&app, &form.username, &form.password, expected, address, &cookies).await?;
        log_in(&app, &session, &cookies, &account).await?;

        // A change of password while this one was hashed has ended every login but this.
        let latest = queries::password_hash(&mut app.db.read().await?, account.id).await?;
        if latest != account.password_hash {
            session.flush().await?;
            return Err(Error::from(Message::new("login-wrong")));
        }
        Ok(())
    };
    let Err(error) = logging_in.await else {
        return Ok(form.context.finish(returning.is_some()));
    };
    let page =
        LoginPage::new(&app, layout, buttons, form.context, returning, form.username).await?;
    error.show_on_form(|why| LoginPage { error: Some(why), ..page })
}

/// The account that this name and password open. With `expected`, no other account will do.
pub(super) async fn authenticate(
    app: &App,
    username: &str,
    password: &str,
    expected: Option<PlayerId>,
    address: ClientAddress,
    cookies: &Cookies,
) -> Result<Account> {
    let name = Name::parse(username).ok();
    let account = match &name {
        Some(name) => queries::by_name(&mut app.db.read().await?, name).await?,
        None => None,
    };
    if expected.is_some() && expected != account.as_ref().map(|account| account.id) {
        return Err(Message::new("login-again-other-account").into());
    }
    let guess = Guess {
        account: match &account {
            Some(account) => GuessedAccount::Existing(account.id),
            None => GuessedAccount::Unknown(name.map(|name| name.key()).unwrap_or_default()),
        },
        stored_hash: account.as_ref().and_then(|account| account.password_hash.as_deref()),
        address,
        cookies,
    };
    match (guess.verify(app, Password::typed(password)).await?, account) {
        (true, Some(account)) => Ok(account),
        _ if passwords::has_hangul(password) => Err(Message::new("login-wrong-hangul").into()),
        _ => Err(Message::new("login-wrong").into()),
    }
}
