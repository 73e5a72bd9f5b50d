//! Background work. Each job is a guarded write, so all nodes may run it at once.

use std::time::Duration;

use tokio::time::{MissedTickBehavior, interval, sleep};

use super::metrics;
use crate::{
    accounts::{self, social::identities},
    clock::Time,
    db::{self, Tx},
    games, rankings,
    web::{App, logins},
};

const PERIOD: Duration = Duration::from_secs(60);
/// Also the wait after a start, so that a site in a crash loop makes no backups.
const BACKUP_PERIOD: Duration = Duration::from_secs(10 * 60);

pub async fn run(app: App) {
    let work = async {
        tokio::join!(app.db.relay_wakeups(), tidy_every_minute(&app), back_up_daily(&app))
    };
    app.shutdown.run_until_cancelled(work).await;
}

async fn tidy_every_minute(app: &App) {
    let mut ticks = interval(PERIOD);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        app.limits.forget_idle();
        accounts::forget_old_guesses(Time::now());
        metrics::upkeep();
        if let Err(error) = tidy(app, Time::now()).await {
            tracing::error!(%error, "cannot tidy the database");
        }
    }
}

async fn tidy(app: &App, now: Time) -> db::Result<()> {
    // A batch at a time, so that players' moves get their turn.
    while app.db.transaction(async |tx| games::expire_some(tx, now).await).await? {}
    let work = async |tx: &mut Tx| {
        logins::remove_expired(tx, now).await?;
        identities::remove_old_attempts(tx, now).await?;
        rankings::remove_old_weeks(tx, app.config.calendar.day(now)).await
    };
    app.db.transaction(work).await
}

async fn back_up_daily(app: &App) {
    let Ok(file) = app.config.database.file() else { return };
    loop {
        sleep(BACKUP_PERIOD).await;
        let today = app.config.calendar.day(Time::now());
        match db::backup::daily(file, today, app.config.backups_kept).await {
            Ok(None) => {}
            Ok(Some(path)) => tracing::info!(path = %path.display(), "made the daily backup"),
            Err(error) => {
                tracing::error!(cause = format!("{error:#}"), "cannot make the daily backup")
            }
        }
    }
}
