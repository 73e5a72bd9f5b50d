//! The running site: its router, listener, periodic jobs and shutdown.

mod backups;
mod connection;
mod cookie_names;
mod error_pages;
mod forms;
mod health;
mod https;
mod jobs;
mod listener;
mod metrics;
mod origin;
mod phone_visits;
mod repeated_forms;
mod request_log;
mod router;
mod security;
mod setup_link;
mod signals;
mod viewer;

use std::time::Duration;

use anyhow::Result;
use axum::Router;
use tokio::{
    net::TcpListener,
    time::{Instant, timeout, timeout_at},
};

pub use self::signals::{stop_signal, window_closed};
use self::{listener::Port, metrics::Metrics};
use crate::{
    clock::Clock,
    config::Config,
    db::{DailyBackups, Db},
    games, site_settings,
    web::{App, Pool},
};

// A stop takes three seconds. Requests and the last backup must end this long after it began.
const TIME_FOR_REQUESTS: Duration = Duration::from_secs(2);
const TIME_FOR_BACKUP: Duration = Duration::from_millis(2400);
/// A small site's backup is quick, unless the machine is busy, and is worth waiting for. Docker
/// allows a stop ten seconds.
const TIME_FOR_SMALL_BACKUP: Duration = Duration::from_secs(9);
const TIME_TO_CLOSE: Duration = Duration::from_millis(300);

/// Opens the database and serves the site, until the future that `stop` makes has ended.
pub async fn serve<Stop: Future>(
    config: Config,
    clock: Clock,
    stop: impl FnOnce() -> Result<Stop>,
) -> Result<()> {
    serve_and_announce(config, clock, stop, setup_link::print).await
}

/// Like [`serve`], with another way to say how to get in. It is called once the port is open.
pub async fn serve_and_announce<Stop: Future>(
    config: Config,
    clock: Clock,
    stop: impl FnOnce() -> Result<Stop>,
    announce: impl AsyncFnOnce(&App),
) -> Result<()> {
    games::register();
    // These come first, so that a start which is bound to fail does not upgrade the database.
    let connections = listener::connection_limit()?;
    let port = Port::reserve(config.listen)?;
    let https = config.https.as_ref().map(https::Server::prepare).transpose()?;
    let db = Db::open_to_serve(&config.database, clock).await?;
    db.keep_savepoints_in_memory().await?;
    let settings = site_settings::load(&mut db.read().await?).await?;
    let app = App::new(config, db, settings);
    // Until here a signal ends the process at once, which is what an upgrade in progress needs.
    let stop = stop()?;
    let site = port.listen()?;
    let mut metrics = None;
    if let Some(address) = app.config.metrics_listen {
        let router = metrics.insert(Metrics::new()?).router(&app);
        let scrapers = Port::reserve(address)?.listen()?;
        serve_http(&app, scrapers, Pool::new(connections), router);
    }
    tracing::info!(address = %app.config.listen, "serving {}", app.config.public_url.origin());
    announce(&app).await;
    let router = router::build(&app, metrics.clone()).await?;
    let places = Pool::new(connections);
    let plain_router = match https {
        Some(https) => https.start(&app, places.clone(), router)?,
        None => router,
    };
    serve_http(&app, site, places, plain_router);
    app.tasks.spawn(jobs::run(app.clone(), metrics));

    let mut daily = DailyBackups::new(&app.config.database, app.config.backups_kept);
    tokio::select! {
        _ = stop => {}
        _ = backups::keep_current(&app, &mut daily) => {}
    }
    tracing::info!("stopping");
    let began = Instant::now();
    app.shutdown.cancel();
    app.tasks.close();
    if timeout_at(began + TIME_FOR_REQUESTS, app.tasks.wait()).await.is_err() {
        tracing::warn!("stopped before every request had finished");
    }
    let before_backup = async {
        // If this fails, each deadline is only up to a second later after the next start.
        app.db.store_site_time().await.ok();
        backups::is_small(&app).await
    };
    let time_for_backup = match timeout_at(began + TIME_FOR_BACKUP, before_backup).await {
        Ok(Ok(true)) => TIME_FOR_SMALL_BACKUP,
        _ => TIME_FOR_BACKUP,
    };
    if timeout_at(began + time_for_backup, backups::write(&app, &mut daily)).await.is_err() {
        tracing::info!("the site is too large to back up as it stops. The next start does that");
    }
    timeout(TIME_TO_CLOSE, app.db.close()).await.ok();
    Ok(())
}

fn serve_http(app: &App, listener: TcpListener, places: Pool, router: Router) {
    let serve = move |app, stream, peer| {
        connection::serve_http1(app, connection::prepare(stream), peer, router)
    };
    app.tasks.spawn(listener::accept(app.clone(), listener, places, serve));
}
