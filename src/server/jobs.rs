//! Background work. Each job is harmless when repeated, so all nodes may run it at once.

use std::time::Duration;

use super::metrics::Metrics;
use crate::{
    accounts,
    db::{self, Scope, Tx},
    lifecycle,
    matches::{self, Kind},
    people::presence,
    push,
    rankings::ratings,
    site_settings, tournaments,
    web::App,
};

const SITE_TIME_PERIOD: Duration = Duration::from_secs(1);
const LIVE_PLAY_PERIOD: Duration = Duration::from_secs(1);
const CLEANUP_PERIOD: Duration = Duration::from_secs(60);
/// A backup that is being read can keep the WAL from being emptied, so a day has many tries.
const WAL_PERIOD: Duration = Duration::from_secs(60 * 60);

pub async fn run(app: App, metrics: Option<Metrics>) {
    let cleanup = repeat(&app, Duration::ZERO, CLEANUP_PERIOD, || clean_up(&app, metrics.as_ref()));
    let wal = repeat(&app, WAL_PERIOD, WAL_PERIOD, || empty_wal(&app));
    let here =
        repeat(&app, presence::STORE_PERIOD, presence::STORE_PERIOD, || presence::store(&app));
    let settings = site_settings::follow(&app);
    let games = repeat(&app, Duration::ZERO, LIVE_PLAY_PERIOD, || advance_live_play(&app));
    let alerts = push::run(&app);
    let work = async {
        tokio::join!(
            app.db.run_in_background(),
            keep_site_time(&app),
            settings,
            games,
            alerts,
            cleanup,
            wal,
            here
        )
    };
    app.shutdown.run_until_cancelled(work).await;
}

/// Runs the job when the clock has run for `first`, and then once every `period`.
async fn repeat<Job: Future>(app: &App, first: Duration, period: Duration, job: impl Fn() -> Job) {
    let mut next = first;
    loop {
        app.clock.sleep_until(next).await;
        next = app.clock.elapsed() + period;
        job().await;
    }
}

async fn keep_site_time(app: &App) {
    let mut was_running = true;
    loop {
        let next = app.clock.elapsed() + SITE_TIME_PERIOD;
        let stored = app.db.store_site_time().await;
        if let (Err(error), true) = (&stored, was_running) {
            tracing::error!(%error, "all deadlines stand still until the database takes writes again");
        }
        was_running = stored.is_ok();
        app.clock.sleep_until(next).await;
    }
}

/// A silent room is held before its clocks can act. Those come before the steps, so that a tournament
/// counts what they have ended in the same second.
async fn advance_live_play(app: &App) {
    let holds = tournaments::holding::follow_silence(app).await;
    let clocks = matches::live::enforce_clocks(app).await;
    if let Err(error) = holds.and(clocks).and(tournaments::step_all(app).await) {
        tracing::error!(%error, "cannot look for live matches and running tournaments");
    }
}

async fn clean_up(app: &App, metrics: Option<&Metrics>) {
    app.limits.forget_idle();
    if let Some(metrics) = metrics {
        metrics.upkeep();
    }
    if let Err(error) = remove_expired(app).await {
        tracing::error!(%error, "cannot clean up the database");
    }
}

async fn remove_expired(app: &App) -> db::Result<()> {
    matches::end_overdue(&app.db).await?;
    lifecycle::erase_expired_guests(&app.db).await?;
    let work = async |tx: &mut Tx| {
        let now = tx.site_now();
        tournaments::rehearsal::remove_due(tx, now).await?;
        // These go by the date.
        if tx.clock().is_settled() {
            tournaments::weekly::schedule(tx).await?;
            for kind in Kind::all() {
                ratings::mark_idle(tx, kind.name()).await?;
            }
        }
        accounts::logins::remove_expired(tx).await
    };
    app.db.transaction(Scope::WholeSite, work).await
}

async fn empty_wal(app: &App) {
    if let Err(error) = app.db.empty_wal().await {
        tracing::error!(%error, "cannot empty the WAL");
    }
}
