//! The tabs whose poll waits on this node.
//!
//! A move is news to its own player too. Its answer shows that news already, so the same tab's poll
//! goes on waiting. If the two reach different nodes, the poll answers as well, which does no harm.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use tower_sessions::{Session, session::Id};

/// The number of the latest event that a tab has been sent. Its form holds the lock until that
/// form's answer is ready.
pub type Since = tokio::sync::Mutex<Option<i64>>;

type Key = (Option<Id>, String);

#[derive(Default)]
pub struct Tabs(Mutex<HashMap<Key, Weak<Since>>>);

pub struct WaitingTab<'a> {
    pub since: Arc<Since>,
    key: Key,
    tabs: &'a Tabs,
}

impl Tabs {
    /// The tab can be found until the result is dropped, or until its next poll.
    pub fn wait(&self, session: &Session, tab: &str, since: Option<i64>) -> WaitingTab<'_> {
        let (key, since) = ((session.id(), tab.to_owned()), Arc::new(Since::new(since)));
        self.all().insert(key.clone(), Arc::downgrade(&since));
        WaitingTab { since, key, tabs: self }
    }

    pub fn find(&self, session: &Session, tab: &str) -> Option<Arc<Since>> {
        self.all().get(&(session.id(), tab.to_owned()))?.upgrade()
    }

    fn all(&self) -> MutexGuard<'_, HashMap<Key, Weak<Since>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for WaitingTab<'_> {
    fn drop(&mut self) {
        let mut all = self.tabs.all();
        if all.get(&self.key).is_some_and(|found| found.as_ptr() == Arc::as_ptr(&self.since)) {
            all.remove(&self.key);
        }
    }
}
