//! What a feature must do when something happens to an account or to the whole site.
//!
//! `lifecycle.rs` holds the list of features and asks each one. No method here has a default, so
//! a new feature does not compile until it has decided on every case.

mod restore;

use async_trait::async_trait;
use futures_util::{
    TryFutureExt,
    stream::{self, BoxStream},
};
pub use restore::{Options, Restore};
use serde_json::{Map, Value};

use crate::{
    db::{self, Db, Tx},
    player::PlayerId,
};

#[async_trait]
pub trait Feature: Sync {
    /// Runs in the transaction that makes the change, whose scope is the whole site.
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()>;

    /// Adds what the feature keeps about the player, without any secret of a game in play.
    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()>;

    /// Adjusts a backup that is about to replace the database.
    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()>;

    /// Takes out of a copy of the site whatever would let an admin, who downloads it, cheat on the
    /// real site or pass for someone else. A restore of the copy follows, which calls off its games.
    async fn remove_secrets(&self, tx: &mut Tx) -> db::Result<()>;

    /// What `cardduel check` verifies.
    fn audits(&self) -> &'static [Audit];
}

#[derive(Clone, Copy)]
pub enum AccountChange {
    Suspended,
    /// The suspension is lifted.
    Reinstated,
    /// Someone has used a reset link, and that may be an admin instead of the owner.
    PasswordReset,
    Deleted,
}

/// The parts of the JSON object that a player downloads.
#[derive(Default)]
pub struct Export {
    /// The fields of the object under the key `account`.
    pub account: Map<String, Value>,
    /// Other keys and their values.
    pub sections: Map<String, Value>,
    /// Keys whose arrays could be too long for memory. Each array is read a batch at a time.
    pub long_lists: Vec<(&'static str, BoxStream<'static, db::Result<Vec<Value>>>)>,
}

impl Export {
    /// Adds a long list. `read_batch` gives the elements whose ids are below some id, highest first.
    pub fn add_long_list<Batch>(
        &mut self,
        key: &'static str,
        read_batch: impl Fn(i64) -> Batch + Send + 'static,
    ) where
        Batch: Future<Output = db::Result<Vec<(i64, Value)>>> + Send + 'static,
    {
        let batches = stream::try_unfold(i64::MAX, move |before| {
            read_batch(before).map_ok(|batch| {
                let (ids, elements): (Vec<_>, _) = batch.into_iter().unzip();
                Some((elements, *ids.last()?))
            })
        });
        self.long_lists.push((key, Box::pin(batches)));
    }

    pub fn add_to_account<const N: usize>(&mut self, fields: [(&str, Value); N]) {
        self.account.extend(fields.map(|(name, value)| (name.to_owned(), value)));
    }
}

/// A rule that the stored data must follow. It is one statement, so it can run while people play.
pub struct Audit {
    /// What the statement counts, such as "scores that are wrong".
    pub fault: &'static str,
    pub count: &'static str,
}
