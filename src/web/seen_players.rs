//! The players who have had a page in view on this node, until a job stores them.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{clock::Time, player::PlayerId};

#[derive(Default)]
pub struct SeenPlayers {
    latest: Mutex<BTreeMap<PlayerId, Time>>,
    /// Held while a batch is on its way to the database.
    pub storing: tokio::sync::Mutex<()>,
}

impl SeenPlayers {
    pub fn note(&self, player: PlayerId, now: Time) {
        self.lock().insert(player, now);
    }

    /// When each player was last seen since the last call, in the order of their ids.
    pub fn take(&self) -> BTreeMap<PlayerId, Time> {
        std::mem::take(&mut self.lock())
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<PlayerId, Time>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
