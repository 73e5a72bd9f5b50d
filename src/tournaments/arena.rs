//! The arena's part of a step: finding an opponent for everyone who waits for one.

use super::{
    entries,
    games::Pairing,
    model::TournamentId,
    rules::pairing::{self, Candidate},
};
use crate::db::{self, Tx};

/// Decides who plays whom among those who wait.
pub async fn pair(tx: &mut Tx, id: TournamentId) -> db::Result<Vec<Pairing>> {
    let (now, waiting) = (tx.site_now(), waiting_players(tx, id).await?);
    if waiting.is_empty() {
        return Ok(Vec::new());
    }
    let rematch_gap = pairing::rematch_gap(&entries::count_in_room(tx, id, now).await?);
    let games = pairing::pair(waiting, rematch_gap, now).into_iter();
    Ok(games.map(|(first, second)| Pairing { first, second, series: None, rematch_gap }).collect())
}

/// Also starts the wait of each player who has become free, and ends that of each who has left.
async fn waiting_players(tx: &mut Tx, id: TournamentId) -> db::Result<Vec<Candidate>> {
    let (now, mut waiting, mut changed) = (tx.site_now(), Vec::new(), Vec::new());
    for mut entry in entries::without_game(tx, id).await? {
        if entry.is_free(now) != entry.waiting_since.is_some() {
            // They became free at some time since the last step.
            entry.waiting_since = entry.is_free(now).then_some(now.plus(-1));
            changed.push(entry.clone());
        }
        waiting.extend(entry.waiting_since.map(|waiting_since| Candidate {
            id: entry.player_id,
            team: entry.team,
            tally: entry.tally,
            waiting_since,
            history: entry.history,
        }));
    }
    entries::save_progress(tx, changed).await?;
    Ok(waiting)
}
