//! A first social login: the player confirms a name, and only then is there an account.

use askama::Template;
use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use serde::{Deserialize, Serialize};
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    identities::{self, Identity},
    providers::Profile,
};
use crate::{
    accounts::{
        LOGIN, LoginContext, Remembered, admission, log_in,
        logins::flows::{Flow, FlowData},
        names,
        queries::{self, Account},
    },
    clock::MINUTE,
    config::Provider,
    db::{Scope, Tx},
    player::{Name, name_filter::Role},
    web::{App, ClientAddress, Error, Form, Layout, Message, Path, Problem, Result, render},
};

/// Someone whom a provider has vouched for, and who has yet to confirm a name.
#[derive(Serialize, Deserialize)]
struct Newcomer {
    identity: Identity,
    /// The provider's nickname, if it could be a name here.
    nickname: Option<String>,
}

impl FlowData for Newcomer {
    const KIND: &str = "newcomer";
    const LIFETIME: i64 = 30 * MINUTE;
}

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

pub async fn welcome(
    app: &App,
    cookies: &Cookies,
    Profile { identity, nickname }: Profile,
    context: &LoginContext,
) -> Result<Response> {
    admission::check(&mut app.db.read().await?, context, app.clock.now()).await?;
    let page = name_page(identity.provider);
    let name = nickname.and_then(|nickname| Name::parse(&nickname).ok());
    let nickname = name.map(|name| name.as_str().to_owned());
    Flow::begin(app, cookies, &Newcomer { identity, nickname }).await?;
    Ok(Redirect::to(&context.via(&page)).into_response())
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    cookies: Cookies,
    Path(provider): Path<Provider>,
    Remembered(context): Remembered,
) -> Result<Response> {
    let Some(flow) = find_flow(&app, &cookies, provider).await? else {
        return without_flow(&layout, &context);
    };
    let mut conn = app.db.read().await?;
    let username = match Name::parse(&flow.data.nickname.unwrap_or_default()) {
        Ok(name) if queries::by_name(&mut conn, &name).await?.is_none() => name.as_str().into(),
        _ => String::new(),
    };
    let layout = context.layout_at(&name_page(provider), layout);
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
    let Some(flow) = find_flow(&app, &cookies, provider).await? else {
        return without_flow(&layout, &context);
    };
    let work = async |tx: &mut Tx| register(tx, &app, &flow, address, &username, &context).await;
    match app.db.transaction(Scope::WholeSite, work).await {
        Ok(account) => {
            log_in(&app, &session, &cookies, &account).await?;
            flow.remove_cookie(&app, &cookies);
            Ok(context.finish(false))
        }
        Err(error) => error.show_on_form(|why| NamePage {
            layout: context.layout_at(&name_page(provider), layout),
            provider,
            context,
            username,
            error: Some(why),
        }),
    }
}

/// Creates the player and the identity together.
async fn register(
    tx: &mut Tx,
    app: &App,
    flow: &Flow<Newcomer>,
    address: ClientAddress,
    username: &str,
    context: &LoginContext,
) -> Result<Account> {
    let identity = &flow.data.identity;
    // This page opens no account that exists already. For that, the provider must ask again.
    if !flow.finish(tx).await? || identities::owner(tx, identity).await?.is_some() {
        return Err(expired(context));
    }
    let name = names::parse(tx, username, Role::Member).await?;
    app.limits.signups.check(&address)?;
    let account = admission::admit(tx, context, &name, None).await?.ok_or_else(names::taken)?;
    identities::add(tx, account.id, identity).await?;
    Ok(account)
}

/// The browser's newest flow for this provider.
async fn find_flow(
    app: &App,
    cookies: &Cookies,
    provider: Provider,
) -> Result<Option<Flow<Newcomer>>> {
    let flows = Flow::<Newcomer>::of_browser(app, cookies).await?;
    Ok(flows
        .into_iter()
        .find(|flow| flow.is_of_this_visit && flow.data.identity.provider == provider))
}

/// A player who comes back to this page after signing up goes on to where they were heading.
fn without_flow(layout: &Layout, context: &LoginContext) -> Result<Response> {
    match layout.viewer {
        Some(_) => Ok(Redirect::to(context.next().as_str()).into_response()),
        None => Err(expired(context)),
    }
}

fn name_page(provider: Provider) -> String {
    format!("/auth/{}/name", provider.slug())
}

fn expired(context: &LoginContext) -> Error {
    let title = Message::new("social-failed-title");
    Problem::new(StatusCode::BAD_REQUEST, title, Message::new("social-stale"))
        .with_recovery_link(Message::new("error-retry"), context.via(LOGIN))
        .into()
}
