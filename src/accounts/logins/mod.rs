//! Logins. A login is a tower-sessions session that names a player.

pub(super) mod context;
pub(super) mod flows;
pub(super) mod known_browser;
pub(super) mod recent;
pub mod sent_forms;
pub(super) mod store;

use tower_cookies::Cookies;
use tower_sessions::{
    Expiry, Session, SessionManagerLayer,
    cookie::{SameSite, time::Duration},
};

pub use self::store::{Device, LIFETIME, Login, player_of, remove_all_of};
use self::store::{KEY, Store};
use super::{SETTINGS, queries::Account};
use crate::{
    clock::DAY,
    db::{self, Tx},
    player::{AccountStatus, PlayerId},
    web::{App, Error, Message, Result, ReturnTo, visit},
};

/// A browser cannot know how long the site was down, so its cookie lasts longer.
const COOKIE_LIFETIME: i64 = 365 * DAY;
const COOKIE: &str = "login";

pub fn layer(app: &App) -> SessionManagerLayer<Store> {
    SessionManagerLayer::new(Store(app.db.clone()))
        .with_name(app.host_only_cookie_name(COOKIE))
        .with_secure(app.config.public_url.is_https())
        // A strict cookie is withheld when a provider or a chat app sends the player here.
        .with_same_site(SameSite::Lax)
        .with_expiry(Expiry::OnInactivity(Duration::seconds(COOKIE_LIFETIME)))
}

/// Logs in someone who has proved that the account is theirs.
pub async fn log_in(
    app: &App,
    session: &Session,
    cookies: &Cookies,
    account: &Account,
) -> Result<()> {
    require_active(account)?;
    begin(app, session, cookies, account.id).await
}

pub fn require_active(account: &Account) -> Result<()> {
    match account.status {
        AccountStatus::Active => Ok(()),
        _ => Err(Error::Forbidden(Message::new("login-suspended"))),
    }
}

/// Refuses if the request's login has ended since the request began, as a reset link or a
/// suspension ends it. Call it in the transaction that changes who can get into an account.
pub async fn require_still_valid(tx: &mut Tx, session: &Session) -> Result<()> {
    let now = tx.site_now();
    match id_hash(session) {
        Some(hash) if player_of(tx, &hash, now).await?.is_some() => Ok(()),
        _ => Err(Error::LoginRequired(ReturnTo::parse(SETTINGS))),
    }
}

/// The key of this browser's row in `logins`, for data that ends with the login.
pub fn id_hash(session: &Session) -> Option<Vec<u8>> {
    session.id().as_ref().map(store::hash)
}

/// Logs this browser in under a new id, and ends the login that it had.
pub async fn begin(
    app: &App,
    session: &Session,
    cookies: &Cookies,
    player: PlayerId,
) -> Result<()> {
    begin_on(Device::Own, app, session, cookies, player).await
}

/// Logs this browser in like the login with this hash, or out if that has ended. Gives the player.
pub async fn repeat(
    app: &App,
    session: &Session,
    cookies: &Cookies,
    first: &[u8],
) -> Result<Option<PlayerId>> {
    let found = store::login_of(&mut app.db.read().await?, first, app.clock.site_now()).await?;
    match found {
        Some(login) => begin_on(login.device, app, session, cookies, login.player).await?,
        None => end(app, session, cookies).await?,
    }
    Ok(found.map(|login| login.player))
}

/// Like [`begin`]. A shared device keeps nothing of the player once it is closed.
pub async fn begin_on(
    device: Device,
    app: &App,
    session: &Session,
    cookies: &Cookies,
    player: PlayerId,
) -> Result<()> {
    if session.get::<Login>(KEY).await?.is_none_or(|login| login.player != player) {
        visit::start_next(app, cookies);
    }
    context::remove_cookies(app, cookies);
    if device == Device::Own {
        known_browser::remember(app, cookies, player).await?;
    }
    if session.id().is_some() {
        session.cycle_id().await?;
    }
    let now = app.clock.now().0;
    put(session, Login { player, started_at: now, extended_at: now, device }).await?;
    Ok(session.save().await?)
}

async fn put(session: &Session, login: Login) -> Result<()> {
    if login.device == Device::Shared {
        session.set_expiry(Some(Expiry::OnSessionEnd));
    }
    Ok(session.insert(KEY, login).await?)
}

/// Logs this browser out.
pub async fn end(app: &App, session: &Session, cookies: &Cookies) -> Result<()> {
    visit::start_next(app, cookies);
    Ok(session.flush().await?)
}

/// Whether this browser's login has been ended, or has run out.
pub async fn has_ended(app: &App, session: &Session) -> db::Result<bool> {
    let Some(hash) = id_hash(session) else { return Ok(true) };
    Ok(player_of(&mut app.db.read().await?, &hash, app.clock.site_now()).await?.is_none())
}

/// Gives this browser's login its whole lifetime again, unless it has ended.
pub async fn extend(app: &App, session: &Session) -> Result<()> {
    let Some(login) = session.get::<Login>(KEY).await? else { return Ok(()) };
    put(session, Login { extended_at: app.clock.now().0, ..login }).await
}

/// Removes the logins, the sent forms and the flows whose time is up.
pub async fn remove_expired(tx: &mut Tx) -> db::Result<()> {
    store::remove_expired(tx).await?;
    sent_forms::remove_expired(tx).await?;
    // A flow ends by the date.
    if tx.clock().is_settled() {
        flows::remove_expired(tx).await?;
    }
    Ok(())
}
