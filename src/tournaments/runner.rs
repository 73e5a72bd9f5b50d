//! The background job that steps each running tournament. Every node runs it.

use std::time::Duration;

use super::{model::Phase, step, store};
use crate::{db, web::App};

const STEP: Duration = Duration::from_secs(1);
/// An idle node looks this often, in case it has missed a wake-up or the clock was set.
const IDLE: Duration = Duration::from_secs(60);

/// Runs for as long as it is awaited.
pub async fn run(app: &App) {
    let mut changes = app.db.wakeups().subscribe(store::runner_topic());
    loop {
        let began = app.clock.elapsed();
        let pause = step_all(app).await.unwrap_or_else(|error| {
            tracing::error!(%error, "cannot look for running tournaments");
            STEP
        });
        tokio::select! {
            () = app.clock.sleep_until(began + pause) => {}
            () = changes.woken(), if pause > STEP => {}
        }
    }
}

/// Returns how long it is until any tournament needs another step.
async fn step_all(app: &App) -> db::Result<Duration> {
    let open = store::open(&mut app.db.read().await?).await?;
    let mut pause = IDLE;
    for tournament in open {
        let seconds_to_wait = match tournament.phase {
            Phase::Lobby => tournament.seconds_until_start(app.clock.now()),
            _ => (!tournament.held).then_some(0),
        };
        let Some(seconds_to_wait) = seconds_to_wait.map(i64::unsigned_abs) else { continue };
        pause = pause.min(Duration::from_secs(seconds_to_wait).max(STEP));
        if seconds_to_wait > 0 || tournament.stepped_at >= app.clock.site_now() {
            continue;
        }
        if tournament.phase == Phase::Lobby
            && !step::has_enough_players(&mut app.db.read().await?, tournament.id).await?
        {
            continue;
        }
        if let Err(error) = step::take(app, &tournament).await {
            tracing::error!(%error, tournament = tournament.id.0, "cannot step a tournament");
        }
    }
    Ok(pause)
}
