//! Who may sign up, and who may look at the board without logging in.

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
};

use super::{
    login_context::LoginContext,
    queries::{self, Account},
};
use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_one, fetch_optional},
    player::Name,
    token::Token,
    web::{App, Error, Message, Problem, Result, ReturnTo, Viewer},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum Signup {
    Open,
    Invitation,
    Closed,
}

pub async fn signup(conn: &mut Conn) -> db::Result<Signup> {
    fetch_one!(conn, "SELECT signup FROM site WHERE id = 1").map(|(signup,)| signup)
}

/// Refuses unless this visitor may sign up, and gives the invitation that it would take.
pub(super) async fn check(
    conn: &mut Conn,
    context: &LoginContext,
    now: Time,
) -> Result<Option<Token>> {
    let why = match (signup(conn).await?, Token::parse(&context.invitation)) {
        (Signup::Open, _) => return Ok(None),
        (Signup::Closed, _) => Message::new("signup-closed"),
        (Signup::Invitation, None) if context.invitation.is_empty() => {
            Message::new("invitation-needed")
        }
        (Signup::Invitation, None) => Message::new("invitation-unknown"),
        (Signup::Invitation, Some(token)) => {
            let found: Option<(i64, Time)> = fetch_optional!(
                conn,
                "SELECT max_uses - uses, expires_at FROM invitations WHERE token = $1",
                &token,
            )?;
            match found {
                None => Message::new("invitation-unknown"),
                Some((0, _)) => Message::new("invitation-used"),
                Some((_, expires_at)) if expires_at <= now => Message::new("invitation-expired"),
                Some(_) => return Ok(Some(token)),
            }
        }
    };
    Err(Problem::new(StatusCode::FORBIDDEN, Message::new("signup-refused-title"), why)
        .with_recovery_link(Message::new("login-title"), context.next().via("/accounts/login"))
        .into())
}

/// Creates the player if [`check`] allows, and spends the invitation. `None` means a taken name.
pub(super) async fn admit(
    tx: &mut Tx,
    context: &LoginContext,
    name: &Name,
    password_hash: Option<&str>,
) -> Result<Option<Account>> {
    let now = Time::now();
    let invitation = check(tx, context, now).await?;
    let account = queries::create(tx, name, password_hash, now).await?;
    if let (Some(_), Some(token)) = (&account, invitation) {
        execute!(tx, "UPDATE invitations SET uses = uses + 1 WHERE token = $1", &token)?;
    }
    Ok(account)
}

/// Lets in players, and visitors too while sign-up is open.
pub struct Spectator;

impl FromRequestParts<App> for Spectator {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        if Viewer::find(parts, app).await?.is_some()
            || signup(&mut app.db.read().await?).await? == Signup::Open
        {
            return Ok(Self);
        }
        Err(Error::LoginRequired(ReturnTo::back_to(parts)))
    }
}
