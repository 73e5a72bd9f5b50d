//! Where the sender stands with each device: what is due, who is sending it, and how that went.

use super::{
    alert::{DEADLINE_WARNING, Unread},
    devices::{self, Device, DeviceId},
    preferences::QuietHours,
    service::Answer,
};
use crate::{
    clock::{Clock, MINUTE, Time},
    db::{self, Conn, Tx, execute, fetch_all, write_returning_optional},
    notifications::player_topic,
    people::presence::HERE_FOR,
};

/// What happens this soon after an alert waits, and goes into the next one together.
const GAP_BETWEEN_ALERTS: i64 = MINUTE;
/// Longer than any request to a push service can take.
const CLAIM: i64 = MINUTE;
const FIRST_RETRY: i64 = 30;
const LONGEST_RETRY: i64 = 15 * MINUTE;

#[derive(sqlx::FromRow)]
pub struct Candidate {
    pub id: DeviceId,
    /// The player is away, the device is free, and [`Unread::load`] would find something.
    pub is_due: bool,
    #[sqlx(flatten)]
    pub quiet: QuietHours,
}

/// The next devices in order of id.
pub async fn candidates(
    conn: &mut Conn,
    after: DeviceId,
    limit: i64,
    clock: &Clock,
) -> db::Result<Vec<Candidate>> {
    let (now, site_now) = (clock.now(), clock.site_now());
    // With `EXISTS` in place of the count, PostgreSQL may work out the view for every device.
    fetch_all!(
        conn,
        "SELECT d.id, p.quiet_from, p.quiet_until, CASE
             WHEN d.claimed_until > $3 OR d.retry_at > $3 OR d.alerted_at > $4 THEN FALSE
             WHEN (SELECT seen_at FROM presence WHERE player_id = d.player_id) > $5 THEN FALSE
             WHEN (SELECT max(number) FROM events WHERE topic = 'player:' || d.player_id) > d.last_event THEN TRUE
             WHEN (SELECT min(deadline) FROM matches
                   WHERE turn_id = d.player_id AND deadline > $7 AND deadline > d.last_deadline) <= $6 THEN TRUE
             ELSE (SELECT count(*) FROM push_due_tournaments WHERE device_id = d.id) > 0
             END AS is_due
         FROM push_devices d LEFT JOIN push_preferences p ON p.player_id = d.player_id
         WHERE d.id > $1 ORDER BY d.id LIMIT $2",
        after,
        limit,
        now,
        now.plus(-GAP_BETWEEN_ALERTS),
        now.plus(-HERE_FOR),
        site_now.plus(DEADLINE_WARNING),
        site_now,
    )
}

/// Takes the device for this node. It finds none if another node was first, the player has come
/// back, or the login has run out.
pub async fn claim(tx: &mut Tx, id: DeviceId) -> db::Result<Option<Device>> {
    let (now, site_now) = (tx.now(), tx.site_now());
    write_returning_optional!(
        tx,
        "UPDATE push_devices SET claimed_until = $3
         WHERE id = $1 AND claimed_until <= $2 AND retry_at <= $2 AND coalesce(alerted_at, 0) <= $4
           AND NOT EXISTS (SELECT 1 FROM presence WHERE player_id = push_devices.player_id AND seen_at > $5)
           AND EXISTS (SELECT 1 FROM logins WHERE id_hash = push_devices.login_hash AND expires_at > $6)
         RETURNING *",
        id,
        now,
        now.plus(CLAIM),
        now.plus(-GAP_BETWEEN_ALERTS),
        now.plus(-HERE_FOR),
        site_now,
    )
}

/// Gives up the claim. `answer` is `None` if there was nothing worth an alert.
pub async fn finish(
    tx: &mut Tx,
    device: &Device,
    unread: &Unread,
    answer: Option<Answer>,
) -> db::Result<()> {
    let alerted_at = (answer == Some(Answer::Accepted)).then_some(tx.now());
    let sql = "UPDATE push_devices SET claimed_until = 0, alerted_at = coalesce($2, alerted_at) WHERE id = $1";
    if execute!(tx, sql, device.id, alerted_at)? == 0 {
        // The player has logged out meanwhile.
        return Ok(());
    }
    if matches!(answer, None | Some(Answer::Accepted | Answer::Refused)) {
        mark_read(tx, device.id, unread).await?;
    }
    match answer {
        Some(answer) => record_answer(tx, device, answer).await,
        None => Ok(()),
    }
}

/// Drops a device that is gone, and puts off the next attempt after a failure.
pub async fn record_answer(tx: &mut Tx, device: &Device, answer: Answer) -> db::Result<()> {
    let backoff = (FIRST_RETRY << device.failures.clamp(0, 10)).min(LONGEST_RETRY);
    let (failures, retry_at) = match answer {
        Answer::Gone => return devices::remove(tx, device).await,
        Answer::Accepted => (0, Time(0)),
        Answer::Refused => (device.failures + 1, Time(0)),
        Answer::TryLater(asked) => {
            (device.failures + 1, tx.now().plus(backoff.max(asked.unwrap_or(0))))
        }
    };
    let sql = "UPDATE push_devices SET failures = $2, retry_at = $3 WHERE id = $1";
    execute!(tx, sql, device.id, failures, retry_at).map(drop)
}

pub async fn skip_stored_events(tx: &mut Tx, device: &Device) -> db::Result<()> {
    let sql = "UPDATE push_devices SET last_event = (SELECT coalesce(max(number), 0) FROM events WHERE topic = $2)
               WHERE id = $1";
    execute!(tx, sql, device.id, player_topic(device.player_id)).map(drop)
}

async fn mark_read(tx: &mut Tx, id: DeviceId, unread: &Unread) -> db::Result<()> {
    let sql = "UPDATE push_devices SET last_event = $2, last_deadline = $3 WHERE id = $1";
    execute!(tx, sql, id, unread.last_event, unread.last_deadline)?;
    for tournament in &unread.tournaments {
        // Each new row clears out those of the tournaments that have ended.
        let sql = "DELETE FROM push_announcements WHERE device_id = $1
                   AND (SELECT ended_at FROM tournaments WHERE id = tournament_id) IS NOT NULL";
        execute!(tx, sql, id)?;
        let sql = "INSERT INTO push_announcements (device_id, tournament_id) VALUES ($1, $2)
                   ON CONFLICT DO NOTHING";
        execute!(tx, sql, id, tournament.id)?;
    }
    Ok(())
}
