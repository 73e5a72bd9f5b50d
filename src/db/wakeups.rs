//! Wakes a player's open polls when a transaction changes one of their games.
//!
//! A wake-up carries no data. The poll reads the database again, so a spare one is harmless.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::watch;

use crate::player::PlayerId;

#[derive(Default)]
pub struct Wakeups(Mutex<HashMap<PlayerId, watch::Sender<()>>>);

impl Wakeups {
    pub fn subscribe(self: &Arc<Self>, player: PlayerId) -> Subscription {
        let receiver = self.channels().entry(player).or_default().subscribe();
        Subscription { wakeups: Arc::clone(self), player, receiver: Some(receiver) }
    }

    pub fn subscriptions(&self, player: PlayerId) -> usize {
        self.channels().get(&player).map_or(0, watch::Sender::receiver_count)
    }

    pub(super) fn wake(&self, player: PlayerId) {
        if let Some(channel) = self.channels().get(&player) {
            channel.send_replace(());
        }
    }

    pub(super) fn wake_all(&self) {
        self.channels().values().for_each(|channel| channel.send_replace(()));
    }

    fn channels(&self) -> MutexGuard<'_, HashMap<PlayerId, watch::Sender<()>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Subscription {
    wakeups: Arc<Wakeups>,
    player: PlayerId,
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
        if channels.get(&self.player).is_some_and(watch::Sender::is_closed) {
            channels.remove(&self.player);
        }
    }
}
