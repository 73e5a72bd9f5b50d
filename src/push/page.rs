//! The page of a player's alerts: their devices, the kinds of alert, quiet hours and the test.

use askama::Template;
use axum::{
    extract::State,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use tower_sessions::Session;

use super::{
    alert::{Alert, DEADLINE_WARNING},
    devices::{self, Device, DeviceId},
    preferences::{self, Preferences, QuietHours},
    progress,
    service::{self, Answer},
    vapid::SiteKey,
};
use crate::{
    accounts::logins,
    clock::{HOUR, MINUTE},
    db::Tx,
    web::{
        App, Form, Layout, Message, Path, Query, Result, ReturnTo, UserAgent, Viewer, assets,
        notice, render, render_refusal, whole_number,
    },
};

pub const PAGE: &str = "/accounts/alerts";

/// What the form offers to a player who has no quiet hours.
const SUGGESTED_QUIET_HOURS: (i64, i64) = (23, 8);

#[derive(Template)]
#[template(path = "push/alerts.html")]
pub struct AlertsPage {
    layout: Layout,
    agent: UserAgent,
    site_key: String,
    /// Where the player goes once alerts are on.
    next: ReturnTo,
    devices: Vec<Device>,
    this_device: Option<DeviceId>,
    preferences: Preferences,
    /// The marks of the preferences that the form was first drawn with.
    shown: String,
    /// The time of day in the site's zone, which may not be the player's.
    site_time: String,
    device_error: Option<Message>,
    preferences_error: Option<Message>,
}

impl AlertsPage {
    pub fn with_device_error(self, why: Message) -> Self {
        Self { device_error: Some(why), ..self }
    }

    fn quiet_hours(&self) -> (i64, i64) {
        let QuietHours { quiet_from, quiet_until } = self.preferences.quiet;
        quiet_from.zip(quiet_until).unwrap_or(SUGGESTED_QUIET_HOURS)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PageQuery {
    next: String,
}

/// A checkbox that is off sends nothing.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PreferencesForm {
    challenges: String,
    turns: String,
    results: String,
    deadlines: String,
    tournaments: String,
    quiet: String,
    quiet_from: String,
    quiet_until: String,
    shown: String,
}

impl PreferencesForm {
    /// What was chosen, and what is wrong with it.
    fn read(&self) -> (Preferences, Option<Message>) {
        let hour = |typed: &str| whole_number(typed).filter(|hour| (0..24).contains(hour));
        let mut quiet = QuietHours::default();
        let mut error = None;
        if self.quiet == "on" {
            quiet.quiet_from = hour(&self.quiet_from);
            quiet.quiet_until = hour(&self.quiet_until);
            if quiet.quiet_from.zip(quiet.quiet_until).is_none_or(|(from, until)| from == until) {
                error = Some(Message::new("alerts-quiet-invalid"));
            }
        }
        let preferences = Preferences {
            challenges: self.challenges == "on",
            turns: self.turns == "on",
            results: self.results == "on",
            deadlines: self.deadlines == "on",
            tournaments: self.tournaments == "on",
            quiet,
        };
        (preferences, error)
    }
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    session: Session,
    agent: UserAgent,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    render(&load(&app, &viewer, layout, &session, agent, ReturnTo::parse(&query.next)).await?)
}

pub async fn save_preferences(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    session: Session,
    agent: UserAgent,
    Form(form): Form<PreferencesForm>,
) -> Result<Response> {
    let (preferences, preferences_error) = form.read();
    if preferences_error.is_some() {
        let page = load(&app, &viewer, layout, &session, agent, ReturnTo::parse("/")).await?;
        return render_refusal(&AlertsPage {
            preferences,
            preferences_error,
            shown: form.shown,
            ..page
        });
    }
    let work = async |tx: &mut Tx| {
        let stored = preferences::of(tx, viewer.id).await?;
        preferences::save(tx, viewer.id, &preferences.changes_to(stored, &form.shown)).await
    };
    app.db.transaction([viewer.id], work).await?;
    Ok(notice::redirect(PAGE, "notice-alerts-saved"))
}

/// Sends at once, although the player is on the site and whatever the hour.
pub async fn send_test(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<DeviceId>,
) -> Result<Response> {
    let Some(device) = devices::find(&mut app.db.read().await?, id, viewer.id).await? else {
        return Ok(notice::redirect(PAGE, "notice-alerts-gone"));
    };
    if device.retry_at > app.clock.now() {
        return Ok(notice::redirect(PAGE, "notice-alerts-test-later"));
    }
    app.limits.test_alerts.check(&viewer.id)?;
    let text = Message::new("alert-test").in_language(device.language).to_string();
    let alert = Alert { text, path: PAGE.into(), lifetime: MINUTE };
    let answer = service::send(&app, &device, &alert).await?;
    let work = async |tx: &mut Tx| progress::record_answer(tx, &device, answer).await;
    app.db.transaction([viewer.id], work).await?;
    let outcome = match answer {
        Answer::Accepted => "notice-alerts-test-sent",
        Answer::Gone => "notice-alerts-gone",
        Answer::Refused => "notice-alerts-test-refused",
        Answer::TryLater(_) => "notice-alerts-test-later",
    };
    Ok(notice::redirect(PAGE, outcome))
}

/// A worker serves only the addresses below its own, and a browser looks for its updates at the
/// same address, so this one file has no hash in its path.
pub async fn service_worker() -> Result<Response> {
    let headers = [(CONTENT_TYPE, "text/javascript; charset=utf-8"), (CACHE_CONTROL, "no-cache")];
    Ok((headers, assets::contents("js/service-worker.js")?).into_response())
}

pub async fn load(
    app: &App,
    viewer: &Viewer,
    layout: Layout,
    session: &Session,
    agent: UserAgent,
    next: ReturnTo,
) -> Result<AlertsPage> {
    let site_key = SiteKey::load(&app.db).await?.public_key();
    let mut conn = app.db.read().await?;
    let devices = devices::of(&mut conn, viewer.id).await?;
    let login_hash = logins::id_hash(session).unwrap_or_default();
    let preferences = preferences::of(&mut conn, viewer.id).await?;
    Ok(AlertsPage {
        layout,
        agent,
        site_key,
        next,
        this_device: devices.iter().find(|device| device.login_hash == login_hash).map(|d| d.id),
        devices,
        shown: preferences.marks(),
        preferences,
        site_time: app.clock.calendar.local(app.clock.now()).strftime("%H:%M").to_string(),
        device_error: None,
        preferences_error: None,
    })
}
