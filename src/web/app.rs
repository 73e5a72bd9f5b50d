//! The state that every handler can reach.

use std::{borrow::Cow, ops::Deref, sync::Arc};

use axum::{extract::FromRequestParts, http::request::Parts};
use tokio::sync::OnceCell;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower_cookies::{
    Cookie,
    cookie::{SameSite, time::Duration},
};

use super::{
    address::{ClientAddress, Peer},
    error::Error,
    heard_rooms::HeardRooms,
    limits::Limits,
    push_tokens::PushTokens,
    seen_players::SeenPlayers,
    site_settings::{CachedSettings, SiteSettings},
    untrusted_proxy::UntrustedProxy,
};
use crate::{clock::Clock, config::Config, db::Db};

const HTTP_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(8);

#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub config: Config,
    pub db: Db,
    pub clock: Clock,
    pub limits: Limits,
    pub seen_players: SeenPlayers,
    pub heard_rooms: HeardRooms,
    pub push_tokens: PushTokens,
    pub untrusted_proxy: UntrustedProxy,
    pub site_settings: CachedSettings,
    /// Cancelled when the process is asked to stop.
    pub shutdown: CancellationToken,
    /// Work that a shutdown waits for.
    pub tasks: TaskTracker,
    http_client: OnceCell<reqwest::Client>,
}

impl App {
    pub fn new(config: Config, db: Db, settings: SiteSettings) -> Self {
        let clock = db.clock().clone();
        Self(Arc::new(Shared {
            limits: Limits::new(config.rate_limits, &clock),
            seen_players: SeenPlayers::default(),
            heard_rooms: HeardRooms::default(),
            push_tokens: PushTokens::default(),
            untrusted_proxy: UntrustedProxy::default(),
            site_settings: CachedSettings::new(settings),
            config,
            db,
            clock,
            shutdown: CancellationToken::new(),
            tasks: TaskTracker::new(),
            http_client: OnceCell::new(),
        }))
    }

    /// The client for calls to other services. It follows no redirect. It is made at its first
    /// use, so that a site which calls nobody also starts on a machine without certificates.
    pub async fn http_client(&self) -> reqwest::Result<&reqwest::Client> {
        let build = async || {
            let builder = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
            builder.timeout(HTTP_TIMEOUT).build()
        };
        self.http_client.get_or_try_init(build).await
    }

    /// For work on a whole database, which blocks on files. It is dropped if the site stops.
    pub async fn run_on_own_thread<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Self) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (app, runtime) = (self.clone(), tokio::runtime::Handle::current());
        let run = move || runtime.block_on(app.shutdown.run_until_cancelled(work(&app)));
        let outcome = self.tasks.spawn_blocking(run).await.map_err(anyhow::Error::from)?;
        outcome.unwrap_or_else(|| Err(Error::Unavailable(anyhow::anyhow!("the site is stopping"))))
    }

    /// The name for a cookie that a neighbouring subdomain must not be able to plant.
    pub fn host_only_cookie_name(&self, name: &str) -> String {
        format!("{}{name}", if self.config.public_url.is_https() { "__Host-" } else { "" })
    }

    /// A cookie with this site's attributes. A lifetime of 0 seconds removes it.
    pub fn cookie(
        &self,
        name: impl Into<Cow<'static, str>>,
        value: String,
        lifetime: i64,
    ) -> Cookie<'static> {
        Cookie::build((name, value))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.config.public_url.is_https())
            .max_age(Duration::seconds(lifetime))
            .build()
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl FromRequestParts<App> for ClientAddress {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Error> {
        let Some(Peer(peer)) = parts.extensions.get() else {
            return Err(anyhow::anyhow!("the request has no peer address").into());
        };
        Ok(Self::new(*peer, &parts.headers, &app.config.trusted_proxies))
    }
}
