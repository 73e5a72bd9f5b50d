//! Write transactions. Every statement that changes data needs one.

use std::{
    collections::BTreeSet,
    ops::{Deref, DerefMut},
};

use super::{
    Conn, Result, Topic, Wakeups,
    postgres::{CHANNEL, Pools, SITE_LOCK},
};
use crate::{
    clock::{Clock, SiteTime, Time},
    player::PlayerId,
};

/// Whose data a transaction may change. Transactions whose scopes overlap take turns, so a rule
/// that one of them checks still holds when it commits.
#[derive(Clone, Debug)]
pub enum Scope {
    /// These players' rows, and rows that belong to nobody.
    Players(Vec<PlayerId>),
    /// Any row. No other transaction runs meanwhile, so this is for what is rare.
    WholeSite,
}

impl Scope {
    pub const NO_PLAYER: Self = Self::Players(Vec::new());
}

impl<const N: usize> From<[PlayerId; N]> for Scope {
    fn from(players: [PlayerId; N]) -> Self {
        Self::Players(players.into())
    }
}

/// A write transaction. It can also be used as a [`Conn`], to read.
pub struct Tx {
    conn: Conn,
    clock: Clock,
    scope: Scope,
    now: Time,
    site_now: SiteTime,
    to_wake: Vec<Topic>,
    /// Whether the database still has the transaction open.
    open: bool,
}

impl Tx {
    pub(super) fn new(conn: Conn, clock: Clock) -> Self {
        let (now, site_now) = (clock.now(), clock.site_now());
        Self {
            conn,
            clock,
            scope: Scope::NO_PLAYER,
            now,
            site_now,
            to_wake: Vec::new(),
            open: true,
        }
    }

    /// Called once the transaction has its turn.
    pub(super) fn start(&mut self, scope: Scope) {
        (self.scope, self.now, self.site_now) = (scope, self.clock.now(), self.clock.site_now());
    }

    pub(super) fn take_topics_to_wake(&mut self) -> Vec<Topic> {
        std::mem::take(&mut self.to_wake)
    }

    /// Runs the SQL that commits or rolls back.
    pub(super) async fn finish(&mut self, sql: String) -> Result<()> {
        self.conn.control(sql).await?;
        self.open = false;
        Ok(())
    }

    /// The time at which the transaction got its turn. All that it writes carries this time.
    pub fn now(&self) -> Time {
        self.now
    }

    /// The same moment in site time, for deadlines.
    pub fn site_now(&self) -> SiteTime {
        self.site_now
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// Fails unless the scope has this player. SQLite has one writer and needs no scopes, so this
    /// is what lets a test on SQLite find a scope that would be too small on PostgreSQL.
    pub fn require_in_scope(&self, player: PlayerId) -> Result<()> {
        match &self.scope {
            Scope::Players(players) if !players.contains(&player) => Err(sqlx::Error::Protocol(
                format!("the transaction changes player {player}, who is not in its scope"),
            )),
            _ => Ok(()),
        }
    }

    /// Like [`Self::require_in_scope`], for a change that any other transaction could conflict with.
    pub fn require_whole_site(&self) -> Result<()> {
        match self.scope {
            Scope::WholeSite => Ok(()),
            Scope::Players(_) => {
                Err(sqlx::Error::Protocol("the transaction's scope must be the whole site".into()))
            }
        }
    }

    /// Wakes the polls that wait on this topic, on every node, once the transaction has committed.
    pub fn wake(&mut self, topic: Topic) {
        self.to_wake.push(topic);
    }

    /// Lets SQLite keep its indexes in memory during a bulk load.
    pub async fn prepare_bulk_load(&mut self) -> Result<()> {
        match self.conn {
            Conn::Sqlite(_) => self.conn.control("PRAGMA cache_size = -262144").await,
            Conn::Postgres(_) => Ok(()),
        }
    }

    /// Tells PostgreSQL's planner of the load, which it would otherwise notice minutes later.
    pub async fn finish_bulk_load(&mut self) -> Result<()> {
        if let Conn::Postgres(pooled) = &mut self.conn {
            sqlx::query("ANALYZE").execute(&mut **pooled).await?;
        }
        Ok(())
    }
}

/// Begins a transaction and locks its scope.
pub(super) async fn begin_on_postgres(pools: &Pools, scope: Scope, clock: Clock) -> Result<Tx> {
    let locks = match &scope {
        Scope::WholeSite => format!("SELECT pg_advisory_xact_lock({SITE_LOCK});"),
        Scope::Players(players) => {
            let ids: BTreeSet<i64> = players.iter().map(|id| id.0).filter(|id| *id > 0).collect();
            let site = format!("SELECT pg_advisory_xact_lock_shared({SITE_LOCK});");
            ids.iter().fold(site, |sql, id| sql + &format!("SELECT pg_advisory_xact_lock(-{id});"))
        }
    };
    let mut tx = Tx::new(Conn::Postgres(pools.writer().await?), clock);
    tx.control(format!("BEGIN; {locks}")).await?;
    tx.start(scope);
    Ok(tx)
}

/// Commits, and wakes the transaction's topics on this node and on the others.
pub(super) async fn commit_on_postgres(mut tx: Tx, wakeups: &Wakeups) -> Result<()> {
    let topics = tx.take_topics_to_wake();
    let notify = topics.iter().map(|Topic(name)| format!("NOTIFY {CHANNEL}, '{name}'; "));
    tx.finish(notify.chain(["COMMIT".into()]).collect()).await?;
    topics.iter().for_each(|topic| wakeups.wake(topic));
    Ok(())
}

/// Closing the connection rolls back a transaction whose request was dropped or timed out.
impl Drop for Tx {
    fn drop(&mut self) {
        if let (true, Conn::Postgres(pooled)) = (self.open, &mut self.conn) {
            pooled.close_on_drop();
        }
    }
}

impl Deref for Tx {
    type Target = Conn;

    fn deref(&self) -> &Conn {
        &self.conn
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Conn {
        &mut self.conn
    }
}
