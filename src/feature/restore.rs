//! What the features know while they adjust a backup, and their list of what they changed.
//!
//! A restore turns back time, but players remember the cards that they have seen since, and people
//! who were shut out still hold their passwords and cookies. The replaced database tells of both.

use std::collections::BTreeMap;

use super::AccountChange;
use crate::{
    db::{self, Conn},
    player::PlayerId,
};

/// How many names one line of the list shows.
const NAMES_SHOWN: usize = 20;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Access is left as the backup has it, and nothing is called off for a mere doubt.
    pub exact: bool,
    pub cancel_waiting: bool,
}

pub struct Restore {
    pub options: Options,
    /// They are made once every feature has adjusted its own tables.
    pub account_changes: Vec<(PlayerId, AccountChange)>,
    later: Option<Conn>,
    is_in_doubt: bool,
    changes: BTreeMap<&'static str, Change>,
}

#[derive(Default)]
struct Change {
    count: usize,
    names: Vec<String>,
}

impl Restore {
    /// `later` is the replaced database, if it is the same site at a later time.
    pub fn new(later: Option<Conn>, options: Options) -> Self {
        let (account_changes, changes) = Default::default();
        Self { options, account_changes, later, is_in_doubt: false, changes }
    }

    /// Reads from the later database. Gives `None` if there is none, or it is too damaged to answer,
    /// which is often the reason for the restore.
    pub async fn ask_later<T>(
        &mut self,
        read: impl AsyncFnOnce(&mut Conn) -> db::Result<T>,
    ) -> Option<T> {
        let answer = read(self.later.as_mut()?).await.ok();
        self.is_in_doubt |= answer.is_none();
        answer
    }

    /// Notes that the later database does not cover all of the backup.
    pub fn note_doubt(&mut self) {
        self.is_in_doubt = true;
    }

    pub fn knows_what_happened(&self) -> bool {
        self.later.is_some() && !self.is_in_doubt
    }

    /// Adds to the list of changes.
    pub fn count(&mut self, change: &'static str, count: usize) {
        self.changes.entry(change).or_default().count += count;
    }

    /// Like [`Self::count`], for a change to the player or tournament with this name.
    pub fn name(&mut self, change: &'static str, name: &str) {
        let Change { count, names } = self.changes.entry(change).or_default();
        *count += 1;
        if names.len() < NAMES_SHOWN {
            names.push(name.into());
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = String> {
        let made = self.changes.iter().filter(|(_, change)| change.count > 0);
        made.map(|(what, Change { count, names })| match names.len() {
            0 => format!("{what}: {count}"),
            shown if shown == *count => format!("{what}: {}", names.join(", ")),
            shown => format!("{what}: {} and {} more", names.join(", "), count - shown),
        })
    }
}
