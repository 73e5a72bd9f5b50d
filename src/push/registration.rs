//! Turning a device's alerts on and off, and keeping the device in step with its login.

use axum::{
    Json,
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_sessions::Session;

use super::{
    device_name,
    devices::{self, Device, DeviceId, NewDevice},
    encryption::BrowserKeys,
    endpoint::Endpoint,
    page::{self, PAGE},
};
use crate::{
    accounts::logins,
    db::{self, Tx},
    web::{
        App, Error, Form, Layout, Message, Path, Result, ReturnTo, UserAgent, Viewer,
        language::Language, notice,
    },
};

const DEVICES_PER_PLAYER: usize = 10;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SubscriptionForm {
    endpoint: String,
    p256dh: String,
    auth: String,
    /// Set by the service worker when the browser has replaced a subscription by itself. Nobody
    /// has asked for alerts then, so it never adds a device.
    renewal: String,
    next: String,
}

pub async fn add(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    session: Session,
    agent: UserAgent,
    Form(form): Form<SubscriptionForm>,
) -> Result<Response> {
    let next = ReturnTo::parse(&form.next);
    let adding = async {
        let device = NewDevice {
            player: viewer.id,
            login_hash: logins::id_hash(&session).unwrap_or_default(),
            endpoint: Endpoint::parse(&form.endpoint)
                .ok_or_else(|| Message::new("alerts-unknown-service"))?,
            keys: BrowserKeys::parse(&form.p256dh, &form.auth)
                .ok_or_else(|| Message::new("alerts-bad-keys"))?,
            site_origin: layout.absolute(""),
            name: device_name::of(agent.as_str()),
            language: layout.language,
        };
        let work = async |tx: &mut Tx| {
            logins::require_still_valid(tx, &session).await?;
            let known = devices::of(tx, viewer.id).await?;
            if known.iter().all(|other| other.login_hash != device.login_hash) {
                if !form.renewal.is_empty() {
                    return Err(Error::NotFound);
                }
                if known.len() >= DEVICES_PER_PLAYER {
                    return Err(Message::new("alerts-too-many").with("most", known.len()).into());
                }
            }
            Ok(devices::save(tx, &device).await?)
        };
        app.db.transaction([viewer.id], work).await
    };
    let Err(error) = adding.await else {
        let path = if next.as_str() == "/" { PAGE } else { next.as_str() };
        return Ok(notice::redirect(path, "notice-alerts-on"));
    };
    let page = page::load(&app, &viewer, layout, &session, agent, next).await?;
    error.show_on_form(|why| page.with_device_error(why))
}

pub async fn remove(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<DeviceId>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| match devices::find(tx, id, viewer.id).await? {
        Some(device) => devices::remove(tx, &device).await,
        None => Ok(()),
    };
    app.db.transaction([viewer.id], work).await?;
    Ok(notice::redirect(PAGE, "notice-alerts-off"))
}

/// Makes this browser's alerts follow its player's choice of language.
pub async fn change_language(app: &App, session: &Session, language: Language) -> db::Result<()> {
    let Some(device) = device_of(app, session).await? else { return Ok(()) };
    let work = async |tx: &mut Tx| devices::set_language(tx, device.id, language).await;
    app.db.transaction([device.player_id], work).await
}

/// For the offer of alerts. A browser cannot tell by itself that the site has dropped its device.
pub async fn status(State(app): State<App>, _: Viewer, session: Session) -> Result<Json<Value>> {
    Ok(Json(json!({ "this_device": device_of(&app, &session).await?.is_some() })))
}

/// A layer that puts [`keep_device`] around routes at which a player can log in.
pub async fn keep_device_across_logins(
    State(app): State<App>,
    session: Session,
    request: Request,
    next: Next,
) -> Result<Response> {
    keep_device(&app, &session, async { Ok(next.run(request).await) }).await
}

/// Runs `change`. If that gives this browser a new login of the same player, its alerts stay on.
pub async fn keep_device<T>(
    app: &App,
    session: &Session,
    change: impl Future<Output = Result<T>>,
) -> Result<T> {
    let device = device_of(app, session).await?;
    let outcome = change.await?;
    if let (Some(device), Some(login_hash)) = (device, logins::id_hash(session))
        && login_hash != device.login_hash
    {
        let work = async |tx: &mut Tx| devices::put_back(tx, &device, &login_hash).await;
        // The change has been made, so its answer must go out. The offer of alerts comes back.
        if let Err(error) = app.db.transaction([device.player_id], work).await {
            tracing::warn!(%error, "cannot keep a device's alerts on after a new login");
        }
    }
    Ok(outcome)
}

async fn device_of(app: &App, session: &Session) -> db::Result<Option<Device>> {
    let Some(login_hash) = logins::id_hash(session) else { return Ok(None) };
    devices::of_login(&mut app.db.read().await?, &login_hash).await
}
