//! The tower-sessions store, in the table `logins`.
//!
//! The stock SQL store would not do. This one keeps a hash of each id, so that a backup holds no
//! usable login. It has a column for the player, so that all of their logins can be ended. And
//! saving never inserts, so that a late save cannot undo a logout.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tower_sessions::{
    Session, SessionStore,
    cookie::time::OffsetDateTime,
    session::{Id, Record},
    session_store::{Error, Result},
};

use crate::{
    accounts::queries,
    clock::{DAY, HOUR, MINUTE, SiteTime, Time},
    db::{self, Conn, Db, Scope, Topic, Tx, execute, fetch_optional},
    player::PlayerId,
};

/// A login ends after this much site time without a visit.
pub const LIFETIME: i64 = 30 * DAY;
/// On a shared device, it ends after this long without a page or a move.
const SHARED_LIFETIME: i64 = 2 * HOUR;
/// Where the session keeps its [`Login`].
pub(super) const KEY: &str = "login";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Login {
    pub player: PlayerId,
    pub(super) started_at: i64,
    pub(super) extended_at: i64,
    #[serde(default)]
    pub(super) device: Device,
}

/// Whose device a login is on. Only a pupil's can be shared.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Device {
    #[default]
    Own,
    Shared,
}

impl Login {
    /// Reads the column `logins.data`.
    pub fn from_session_data(json: &str) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Data {
            /// Its name is [`KEY`].
            login: Login,
        }
        Ok(serde_json::from_str::<Data>(json)?.login)
    }

    pub fn started_at(&self) -> Time {
        Time(self.started_at)
    }

    /// A login is extended only now and then, so that most pages need not write. A page that is left
    /// open goes on polling, so on a shared device only the player's own requests count.
    pub fn is_due_for_extension(&self, now: Time, is_poll: bool) -> bool {
        let age = (now.0 - self.extended_at).abs();
        match self.device {
            Device::Own => age > DAY,
            Device::Shared => age > MINUTE && !is_poll,
        }
    }

    /// This goes by the date, since site time stands still while a teacher's laptop is shut.
    pub fn is_abandoned(&self, now: Time) -> bool {
        self.device == Device::Shared && now.0 - self.extended_at > SHARED_LIFETIME
    }

    fn lifetime(&self) -> i64 {
        match self.device {
            Device::Own => LIFETIME,
            Device::Shared => SHARED_LIFETIME,
        }
    }
}

#[derive(Clone)]
pub struct Store(pub(super) Db);

#[async_trait]
impl SessionStore for Store {
    async fn create(&self, record: &mut Record) -> Result<()> {
        let (login, data) = encode(record)?;
        let work = async |tx: &mut Tx| insert(tx, &record.id, login, &data).await;
        self.0.transaction([login.player], work).await.map_err(backend_error)
    }

    async fn save(&self, record: &Record) -> Result<()> {
        let (login, data) = encode(record)?;
        let work = async |tx: &mut Tx| extend(tx, &record.id, login, &data).await;
        // The login still has weeks to run, so the page need not fail with this.
        if let Err(error) = self.0.transaction([login.player], work).await {
            tracing::warn!(%error, "cannot extend a login");
        }
        Ok(())
    }

    /// An id that is unknown or has expired gets an empty session. With none at all, the response
    /// would remove the cookie, and by then the browser may hold a newer login under its name.
    async fn load(&self, id: &Id) -> Result<Option<Record>> {
        let now = self.0.clock().site_now();
        let mut conn = self.0.read().await.map_err(backend_error)?;
        let found = find(&mut conn, &hash(id), now).await.map_err(backend_error)?;
        let data = found.map_or_else(|| "{}".into(), |(_, data)| data);
        Ok(Some(Record {
            id: *id,
            data: serde_json::from_str(&data).map_err(|error| Error::Decode(error.to_string()))?,
            // The table has the only expiry that counts.
            expiry_date: OffsetDateTime::UNIX_EPOCH,
        }))
    }

