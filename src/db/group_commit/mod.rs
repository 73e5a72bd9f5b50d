//! SQLite's one writer. Transactions take turns, and those that queue up together share a commit.
//!
//! Each runs under a savepoint, so it is kept or undone alone. None returns before the shared
//! commit is on disk, so nobody hears of a change that a crash could still take back.

use std::{io, sync::Arc};

use tokio::{
    sync::{Mutex, OwnedMutexGuard, mpsc, oneshot},
    time::timeout,
};

use super::{ACQUIRE_TIMEOUT, Conn, Result, Topic, Tx, sqlite::Pools, wakeups::Wakeups};
use crate::clock::Clock;

/// How many transactions may share a commit, which bounds the wait of the first.
const GROUP_SIZE: usize = 32;

/// The open transaction that the members of a group use one after another.
struct Shared {
    tx: Tx,
    /// Whether the last member's work is to be kept. One that is dropped never sets this.
    keep: bool,
}

/// One transaction's use of the writer.
pub struct Turn {
    shared: OwnedMutexGuard<Shared>,
    commit: oneshot::Receiver<Result<()>>,
}

impl Turn {
    pub fn tx(&mut self) -> &mut Tx {
        &mut self.shared.tx
    }

    /// Ends the turn and waits for the group's commit. Work that is undone waits too, since its
    /// reason may be another member's change, which readers cannot see yet.
    pub async fn finish(self, keep: bool) -> Result<()> {
        let Self { mut shared, commit } = self;
        shared.keep = keep;
        drop(shared);
        commit.await.map_err(stopped)?
    }
}

type Waiter = oneshot::Sender<Result<Turn>>;

#[derive(Clone)]
pub struct Writer(mpsc::UnboundedSender<Waiter>);

impl Writer {
    /// A task does the committing, so a request that is dropped cannot leave others waiting.
    pub fn start(pools: Pools, clock: Clock, wakeups: Arc<Wakeups>) -> Self {
        let (sender, queue) = mpsc::unbounded_channel();
        tokio::spawn(commit_groups(pools, clock, wakeups, queue));
        Self(sender)
    }

    pub async fn wait_for_turn(&self) -> Result<Turn> {
        let (waiter, turn) = oneshot::channel();
        self.0.send(waiter).map_err(stopped)?;
        let turn = timeout(ACQUIRE_TIMEOUT, turn).await.map_err(|_| sqlx::Error::PoolTimedOut)?;
        turn.map_err(stopped)?
    }
}

async fn commit_groups(
    pools: Pools,
    clock: Clock,
    wakeups: Arc<Wakeups>,
    mut queue: mpsc::UnboundedReceiver<Waiter>,
) {
    while let Some(first) = queue.recv().await {
        if first.is_closed() {
            continue;
        }
        let shared = match begin(&pools, &clock).await {
            Ok(tx) => Arc::new(Mutex::new(Shared { tx, keep: false })),
            Err(error) => {
                first.send(Err(error)).ok();
                continue;
            }
        };
        let mut members = Vec::new();
        let outcome = run_group(&shared, first, &mut queue, &mut members).await;
        let outcome = outcome.map_err(Arc::new);
        match &outcome {
            Ok(topics) => topics.iter().for_each(|topic| wakeups.wake(topic)),
            Err(_) => roll_back(&mut shared.lock().await.tx).await,
        }
        for member in members {
            // Whatever the cause, each member did nothing wrong and may try again.
            let outage = |error| sqlx::Error::Io(io::Error::other(Arc::clone(error)));
            member.send(outcome.as_ref().map(drop).map_err(outage)).ok();
        }
    }
}

async fn begin(pools: &Pools, clock: &Clock) -> Result<Tx> {
    let mut tx = Tx::new(Conn::Sqlite(pools.writer().await?), clock.clone());
    tx.check_files().await?;
    if let Err(error) = tx.control("BEGIN IMMEDIATE; SAVEPOINT turn").await {
        roll_back(&mut tx).await;
        return Err(error);
    }
    Ok(tx)
}

/// Gives each waiter a turn, commits, and returns the topics to wake.
async fn run_group(
    shared: &Arc<Mutex<Shared>>,
    first: Waiter,
    queue: &mut mpsc::UnboundedReceiver<Waiter>,
    members: &mut Vec<oneshot::Sender<Result<()>>>,
) -> Result<Vec<Topic>> {
    let (mut to_wake, mut next) = (Vec::new(), Some(first));
    while let Some(waiter) = next {
        let (member, commit) = oneshot::channel();
        waiter.send(Ok(Turn { shared: Arc::clone(shared).lock_owned().await, commit })).ok();

        // The lock is free again once the waiter has finished its turn, or has been dropped.
        let Shared { tx, keep } = &mut *shared.lock().await;
        let topics = tx.take_topics_to_wake();
        let is_last = members.len() + 1 == GROUP_SIZE || queue.is_empty();
        if std::mem::take(keep) {
            members.push(member);
            to_wake.extend(topics);
            if !is_last {
                tx.control("RELEASE turn; SAVEPOINT turn").await?;
            }
        } else if let Err(error) = tx.control("ROLLBACK TO turn").await {
            // Its own error has ended the whole group, and is the one that names the cause.
            member.send(Ok(())).ok();
            return Err(error);
        } else {
            members.push(member);
        }
        next = if is_last { None } else { queue.try_recv().ok() };
    }
    let tx = &mut shared.lock().await.tx;
    tx.finish("COMMIT".into()).await?;
    // A commit to files that were removed during the group must not be acknowledged.
    tx.check_files().await.map(|()| to_wake)
}

/// This fails if the database has already rolled back, as SQLite does on a full disk.
async fn roll_back(tx: &mut Tx) {
    tx.finish("ROLLBACK".into()).await.ok();
}

fn stopped<E>(_: E) -> sqlx::Error {
    sqlx::Error::PoolClosed
}

#[cfg(test)]
mod tests;
