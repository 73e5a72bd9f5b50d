//! Starting seasons, their boards, and what remains of a past one.

mod past;
mod records;
mod starting;

use crate::{rankings::entries, support::Client};

pub async fn start(admin: &Client, name: &str) {
    admin.post("/admin/seasons", &[("name", name)]).await.redirects_to("/admin/seasons");
}

/// Each player's score on a board, in the order of their ids.
async fn scores(reader: &Client, path: &str) -> Vec<(i64, i64)> {
    let rows = entries(reader.get(path).await.is(200));
    let mut scores: Vec<_> = rows.into_iter().map(|(_, player, score)| (player, score)).collect();
    scores.sort_unstable();
    scores
}