    async fn delete(&self, id: &Id) -> Result<()> {
        let work = async |tx: &mut Tx| remove(tx, id).await;
        self.0.transaction(Scope::NO_PLAYER, work).await.map_err(backend_error)
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Store")
    }
}

/// Logs the player out everywhere.
pub async fn remove_all_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    tx.wake(Topic::of_player(player));
    execute!(tx, "DELETE FROM logins WHERE player_id = $1", player).map(drop)
}

/// A guest has no other way in, so their login lasts for as long as their account.
pub async fn keep_until(tx: &mut Tx, player: PlayerId, until: SiteTime) -> db::Result<()> {
    let sql = "UPDATE logins SET expires_at = $2 WHERE player_id = $1 AND expires_at < $2";
    execute!(tx, sql, player, until).map(drop)
}

pub async fn remove_of_session(tx: &mut Tx, session: &Session) -> db::Result<()> {
    match session.id() {
        Some(id) => remove(tx, &id).await,
        None => Ok(()),
    }
}

/// The player whom the login with this hash still lets in.
pub async fn player_of(
    conn: &mut Conn,
    id_hash: &[u8],
    now: SiteTime,
) -> db::Result<Option<PlayerId>> {
    Ok(find(conn, id_hash, now).await?.map(|(player, _)| player))
}

/// The login with this hash, while it lasts.
pub(super) async fn login_of(
    conn: &mut Conn,
    id_hash: &[u8],
    now: SiteTime,
) -> db::Result<Option<Login>> {
    Ok(find(conn, id_hash, now).await?.and_then(|(_, data)| Login::from_session_data(&data).ok()))
}

pub(super) async fn remove_expired(tx: &mut Tx) -> db::Result<()> {
    let now = tx.site_now();
    execute!(tx, "DELETE FROM logins WHERE expires_at <= $1", now).map(drop)
}

async fn insert(tx: &mut Tx, id: &Id, login: Login, data: &str) -> db::Result<()> {
    let expires_at = tx.site_now().plus(login.lifetime());
    let sql = "INSERT INTO logins (id_hash, player_id, data, expires_at)
               SELECT $1, id, $3, CASE WHEN guest_until > $4 THEN guest_until ELSE $4 END
               FROM players WHERE id = $2 AND status = 'ACTIVE'";
    execute!(tx, sql, hash(id), login.player, data, expires_at).map(drop)
}

async fn extend(tx: &mut Tx, id: &Id, login: Login, data: &str) -> db::Result<()> {
    let expires_at = tx.site_now().plus(login.lifetime());
    let sql = "UPDATE logins SET data = $2, expires_at = CASE WHEN expires_at > $3 THEN expires_at ELSE $3 END
               WHERE id_hash = $1";
    execute!(tx, sql, hash(id), data, expires_at)?;
    queries::mark_active(tx, login.player).await
}

async fn find(
    conn: &mut Conn,
    id_hash: &[u8],
    now: SiteTime,
) -> db::Result<Option<(PlayerId, String)>> {
    let sql = "SELECT p.id, l.data FROM logins l JOIN players p ON p.id = l.player_id
               WHERE l.id_hash = $1 AND l.expires_at > $2 AND p.status = 'ACTIVE'";
    fetch_optional!(conn, sql, id_hash, now)
}

async fn remove(tx: &mut Tx, id: &Id) -> db::Result<()> {
    execute!(tx, "DELETE FROM logins WHERE id_hash = $1", hash(id)).map(drop)
}

/// The session's login, and all of its data as JSON.
fn encode(record: &Record) -> Result<(Login, String)> {
    let encode = || {
        let login = record.data.get(KEY).cloned().unwrap_or_default();
        Ok((serde_json::from_value::<Login>(login)?, serde_json::to_string(&record.data)?))
    };
    encode().map_err(|error: serde_json::Error| Error::Encode(error.to_string()))
}

pub(super) fn hash(id: &Id) -> Vec<u8> {
    Sha256::digest(id.0.to_le_bytes()).to_vec()
}

fn backend_error(error: sqlx::Error) -> Error {
    Error::Backend(error.to_string())
}
