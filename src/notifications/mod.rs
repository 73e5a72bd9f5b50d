//! Events, stored by topic in the transaction that causes them, the polls that wait for them,
//! and who is here to see them.

mod events;
mod lifecycle;
mod poll;
pub mod presence;

pub use events::{EventKind, player_topic, tell_players};
pub use lifecycle::Notifications;
pub use poll::Poll;
