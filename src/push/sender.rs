//! The background job that sends alerts. Every node runs it, and a claim on the device in the
//! database decides which one sends.
//!
//! Its transactions name no player, so they never hold the lock of a player who is moving.

use std::time::Duration;

use tokio::{task::JoinSet, time::sleep};

use super::{
    alert::Unread,
    devices::{self, DeviceId},
    progress, service,
};
use crate::{
    db::{self, Scope, Tx},
    people::presence,
    web::{App, Result},
};

const ROUND: Duration = Duration::from_secs(5);
/// A site without devices looks this often, in case it has missed a wake-up.
const IDLE: Duration = Duration::from_secs(10 * 60);
/// A round reads this many devices at a time and then pauses, so its load has an upper bound.
const BATCH: u16 = 500;
const BATCH_PAUSE: Duration = Duration::from_millis(100);
const REQUESTS_AT_ONCE: usize = 32;

/// Runs for as long as it is awaited.
pub async fn run(app: &App) {
    let mut new_devices = app.db.wakeups().subscribe(devices::sender_topic());
    // These outlive their round, so that a push service which hangs holds up no other.
    let mut deliveries = JoinSet::new();
    loop {
        let began = app.clock.elapsed();
        let pause = start_due(app, &mut deliveries).await.unwrap_or_else(|error| {
            tracing::error!(%error, "cannot look for alerts to send");
            ROUND
        });
        tokio::select! {
            () = app.clock.sleep_until(began + pause) => {}
            () = new_devices.woken(), if pause > ROUND => {}
        }
    }
}

/// Starts a delivery to each device that is due. Returns how long it is until the next round.
async fn start_due(app: &App, deliveries: &mut JoinSet<()>) -> db::Result<Duration> {
    let (mut after, mut pause) = (DeviceId(0), IDLE);
    loop {
        let now = app.clock.now();
        let batch =
            progress::candidates(&mut app.db.read().await?, after, BATCH.into(), &app.clock)
                .await?;
        if let Some(last) = batch.last() {
            (after, pause) = (last.id, ROUND);
        }
        let local = app.clock.calendar.local(now);
        let due: Vec<_> =
            batch.iter().filter(|device| device.is_due && !device.quiet.contain(local)).collect();
        if !due.is_empty() {
            // The claim must also see those who have arrived since this node last stored them.
            presence::store(app).await;
        }
        for device in due {
            if deliveries.len() >= REQUESTS_AT_ONCE {
                deliveries.join_next().await;
            }
            let (app, id) = (app.clone(), device.id);
            deliveries.spawn(async move {
                if let Err(error) = deliver(&app, id).await {
                    tracing::error!(?error, "cannot send an alert");
                }
            });
        }
        if batch.len() < BATCH.into() {
            return Ok(pause);
        }
        sleep(BATCH_PAUSE).await;
    }
}

/// If this fails or the node stops, the claim runs out and the alert is sent then.
async fn deliver(app: &App, id: DeviceId) -> Result<()> {
    let claim = async |tx: &mut Tx| progress::claim(tx, id).await;
    let Some(device) = app.db.transaction(Scope::NO_PLAYER, claim).await? else { return Ok(()) };

    let mut conn = app.db.read().await?;
    let unread = Unread::load(&mut conn, &device, app.clock.site_now()).await?;
    let alert = unread.to_alert(&mut conn, &device, &app.clock).await?;
    drop(conn);

    let answer = match alert {
        Some(alert) => Some(service::send(app, &device, &alert).await?),
        None => None,
    };
    let finish = async |tx: &mut Tx| progress::finish(tx, &device, &unread, answer).await;
    Ok(app.db.transaction(Scope::NO_PLAYER, finish).await?)
}
