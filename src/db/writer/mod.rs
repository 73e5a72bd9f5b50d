//! The one writer. Transactions take turns, and those that queue up together share a commit.
//!
//! Each runs under a savepoint, so it is kept or undone alone. None returns before the shared
//! commit is on disk, so nobody hears of a change that a crash could still take back.

use std::{
    io,
    ops::{Deref, DerefMut},
    sync::Arc,
    time::Duration,
};

use tokio::{
    sync::{Mutex, OwnedMutexGuard, mpsc, oneshot},
    time::timeout,
};

use super::{ACQUIRE_TIMEOUT, Conn, Result, backend::Backend, timed_out, wakeups::Wakeups};
use crate::player::PlayerId;

/// How many transactions may share a commit, which bounds the wait of the first.
const GROUP: usize = 32;

/// A write transaction. A query that changes data takes this, and one that reads takes a [`Conn`].
pub struct Tx {
    conn: Conn,
    to_wake: Vec<PlayerId>,
    succeeded: bool,
}

impl Tx {
    /// Wakes the player's open polls, on every node, once this transaction has committed.
    pub fn wake(&mut self, player: PlayerId) {
        self.to_wake.push(player);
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

/// The connection, on loan until it is dropped, and word of the commit that follows.
type Turn = (OwnedMutexGuard<Tx>, oneshot::Receiver<Result<()>>);
type Waiter = oneshot::Sender<Result<Turn>>;

#[derive(Clone)]
pub struct Writer(mpsc::UnboundedSender<Waiter>);

impl Writer {
    /// A task does the committing, so a request that is dropped cannot leave others waiting.
    pub fn start(backend: Backend, wakeups: Arc<Wakeups>) -> Self {
        let (sender, queue) = mpsc::unbounded_channel();
        tokio::spawn(serve(backend, wakeups, queue));
        Self(sender)
    }

    pub async fn transaction<T, E: From<sqlx::Error>>(
        &self,
        limit: Duration,
        work: impl AsyncFnOnce(&mut Tx) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let (waiter, turn) = oneshot::channel();
        self.0.send(waiter).map_err(stopped)?;
        let turn = timeout(ACQUIRE_TIMEOUT, turn).await.map_err(|_| sqlx::Error::PoolTimedOut)?;
        let (mut tx, commit) = turn.map_err(stopped)??;

        let outcome =
            timeout(limit, work(&mut tx)).await.unwrap_or_else(|_| Err(timed_out().into()));
        tx.succeeded = outcome.is_ok();
        drop(tx);
        // A refusal waits too, since its reason may be a change that readers cannot see yet.
        commit.await.map_err(stopped)??;
        outcome
    }
}

async fn serve(
    backend: Backend,
    wakeups: Arc<Wakeups>,
    mut queue: mpsc::UnboundedReceiver<Waiter>,
) {
    while let Some(first) = queue.recv().await {
        if first.is_closed() {
            continue;
        }
        let tx = match begin(&backend).await {
            Ok(tx) => Arc::new(Mutex::new(tx)),
            Err(error) => {
                first.send(Err(error)).ok();
                continue;
            }
        };
        let waiters = std::iter::once(first).chain(std::iter::from_fn(|| queue.try_recv().ok()));
        let mut members = Vec::new();
        let outcome = run_group(&tx, waiters.take(GROUP), &mut members).await.map_err(Arc::new);
        match &outcome {
            Ok(players) => players.iter().for_each(|player| wakeups.wake(*player)),
            Err(_) => roll_back(&mut *tx.lock().await).await,
        }
        for member in members {
            // Whatever the cause, each member did nothing wrong and may try again.
            let shared = |error| sqlx::Error::Io(io::Error::other(Arc::clone(error)));
            member.send(outcome.as_ref().map(drop).map_err(shared)).ok();
        }
    }
}

async fn begin(backend: &Backend) -> Result<Tx> {
    let mut conn = backend.writer().await?;
    let begin = match conn {
        Conn::Sqlite(_) => "BEGIN IMMEDIATE; SAVEPOINT turn",
        // The advisory lock gives all nodes the single writer that SQLite has. The timeouts keep
        // a frozen node from holding up the others.
        Conn::Postgres(_) => {
            "BEGIN; SET LOCAL lock_timeout = '3s';
             SET LOCAL idle_in_transaction_session_timeout = '15s';
             SELECT pg_advisory_xact_lock(1667330660); SAVEPOINT turn"
        }
    };
    if let Err(error) = conn.control(begin).await {
        roll_back(&mut conn).await;
        return Err(error);
    }
    Ok(Tx { conn, to_wake: Vec::new(), succeeded: false })
}

/// Gives each waiter a turn, commits, and says whom to wake.
async fn run_group(
    tx: &Arc<Mutex<Tx>>,
    waiters: impl Iterator<Item = Waiter>,
    members: &mut Vec<oneshot::Sender<Result<()>>>,
) -> Result<Vec<PlayerId>> {
    let mut to_wake = Vec::new();
    for waiter in waiters {
        let (member, commit) = oneshot::channel();
        waiter.send(Ok((Arc::clone(tx).lock_owned().await, commit))).ok();

        let mut tx = tx.lock().await;
        let players = std::mem::take(&mut tx.to_wake);
        if std::mem::take(&mut tx.succeeded) {
            members.push(member);
            to_wake.extend(players);
            tx.control("RELEASE turn; SAVEPOINT turn").await?;
        } else if let Err(error) = tx.control("ROLLBACK TO turn").await {
            // Its own error has ended the whole group, and is the one that names the cause.
            member.send(Ok(())).ok();
            return Err(error);
        } else {
            members.push(member);
        }
    }
    tx.lock().await.commit(&to_wake).await.map(|()| to_wake)
}

/// This fails if the database has already rolled back, as SQLite does on a full disk.
async fn roll_back(conn: &mut Conn) {
    conn.control("ROLLBACK").await.ok();
}

fn stopped<E>(_: E) -> sqlx::Error {
    sqlx::Error::PoolClosed
}

#[cfg(test)]
mod tests;
