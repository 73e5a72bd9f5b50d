//! When a running site writes the day's backup: every few minutes, and once more as it stops.

use std::{convert::Infallible, time::Duration};

use crate::{
    accounts::queries::any_players,
    db::{self, DailyBackups, fetch_one},
    web::App,
};

/// A large site may have stopped too quickly for its last backup, so the first one comes soon.
const FIRST_WAIT: Duration = Duration::from_secs(60);
const PERIOD: Duration = Duration::from_secs(10 * 60);
/// A large site waits this many times as long as its last backup took.
const REST: u32 = 100;
/// A site with this many matches is backed up in about a second.
const SMALL_SITE: i64 = 20_000;

pub async fn keep_current(app: &App, backups: &mut DailyBackups) -> Infallible {
    let mut next = FIRST_WAIT;
    loop {
        app.clock.sleep_until(next).await;
        let (due, began) = (app.clock.elapsed(), tokio::time::Instant::now());
        write(app, backups).await;
        next = due + PERIOD.max(began.elapsed() * REST);
    }
}

pub async fn is_small(app: &App) -> db::Result<bool> {
    let sql = "SELECT coalesce(max(id), 0) FROM matches";
    let (matches,): (i64,) = fetch_one!(&mut app.db.read().await?, sql)?;
    Ok(matches <= SMALL_SITE)
}

pub async fn write(app: &App, backups: &mut DailyBackups) {
    let writing = async {
        // A site that nobody has joined has nothing to lose.
        let has_players = any_players(&mut app.db.read().await?).await?;
        if has_players { backups.write(&app.db).await } else { Ok(None) }
    };
    match writing.await {
        Ok(None) => {}
        Ok(Some(path)) => tracing::info!(path = %path.display(), "made the daily backup"),
        Err(error) => tracing::error!(cause = format!("{error:#}"), "cannot make the daily backup"),
    }
}
