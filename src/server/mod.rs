//! The running site: its router, listener, periodic jobs and shutdown.

mod error_pages;
mod forms;
mod health;
mod jobs;
mod listener;
mod metrics;
mod origin;
mod request_log;
mod router;
mod security;

use std::time::Duration;

use anyhow::Result;
use tokio::time::timeout;

use crate::{config::Config, db::Db, web::App};

/// Requests get this long to finish, and the database a moment more, within three seconds in all.
const GRACE: Duration = Duration::from_secs(2);

pub async fn serve(config: Config, db: Db) -> Result<()> {
    let app = App::new(config, db);
    let stop = stop_signal()?;
    let site = listener::bind(app.config.listen).await?;
    if let Some(address) = app.config.metrics_listen {
        let private = listener::bind(address).await?;
        app.tasks.spawn(listener::accept(app.clone(), private, metrics::router(&app)?));
    }
    tracing::info!(address = %app.config.listen, "serving {}", app.config.public_url.origin());
    app.tasks.spawn(listener::accept(app.clone(), site, router::build(&app)?));
    app.tasks.spawn(jobs::run(app.clone()));

    stop.await;
    tracing::info!("stopping");
    app.shutdown.cancel();
    app.tasks.close();
    if timeout(GRACE, app.tasks.wait()).await.is_err() {
        tracing::warn!("stopped before every request had finished");
    }
    timeout(GRACE / 4, app.db.close()).await.ok();
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
