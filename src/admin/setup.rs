//! `/setup/{token}`: the one-time page that names the site and makes its first admin.

use askama::Template;
use axum::{extract::State, http::StatusCode, response::Response};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::site_form::{Fields, SiteForm};
use crate::{
    accounts::{
        admin_log::Action,
        admins::{
            self,
            organiser::{Credentials, Organiser},
            setup_links,
        },
        invitations, logins, queries,
    },
    clock::Time,
    db::{Conn, Scope, Tx},
    site_settings::Signup,
    web::{
        App, ClientAddress, Error, Form, Layout, Message, Path, Problem, Result, notice, render,
    },
};

/// The first invitation is enough for a few classes or a club.
const INVITATION_DAYS: i64 = 7;
const INVITATION_USES: i64 = 100;
/// The largest backup that the page takes.
pub(super) const MOST_GIGABYTES: usize = 2;

#[derive(Deserialize)]
pub struct SetupForm {
    #[serde(flatten)]
    site: SiteForm,
    #[serde(flatten)]
    account: Credentials,
}

#[derive(Template)]
#[template(path = "admin/setup.html")]
pub(super) struct SetupPage {
    pub layout: Layout,
    pub token: String,
    pub site: Fields,
    pub username: String,
    pub site_error: Option<Message>,
    pub account_error: Option<Message>,
    /// Only a site that nobody has joined takes a backup.
    pub is_empty: bool,
    /// The player whom an upload makes an admin.
    pub successor: String,
    pub upload_error: Option<Message>,
}

impl SetupPage {
    pub async fn blank(app: &App, layout: Layout, token: String) -> Result<Self> {
        Self::new(app, layout, token, SiteForm::default(), String::new()).await
    }

    async fn new(
        app: &App,
        layout: Layout,
        token: String,
        site: SiteForm,
        username: String,
    ) -> Result<Self> {
        let mut conn = app.db.read().await?;
        let (site, is_empty) =
            (site.into_fields(&mut conn).await?, !queries::any_players(&mut conn).await?);
        let (site_error, account_error, successor, upload_error) = Default::default();
        Ok(Self {
            layout,
            token,
            site,
            username,
            site_error,
            account_error,
            is_empty,
            successor,
            upload_error,
        })
    }
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    Path(token): Path<String>,
) -> Result<Response> {
    require_link(&mut app.db.read().await?, &token, app.clock.now()).await?;
    render(&SetupPage::blank(&app, layout, token).await?)
}

pub async fn submit(
    State(app): State<App>,
    layout: Layout,
    session: Session,
    cookies: Cookies,
    address: ClientAddress,
    Path(token): Path<String>,
    Form(SetupForm { site, account }): Form<SetupForm>,
) -> Result<Response> {
    require_link(&mut app.db.read().await?, &token, app.clock.now()).await?;
    let choices = site.validate();
    let setting_up = async {
        let choices = choices.as_ref().map_err(Message::clone)?;
        let organiser =
            Organiser::identify(&app, &account, layout.viewer.as_ref(), address, &cookies).await?;
        let work = async |tx: &mut Tx| -> Result<_> {
            // Of two who set up at once, the second is refused here.
            require_link(tx, &token, app.clock.now()).await?;
            let admin = organiser.admit(tx, &session).await?;
            admins::set_admin(tx, admin, true).await?;
            Action::SetUp.record(tx, Some(admin), Some(admin)).await?;
            let settings = choices.save(tx, admin).await?;
            Ok((
                admin,
                settings,
                invitations::create(tx, admin, INVITATION_DAYS, INVITATION_USES).await?,
            ))
        };
        let (admin, settings, invitation) = app.db.transaction(Scope::WholeSite, work).await?;
        app.site_settings.update(settings);
        if !matches!(organiser, Organiser::LoggedIn(_)) {
            logins::begin(&app, &session, &cookies, admin).await?;
        }
        Ok::<_, Error>(invitation)
    };
    let error = match setting_up.await {
        Ok(id) => {
            return Ok(notice::redirect(&format!("/admin/invitations/{id}"), "notice-set-up"));
        }
        Err(error) => error,
    };
    let page = SetupPage::new(&app, layout, token, site, account.username).await?;
    error.show_on_form(|why| match choices {
        Ok(_) => SetupPage { account_error: Some(why), ..page },
        Err(_) => SetupPage { site_error: Some(why), ..page },
    })
}

pub(super) async fn require_link(conn: &mut Conn, token: &str, now: Time) -> Result<()> {
    // In this order, a set-up that commits between the two queries is reported as done.
    let exists = setup_links::exists(conn, token, now).await?;
    let refusal = |title, detail| Problem::new(StatusCode::NOT_FOUND, title, detail);
    if queries::any_admin(conn).await? {
        let problem = refusal(Message::new("setup-done-title"), Message::new("setup-done"));
        Err(problem
            .with_recovery_link(Message::new("setup-open-admin"), "/admin/invitations")
            .into())
    } else if !exists {
        Err(refusal(Message::new("reset-dead-title"), Message::new("setup-wrong-link")).into())
    } else {
        Ok(())
    }
}
