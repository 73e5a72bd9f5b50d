//! A first social login: the player confirms a name, and only then is there an account.

use askama::Template;
use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    identities::{self, Identity},
    providers::Profile,
};
use crate::{
    accounts::{LoginContext, admission, log_in, names, queries},
    clock::{MINUTE, Time},
    config::Provider,
    db::{Conn, execute, fetch_optional},
    player::Name,
    token::Token,
    web::{App, ClientAddress, Form, Layout, Message, Path, Problem, Query, Result, render},
};

const LIFETIME: i64 = 30 * MINUTE;
/// A ticket outlives its use by this many seconds, so that a double tap logs in too.
const AFTER_USE: i64 = 10;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NameForm {
    username: String,
    #[serde(flatten)]
    context: LoginContext,
}

#[derive(Template)]
#[template(path = "accounts/newcomer.html")]
struct NamePage {
    layout: Layout,
    provider: Provider,
    context: LoginContext,
    username: String,
    error: Option<Message>,
}

/// What the browser holds meanwhile. The nickname stays here, and out of the database.
struct Ticket {
    token: Token,
    nickname: String,
}

impl Ticket {
    fn cookie_name(app: &App, provider: Provider) -> String {
        app.host_only_cookie_name(&format!("newcomer-{}", provider.slug()))
    }

    fn read(app: &App, cookies: &Cookies, provider: Provider) -> Option<Self> {
        let cookie = cookies.get(&Self::cookie_name(app, provider))?;
        let (token, nickname) = cookie.value().split_once('.')?;
        let nickname = String::from_utf8(hex::decode(nickname).ok()?).ok()?;
        Some(Self { token: Token::parse(token)?, nickname })
    }
}

pub async fn welcome(
    app: &App,
    cookies: &Cookies,
    profile: Profile,
    context: &LoginContext,
) -> Result<Response> {
    let Profile { identity: Identity { provider, subject }, nickname } = profile;
    let token = Token::random();
    admission::check(&mut app.db.read().await?, context, Time::now()).await?;
    let sql = "INSERT INTO newcomers (ticket_hash, provider, subject, expires_at)
               VALUES ($1, $2, $3, $4)";
    let (hash, expires_at) = (token.hash(), Time::now().plus(LIFETIME));
    app.db.transaction(async |tx| execute!(tx, sql, &hash, provider, &subject, expires_at)).await?;

    let name = nickname.and_then(|nickname| Name::parse(&nickname).ok());
    let ticket = format!("{token}.{}", hex::encode(name.as_ref().map_or("", Name::as_str)));
    cookies.add(app.cookie(Ticket::cookie_name(app, provider), ticket, LIFETIME));
    Ok(Redirect::to(&context.via(&format!("/auth/{}/name", provider.slug()))).into_response())
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    cookies: Cookies,
    Path(provider): Path<Provider>,
    Query(context): Query<LoginContext>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let ticket = Ticket::read(&app, &cookies, provider);
    if ticket.is_none() && layout.viewer.is_some() {
        return Ok(Redirect::to(context.next().as_str()).into_response());
    }
    let (ticket, _) = redeem(&mut conn, ticket, &context).await?;
    let username = match Name::parse(&ticket.nickname) {
        Ok(name) if queries::by_name(&mut conn, &name).await?.is_none() => ticket.nickname,
        _ => String::new(),
    };
    render(&NamePage { layout, provider, context, username, error: None })
}

pub async fn submit(
    State(app): State<App>,
    layout: Layout,
    session: Session,
    cookies: Cookies,
    address: ClientAddress,
    Path(provider): Path<Provider>,
    Form(NameForm { username, context }): Form<NameForm>,
) -> Result<Response> {
    let ticket = Ticket::read(&app, &cookies, provider);
    if ticket.is_none() && layout.viewer.is_some() {
        return Ok(Redirect::to(context.next().as_str()).into_response());
    }
    match register(&app, ticket, address, &username, &context).await {
        Ok(account) => {
            log_in(&session, &account).await?;
            cookies.add(app.cookie(Ticket::cookie_name(&app, provider), String::new(), 0));
            Ok(Redirect::to(context.next().as_str()).into_response())
        }
        Err(error) => error.show_on_form(|why| NamePage {
            layout,
            provider,
            context,
            username,
            error: Some(why),
        }),
    }
}

/// Creates the player and the identity together, unless another tab already has.
async fn register(
    app: &App,
    ticket: Option<Ticket>,
    address: ClientAddress,
    username: &str,
    context: &LoginContext,
) -> Result<queries::Account> {
    // Read first, so that a stranger with no ticket gets no turn at the writer.
    let (ticket, identity) = redeem(&mut app.db.read().await?, ticket, context).await?;
    let registering = app.db.transaction(async |tx| {
        let now = Time::now();
        let sql = "UPDATE newcomers SET expires_at = $2 WHERE ticket_hash = $1 AND expires_at > $2";
        execute!(tx, sql, ticket.token.hash(), now.plus(AFTER_USE))?;
        if let Some(account) = identities::owner(tx, &identity).await? {
            return Ok(account);
        }
        let name = names::parse(username)?;
        app.limits.signups.spend(&address)?;
        let account = admission::admit(tx, context, &name, None).await?.ok_or_else(names::taken)?;
        identities::add(tx, account.id, &identity).await?;
        Ok(account)
    });
    registering.await
}

async fn redeem(
    conn: &mut Conn,
    ticket: Option<Ticket>,
    context: &LoginContext,
) -> Result<(Ticket, Identity)> {
    let identity = fetch_optional!(
        conn,
        "SELECT provider, subject FROM newcomers WHERE ticket_hash = $1 AND expires_at > $2",
        ticket.as_ref().map(|ticket| ticket.token.hash()),
        Time::now(),
    )?;
    ticket.zip(identity).ok_or_else(|| {
        let title = Message::new("social-failed-title");
        Problem::new(StatusCode::BAD_REQUEST, title, Message::new("social-stale"))
            .with_recovery_link(Message::new("error-retry"), context.via("/accounts/login"))
            .into()
    })
}
