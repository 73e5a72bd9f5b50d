//! Wakes the polls that wait on a topic, when a transaction that named the topic commits.
//!
//! A wake-up carries no data. The poll reads the database again, so a spare one is harmless.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::watch;

use crate::player::PlayerId;

/// The name of something that polls can wait on, such as `player:12`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct Topic(pub(super) String);

impl Topic {
    /// A literal and a number are all that it holds, so its name is safe inside SQL.
    pub fn new(kind: &'static str, id: i64) -> Self {
        Self(format!("{kind}:{id}"))
    }

    /// The topic of everything that concerns one player.
    pub fn of_player(player: PlayerId) -> Self {
        Self::new("player", player.0)
    }
}

#[derive(Default)]
pub struct Wakeups(Mutex<HashMap<Topic, watch::Sender<()>>>);

impl Wakeups {
    pub fn subscribe(self: &Arc<Self>, topic: Topic) -> Subscription {
        let receiver = self.channels().entry(topic.clone()).or_default().subscribe();
        Subscription { wakeups: Arc::clone(self), topic, receiver: Some(receiver) }
    }

    pub fn subscriptions(&self, topic: &Topic) -> usize {
        self.channels().get(topic).map_or(0, watch::Sender::receiver_count)
    }

    pub(super) fn wake(&self, topic: &Topic) {
        if let Some(channel) = self.channels().get(topic) {
            channel.send_replace(());
        }
    }

    pub(super) fn wake_all(&self) {
        self.channels().values().for_each(|channel| channel.send_replace(()));
    }

    fn channels(&self) -> MutexGuard<'_, HashMap<Topic, watch::Sender<()>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Subscription {
    wakeups: Arc<Wakeups>,
    topic: Topic,
    /// Taken on drop, so that the last subscriber can see that it was the last.
    receiver: Option<watch::Receiver<()>>,
}

impl Subscription {
    /// Returns at the first wake-up since the subscription began or this last returned.
    pub async fn woken(&mut self) {
        if let Some(receiver) = &mut self.receiver {
            // The sender stays in the map for as long as it has a receiver.
            receiver.changed().await.ok();
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut channels = self.wakeups.channels();
        self.receiver = None;
        if channels.get(&self.topic).is_some_and(watch::Sender::is_closed) {
            channels.remove(&self.topic);
        }
    }
}
