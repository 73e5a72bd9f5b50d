//! When this node last heard from a player of each tournament. A request notes it here without
//! a write, and `tournaments::holding` reads it once a second.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::clock::SiteTime;

/// For how many seconds a request vouches that its room can reach the site.
#[derive(Clone, Copy)]
pub enum Vouch {
    /// A page can be made to ask again at any time.
    Page = 8,
    /// A program's poll may wait for 25 seconds.
    Program = 30,
}

#[derive(Default)]
pub struct HeardRooms(Mutex<HashMap<i64, SiteTime>>);

impl HeardRooms {
    pub fn note(&self, tournament: i64, now: SiteTime, vouch: Vouch) {
        let mut all = self.all();
        let until = all.entry(tournament).or_insert(now);
        *until = now.plus(vouch as i64).max(*until);
    }

    pub fn until(&self, tournament: i64) -> SiteTime {
        self.all().get(&tournament).copied().unwrap_or(SiteTime(0))
    }

    fn all(&self) -> MutexGuard<'_, HashMap<i64, SiteTime>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
