//! What a chat app shows for a link to a board.

use super::rows::BoardRow;
use crate::web::Layout;

const NAMED: usize = 3;

/// The first players with their ranks, or the site's tagline while nobody leads.
pub fn leaders(layout: &Layout, podium: &[BoardRow]) -> String {
    let leader =
        |row: &BoardRow| format!("{} {}", layout.t("rank").with("rank", row.rank), row.player.name);
    match podium {
        [] => layout.t("site-tagline").to_string(),
        _ => podium.iter().take(NAMED).map(leader).collect::<Vec<_>>().join(" · "),
    }
}
