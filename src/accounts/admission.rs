//! Who may sign up, and who may look at the board without logging in.

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Redirect, Response},
};

use super::{
    LOGIN, LoginContext,
    admin_log::Action,
    invitations::{self, Ending},
    queries::{self, Account},
};
use crate::{
    clock::Time,
    db::{self, Conn, Tx},
    player::{Name, PlayerId},
    site_settings::{self, Signup, signup},
    token::Token,
    web::{App, Error, Message, Problem, Result, ReturnTo, Viewer},
};

/// Logs the admin's choice, if it is a change.
pub async fn set_signup(tx: &mut Tx, admin: Option<PlayerId>, signup: Signup) -> db::Result<()> {
    if !site_settings::store_signup(tx, signup).await? {
        return Ok(());
    }
    let action = match signup {
        Signup::Open => Action::SignupOpen,
        Signup::Invitation => Action::SignupInvitation,
        Signup::Closed => Action::SignupClosed,
    };
    action.record(tx, admin, None).await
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
        (Signup::Invitation, Some(token)) => match invitations::find(conn, &token).await? {
            None => Message::new("invitation-unknown"),
            Some(found) => match found.ending(now) {
                None => return Ok(Some(token)),
                Some(Ending::UsedUp) => Message::new("invitation-used"),
                Some(Ending::Revoked) => Message::new("invitation-revoked"),
                Some(Ending::Expired) => Message::new("invitation-expired"),
            },
        },
    };
    Err(Problem::new(StatusCode::FORBIDDEN, Message::new("signup-refused-title"), why)
        .with_recovery_link(Message::new("login-title"), context.next().via(LOGIN))
        .into())
}

/// Creates the player if [`check`] allows, and spends the invitation. `None` means a taken name.
pub(super) async fn admit(
    tx: &mut Tx,
    context: &LoginContext,
    name: &Name,
    password_hash: Option<&str>,
) -> Result<Option<Account>> {
    let now = tx.now();
    let invitation = check(tx, context, now).await?;
    let account = queries::create(tx, name, password_hash).await?;
    if let (Some(_), Some(token)) = (&account, invitation) {
        invitations::count_use(tx, &token).await?;
    }
    Ok(account)
}

/// Lets in members and pupils, and visitors and guests too while sign-up is open.
pub struct Spectator;

impl FromRequestParts<App> for Spectator {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let refusal = match Viewer::of(parts).map(|viewer| viewer.require_member()) {
            Some(Ok(())) => return Ok(Self),
            Some(Err(refusal)) => refusal,
            None => Error::LoginRequired(ReturnTo::back_to(parts)),
        };
        let is_open = signup(&mut app.db.read().await?).await? == Signup::Open;
        is_open.then_some(Self).ok_or(refusal)
    }
}

/// Like [`Spectator`], for the boards and seasons of the whole site. A pupil is led to their class's.
pub struct BoardReader;

impl FromRequestParts<App> for BoardReader {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Response> {
        if let Some(class) = Viewer::of(parts).and_then(|viewer| viewer.pupil_of) {
            return Err(Redirect::to(&format!("{}/rankings", class.path())).into_response());
        }
        Spectator::from_request_parts(parts, app).await.map(|_| Self).map_err(Error::into_response)
    }
}
