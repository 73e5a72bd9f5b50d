//! Who may sign up, and the invitation links.

use std::ops::RangeInclusive;

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::guard::Admin;
use crate::{
    accounts::{
        admin_log::Action,
        admission::{self, Signup},
        invitations::{self, Invitation},
    },
    db::{Scope, Tx},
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
        if admission::set_signup(tx, signup).await? {
            action.record(tx, Some(admin), None).await?;
        }
        Ok(notice::redirect(PATH, "notice-saved"))
    };
    app.db.transaction(Scope::WholeSite, work).await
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
        invitations::create(tx, days, uses).await?;
        Action::Invite.record(tx, Some(admin), None).await?;
        Ok(notice::redirect(&format!("{PATH}#newest"), "notice-invitation-made"))
    };
    app.db.transaction(Scope::WholeSite, work).await
}

pub async fn revoke(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<i64>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| {
        if invitations::revoke(tx, id).await? {
            Action::RevokeInvitation.record(tx, Some(admin), None).await?;
        }
        Ok(notice::redirect(PATH, "notice-saved"))
    };
    app.db.transaction(Scope::WholeSite, work).await
}

async fn page(app: &App, layout: Layout, form: InvitationForm) -> Result<InvitationsPage> {
    let mut conn = app.db.read().await?;
    let usable = invitations::usable(&mut conn, app.clock.now()).await?;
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
