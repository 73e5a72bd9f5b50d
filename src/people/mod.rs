//! Who may see, find and challenge whom: blocks, classes, the search, and who is here.
//!
//! The rule itself is the view `player_pairs`. On it stands `visible_players`, which has a row for
//! each viewer and each player whom they may find and challenge. They are views so that a query can
//! apply them before its `LIMIT`. Every query that offers or shows other players reads one, so a
//! new condition goes there and nowhere else.

pub mod blocks;
pub mod classes;
mod here;
mod lifecycle;
pub mod presence;
mod restore;
pub mod roster;
pub mod search;
mod visibility;

pub use here::Here;
pub use lifecycle::People;
pub use visibility::{Memberships, Teacher, may_see};
