//! Who may sign up, and the invitation links.

use std::ops::RangeInclusive;

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use crate::{
    accounts::{
        Admin,
        admin_log::Action,
        admission,
        invitations::{self, Ending, Invitation},
    },
    db::{Scope, Tx},
    site_settings::{self, Signup},
    web::{
        App, Error, Form, Layout, Message, Path, QrCode, Query, Result, notice, render,
        shown_values, whole_number,
    },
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
    shown: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct InvitationsQuery {
    /// Set just after an invitation was made, which then comes first on the page.
    made: String,
}

/// An invitation that can be used.
struct Usable {
    invitation: Invitation,
    address: String,
    qr: QrCode,
}

#[derive(Template)]
#[template(path = "admin/invitations.html")]
struct InvitationsPage {
    layout: Layout,
    signup: Signup,
    form: InvitationForm,
    just_made: Option<Usable>,
    usable: Vec<Usable>,
    ended: Vec<(Invitation, Ending)>,
    error: Option<Message>,
}

#[derive(Template)]
#[template(path = "admin/projector.html")]
struct ProjectorPage {
    layout: Layout,
    signup: Signup,
    link: Usable,
}

pub async fn show(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Query(query): Query<InvitationsQuery>,
) -> Result<Response> {
    let mut page = page(&app, layout, InvitationForm::default()).await?;
    if !query.made.is_empty() && !page.usable.is_empty() {
        page.just_made = Some(page.usable.remove(0));
    }
    render(&page)
}

/// One invitation alone, with a QR code as large as the screen.
pub async fn project(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Path(id): Path<i64>,
) -> Result<Response> {
    let InvitationsPage { layout, signup, usable, .. } =
        page(&app, layout, InvitationForm::default()).await?;
    match usable.into_iter().find(|link| link.invitation.id == id) {
        Some(link) => render(&ProjectorPage { layout, signup, link }),
        None => Ok(notice::redirect(PATH, "notice-invitation-ended")),
    }
}

pub async fn set_signup(
    State(app): State<App>,
    Admin(admin): Admin,
    Form(form): Form<SignupForm>,
) -> Result<Response> {
    let signup = Signup::parse(&form.signup)?;
    if !shown_values::has(&form.shown, "signup", signup) {
        let work = async |tx: &mut Tx| admission::set_signup(tx, Some(admin), signup).await;
        app.db.transaction(Scope::WholeSite, work).await?;
    }
    Ok(notice::redirect(PATH, "notice-saved"))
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
        Admin(admin).require_still_admin(tx).await?;
        invitations::create(tx, admin, days, uses).await?;
        Action::Invite.record(tx, Some(admin), None).await?;
        // The admin may have ticked another choice of who may sign up, without saving it.
        let notice = match site_settings::signup(tx).await? {
            Signup::Invitation => "notice-invitation-made",
            Signup::Open => "notice-invitation-made-open",
            Signup::Closed => "notice-invitation-made-closed",
        };
        Ok(notice::redirect(&format!("{PATH}?made=1"), notice))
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
    let now = app.clock.now();
    let (mut usable, mut ended) = (Vec::new(), Vec::new());
    for invitation in invitations::recent(&mut conn, now).await? {
        if let Some(ending) = invitation.ending(now) {
            ended.push((invitation, ending));
        } else {
            let address =
                layout.absolute(&format!("/accounts/signup?invitation={}", invitation.token));
            usable.push(Usable { invitation, qr: QrCode::new(&address)?, address });
        }
    }
    let signup = site_settings::signup(&mut conn).await?;
    Ok(InvitationsPage { layout, signup, form, just_made: None, usable, ended, error: None })
}
