//! Who may see, find and challenge whom: blocks, the search, and who is here.
//!
//! The rule itself is the view `visible_players`, which has a row for each viewer and each player
//! whom they may see. It is a view so that a query can apply it before its `LIMIT`. Every query
//! that offers or shows other players reads it, so a new condition goes there and nowhere else.

pub mod blocks;
mod here;
mod lifecycle;
pub mod presence;
pub mod search;

pub use here::Here;
pub use lifecycle::People;
