//! The table `push_devices`: the browsers that get a player's alerts.

use std::fmt;

use serde::Deserialize;

use super::{encryption::BrowserKeys, endpoint::Endpoint};
use crate::{
    clock::{SiteTime, Time},
    db::{self, Conn, Topic, Tx, execute, fetch_all, fetch_optional},
    notifications::player_topic,
    player::PlayerId,
    web::language::Language,
};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct DeviceId(pub i64);

impl fmt::Display for DeviceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The migration `0024_push.sql` explains the columns.
#[derive(sqlx::FromRow)]
pub struct Device {
    pub id: DeviceId,
    pub player_id: PlayerId,
    pub login_hash: Vec<u8>,
    pub endpoint: String,
    #[sqlx(flatten)]
    pub keys: BrowserKeys,
    pub site_origin: String,
    pub name: String,
    pub language: Language,
    pub created_at: Time,
    pub last_event: i64,
    pub last_deadline: SiteTime,
    pub alerted_at: Option<Time>,
    pub failures: i64,
    pub retry_at: Time,
}

pub struct NewDevice {
    pub player: PlayerId,
    pub login_hash: Vec<u8>,
    pub endpoint: Endpoint,
    pub keys: BrowserKeys,
    pub site_origin: String,
    pub name: String,
    pub language: Language,
}

/// Woken by a new device, since the sender sleeps while there is none.
pub fn sender_topic() -> Topic {
    Topic::new("push", 0)
}

pub async fn of(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<Device>> {
    fetch_all!(conn, "SELECT * FROM push_devices WHERE player_id = $1 ORDER BY id", player)
}

/// Finds a device only among the player's own.
pub async fn find(conn: &mut Conn, id: DeviceId, player: PlayerId) -> db::Result<Option<Device>> {
    fetch_optional!(conn, "SELECT * FROM push_devices WHERE id = $1 AND player_id = $2", id, player)
}

pub async fn of_login(conn: &mut Conn, login_hash: &[u8]) -> db::Result<Option<Device>> {
    fetch_optional!(conn, "SELECT * FROM push_devices WHERE login_hash = $1", login_hash)
}

pub async fn next_after(conn: &mut Conn, id: DeviceId) -> db::Result<Option<Device>> {
    fetch_optional!(conn, "SELECT * FROM push_devices WHERE id > $1 ORDER BY id LIMIT 1", id)
}

/// Adds the device, or gives the login's device its new subscription. A new device is not alerted
/// of earlier events. Any other login that had this subscription loses it.
pub async fn save(tx: &mut Tx, device: &NewDevice) -> db::Result<()> {
    let (now, site_now, endpoint) = (tx.now(), tx.site_now(), device.endpoint.as_str());
    let sql = "DELETE FROM push_devices WHERE endpoint = $1 AND login_hash <> $2";
    execute!(tx, sql, endpoint, &device.login_hash)?;
    execute!(
        tx,
        "INSERT INTO push_devices (player_id, login_hash, endpoint, public_key, auth_secret,
                                   site_origin, name, language, created_at, last_deadline, last_event)
         SELECT player_id, id_hash, $2, $3, $4, $5, $6, $7, $8, $10,
                (SELECT coalesce(max(number), 0) FROM events WHERE topic = $9)
         FROM logins WHERE id_hash = $1
         ON CONFLICT (login_hash) DO UPDATE
         SET endpoint = $2, public_key = $3, auth_secret = $4, failures = 0, retry_at = 0",
        &device.login_hash,
        endpoint,
        &device.keys.public_key,
        &device.keys.auth_secret,
        &device.site_origin,
        &device.name,
        device.language,
        now,
        player_topic(device.player),
        site_now,
    )?;
    tx.wake(sender_topic());
    Ok(())
}

/// Stores a device that went with its login again, as it was, if the new login is its player's.
pub async fn put_back(tx: &mut Tx, device: &Device, login_hash: &[u8]) -> db::Result<()> {
    execute!(
        tx,
        "INSERT INTO push_devices (id, player_id, login_hash, endpoint, public_key, auth_secret,
                                   site_origin, name, language, created_at, last_event, last_deadline,
                                   alerted_at, failures, retry_at)
         SELECT $3, player_id, id_hash, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15
         FROM logins WHERE id_hash = $1 AND player_id = $2
         ON CONFLICT DO NOTHING",
        login_hash,
        device.player_id,
        device.id,
        &device.endpoint,
        &device.keys.public_key,
        &device.keys.auth_secret,
        &device.site_origin,
        &device.name,
        device.language,
        device.created_at,
        device.last_event,
        device.last_deadline,
        device.alerted_at,
        device.failures,
        device.retry_at,
    )?;
    tx.wake(sender_topic());
    Ok(())
}

pub async fn set_language(tx: &mut Tx, id: DeviceId, language: Language) -> db::Result<()> {
    execute!(tx, "UPDATE push_devices SET language = $2 WHERE id = $1", id, language).map(drop)
}

/// Does nothing if the device has had a new subscription since it was read.
pub async fn remove(tx: &mut Tx, device: &Device) -> db::Result<()> {
    let sql = "DELETE FROM push_devices WHERE id = $1 AND endpoint = $2";
    execute!(tx, sql, device.id, &device.endpoint).map(drop)
}

/// Hands a login's device, if it has one, to a later login of the same browser and player.
pub async fn move_device(tx: &mut Tx, from: &[u8], to: &[u8]) -> db::Result<()> {
    let sql = "UPDATE push_devices SET login_hash = $2 WHERE login_hash = $1";
    execute!(tx, sql, from, to).map(drop)
}
