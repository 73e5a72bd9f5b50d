//! Events, stored by topic in the transaction that causes them, and the polls that wait for them.

mod events;
mod lifecycle;
mod poll;

pub use events::{EventKind, player_topic, remove_all_of, tell_players};
pub use lifecycle::Notifications;
pub use poll::Poll;
