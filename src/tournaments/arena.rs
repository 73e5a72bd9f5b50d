//! The arena's part of a step: finding an opponent for everyone who waits for one.

use std::collections::HashSet;

use super::{
    entries,
    games::Pairing,
    model::TournamentId,
    rules::pairing::{self, Candidate},
};
use crate::{
    db::{self, Conn, Tx, fetch_all},
    player::PlayerId,
};

/// Pairing holds off until someone has waited this long, so that it has more players to choose from.
const GATHER_SECONDS: i64 = 2;
/// With this many waiting, there is enough choice at once.
const GATHERED_ENOUGH: usize = 20;
pub const SECONDS_BEFORE_BOT: i64 = 20;

/// Decides who plays whom among those who wait.
pub async fn pair(tx: &mut Tx, id: TournamentId) -> db::Result<Vec<Pairing>> {
    let now = tx.site_now();
    let mut waiting = waiting_players(tx, id).await?;
    let has_waited = |player: &Candidate, seconds| player.waiting_since.plus(seconds) <= now;
    let mut pairings = Vec::new();
    let has_gathered = waiting.len() >= GATHERED_ENOUGH
        || waiting.iter().any(|player| has_waited(player, GATHER_SECONDS));
    if waiting.len() >= 2 && has_gathered {
        let pairs = pairing::pair(waiting.clone(), &blocks(tx, id).await?);
        let paired: HashSet<_> = pairs.iter().flatten().collect();
        waiting.retain(|player| !paired.contains(&player.id));
        pairings.extend(pairs.iter().map(|&[first, second]| Pairing {
            first,
            second: Some(second),
            series: None,
        }));
    }
    let alone = waiting.iter().filter(|player| has_waited(player, SECONDS_BEFORE_BOT));
    pairings.extend(alone.map(|player| Pairing { first: player.id, second: None, series: None }));
    Ok(pairings)
}

/// Also starts the wait of each player who has become free, and ends that of each who has left.
async fn waiting_players(tx: &mut Tx, id: TournamentId) -> db::Result<Vec<Candidate>> {
    let (now, mut waiting) = (tx.site_now(), Vec::new());
    for mut entry in entries::without_game(tx, id).await? {
        if entry.is_free(now) != entry.waiting_since.is_some() {
            // They became free at some time since the last step.
            entry.waiting_since = entry.is_free(now).then_some(now.plus(-1));
            entries::save_progress(tx, &entry).await?;
        }
        waiting.extend(entry.waiting_since.map(|waiting_since| Candidate {
            id: entry.player_id,
            points: entry.tally.points,
            waiting_since,
            history: entry.history,
        }));
    }
    Ok(waiting)
}

async fn blocks(conn: &mut Conn, id: TournamentId) -> db::Result<HashSet<(PlayerId, PlayerId)>> {
    let sql = "SELECT b.blocker_id, b.blocked_id FROM tournament_entries e
               JOIN blocks b ON b.blocker_id = e.player_id
               WHERE e.tournament_id = $1 AND e.waiting_since IS NOT NULL";
    Ok(fetch_all!(conn, sql, id)?.into_iter().collect())
}
