//! Who may sign up, and the invitation links.

use std::ops::RangeInclusive;

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::{guard::Admin, log::Action};
use crate::{
    accounts::admission::{self, Signup},
    clock::{DAY, Time},
    db::{Tx, execute, fetch_all},
    token::Token,
    web::{App, Error, Form, Layout, Message, Path, QrCode, Result, notice, render, whole_number},
};

const PATH: &str = "/admin/invitations";
const DAYS: RangeInclusive<i64> = 1..=365;
const USES: RangeInclusive<i64> = 1..=10_000;

#[derive(Deserialize)]
#[serde(default)]
pub struct InvitationForm {
    days: String,
    uses: String,
}

impl Default for InvitationForm {
    fn default() -> Self {
        Self { days: "7".into(), uses: "30".into() }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SignupForm {
    signup: String,
}

#[derive(sqlx::FromRow)]
struct Invitation {
    id: i64,
    token: Token,
    uses: i64,
    max_uses: i64,
    expires_at: Time,
}

#[derive(Template)]
#[template(path = "admin/invitations.html")]
struct InvitationsPage {
    layout: Layout,
    signup: Signup,
    form: InvitationForm,
    /// Each with its address and QR code.
    invitations: Vec<(Invitation, String, QrCode)>,
    error: Option<Message>,
}

pub async fn show(State(app): State<App>, _: Admin, layout: Layout) -> Result<Response> {
    render(&page(&app, layout, InvitationForm::default()).await?)
}

pub async fn set_signup(
    State(app): State<App>,
    Admin(admin): Admin,
    Form(form): Form<SignupForm>,
) -> Result<Response> {
    let (signup, action) = match form.signup.as_str() {
        "open" => (Signup::Open, Action::SignupOpen),
        "invitation" => (Signup::Invitation, Action::SignupInvitation),
        "closed" => (Signup::Closed, Action::SignupClosed),
        _ => return Err(Message::new("admin-pick-signup").into()),
    };
    let work = async |tx: &mut Tx| {
        let sql = "UPDATE site SET signup = $1 WHERE id = 1 AND signup <> $1";
        if execute!(tx, sql, signup)? == 1 {
            action.record(tx, Some(admin), None).await?;
        }
        Ok(notice::redirect(PATH, "notice-saved"))
    };
    app.db.transaction(work).await
}

pub async fn create(
    State(app): State<App>,
    Admin(admin): Admin,
    layout: Layout,
    Form(form): Form<InvitationForm>,
) -> Result<Response> {
    let days = whole_number(&form.days).filter(|days| DAYS.contains(days));
    let Some((days, uses)) = days.zip(whole_number(&form.uses).filter(|uses| USES.contains(uses)))
    else {
        let why = Message::new("admin-invitation-range")
            .with("days", DAYS.end())
            .with("uses", USES.end());
        let page = page(&app, layout, form).await?;
        return Error::from(why).show_on_form(|why| InvitationsPage { error: Some(why), ..page });
    };
    let work = async |tx: &mut Tx| {
        let now = Time::now();
        execute!(
            tx,
            "INSERT INTO invitations (token, max_uses, created_at, expires_at)
             VALUES ($1, $2, $3, $4)",
            Token::random(),
            uses,
            now,
            now.plus(days * DAY),
        )?;
        Action::Invite.record(tx, Some(admin), None).await?;
        Ok(notice::redirect(&format!("{PATH}#newest"), "notice-invitation-made"))
    };
    app.db.transaction(work).await
}

pub async fn revoke(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<i64>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| {
        let sql = "UPDATE invitations SET expires_at = $2 WHERE id = $1 AND expires_at > $2";
        if execute!(tx, sql, id, Time::now())? == 1 {
            Action::RevokeInvitation.record(tx, Some(admin), None).await?;
        }
        Ok(notice::redirect(PATH, "notice-saved"))
    };
    app.db.transaction(work).await
}

async fn page(app: &App, layout: Layout, form: InvitationForm) -> Result<InvitationsPage> {
    let mut conn = app.db.read().await?;
    let usable: Vec<Invitation> = fetch_all!(
        &mut conn,
        "SELECT id, token, uses, max_uses, expires_at FROM invitations
         WHERE expires_at > $1 AND uses < max_uses ORDER BY created_at DESC, id DESC",
        Time::now(),
    )?;
    let invitations = usable.into_iter().map(|invitation| {
        let address = layout.absolute(&format!("/accounts/signup?invitation={}", invitation.token));
        QrCode::new(&address).map(|qr| (invitation, address, qr))
    });
    let invitations = invitations.collect::<anyhow::Result<_>>()?;
    Ok(InvitationsPage {
        layout,
        signup: admission::signup(&mut conn).await?,
        form,
        invitations,
        error: None,
    })
}
