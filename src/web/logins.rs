//! Logins, stored for tower-sessions.
//!
//! A login holds a player and nothing else. The table keeps a hash of its id, so a backup holds
//! no usable login, and saving never inserts, so a late save cannot revive a logout.

use async_trait::async_trait;
use sha2::{Digest, Sha256};
use tower_sessions::{
    Expiry, Session, SessionManagerLayer, SessionStore,
    cookie::{
        SameSite,
        time::{Duration, OffsetDateTime},
    },
    session::{Id, Record},
    session_store,
};

use super::{app::App, error::Result};
use crate::{
    clock::{DAY, Time},
    db::{self, Db, Tx, execute, fetch_optional},
    player::PlayerId,
};

/// A login ends after this long without a visit.
const LIFETIME: i64 = 30 * DAY;
const EXPIRY: Expiry = Expiry::OnInactivity(Duration::seconds(LIFETIME));
const PLAYER: &str = "player";

pub fn layer(app: &App) -> SessionManagerLayer<Store> {
    SessionManagerLayer::new(Store(app.db.clone()))
        .with_name(app.host_only_cookie_name("login"))
        .with_secure(app.config.public_url.is_https())
        // A strict cookie is withheld when a provider or a chat app sends the player here.
        .with_same_site(SameSite::Lax)
        .with_expiry(EXPIRY)
}

/// Logs this browser in under a new id, ending the login that it had.
pub async fn begin(session: &Session, player: PlayerId) -> Result<()> {
    if session.id().is_some() {
        session.cycle_id().await?;
    }
    session.insert(PLAYER, player).await?;
    Ok(session.save().await?)
}

/// Logs the player out everywhere.
pub async fn end_all(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM logins WHERE player_id = $1", player).map(drop)
}

pub async fn remove_expired(tx: &mut Tx, now: Time) -> db::Result<()> {
    execute!(tx, "DELETE FROM logins WHERE expires_at <= $1", now).map(drop)
}

/// Extends a login in use, once a day, so that pages need not write.
pub(super) async fn refresh(session: &Session, expires_at: Time, now: Time) -> Result<()> {
    if expires_at < now.plus(LIFETIME - DAY) && session.get_value(PLAYER).await?.is_some() {
        session.set_expiry(Some(EXPIRY));
    }
    Ok(())
}

pub(super) fn hash(id: &Id) -> Vec<u8> {
    Sha256::digest(id.0.to_le_bytes()).to_vec()
}

#[derive(Clone)]
pub struct Store(Db);

impl Store {
    async fn insert(&self, record: &Record, player: PlayerId) -> db::Result<()> {
        let work = async |tx: &mut Tx| {
            execute!(
                tx,
                "INSERT INTO logins (id_hash, player_id, created_at, expires_at)
                 SELECT $1, id, $3, $4 FROM players WHERE id = $2 AND standing = 'ACTIVE'",
                hash(&record.id),
                player,
                Time::now(),
                record.expiry_date.unix_timestamp(),
            )?;
            Ok(())
        };
        self.0.transaction(work).await
    }

    async fn extend(&self, record: &Record) -> db::Result<()> {
        let (id, expires_at) = (hash(&record.id), record.expiry_date.unix_timestamp());
        let work = async |tx: &mut Tx| {
            execute!(tx, "UPDATE logins SET expires_at = $2 WHERE id_hash = $1", &id, expires_at)?;
            execute!(
                tx,
                "UPDATE players SET active_at = $2
                 WHERE id = (SELECT player_id FROM logins WHERE id_hash = $1)",
                &id,
                Time::now(),
            )?;
            Ok(())
        };
        self.0.transaction(work).await
    }

    async fn find(&self, id: &Id) -> db::Result<Option<(PlayerId, Time)>> {
        fetch_optional!(
            &mut self.0.read().await?,
            "SELECT player_id, expires_at FROM logins WHERE id_hash = $1 AND expires_at > $2",
            hash(id),
            Time::now(),
        )
    }

    async fn remove(&self, id: &Id) -> db::Result<()> {
        let sql = "DELETE FROM logins WHERE id_hash = $1";
        self.0.transaction(async |tx| execute!(tx, sql, hash(id)).map(drop)).await
    }
}

#[async_trait]
impl SessionStore for Store {
    async fn create(&self, record: &mut Record) -> session_store::Result<()> {
        match record.data.get(PLAYER).and_then(serde_json::Value::as_i64) {
            Some(player) => self.insert(record, PlayerId(player)).await.map_err(backend),
            None => Err(session_store::Error::Encode("a login needs a player".into())),
        }
    }

    async fn save(&self, record: &Record) -> session_store::Result<()> {
        // The login still has weeks to run, so the page need not fail with this.
        if let Err(error) = self.extend(record).await {
            tracing::warn!(%error, "cannot extend a login");
        }
        Ok(())
    }

    async fn load(&self, id: &Id) -> session_store::Result<Option<Record>> {
        Ok(self.find(id).await.map_err(backend)?.map(|(player, expires_at)| Record {
            id: *id,
            data: [(PLAYER.to_owned(), player.0.into())].into(),
            expiry_date: OffsetDateTime::UNIX_EPOCH.saturating_add(Duration::seconds(expires_at.0)),
        }))
    }

    async fn delete(&self, id: &Id) -> session_store::Result<()> {
        self.remove(id).await.map_err(backend)
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("logins")
    }
}

fn backend(error: sqlx::Error) -> session_store::Error {
    session_store::Error::Backend(error.to_string())
}
