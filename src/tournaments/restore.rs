//! What a restore does to a tournament that was not over in the backup. Its room is empty by now.

use super::{
    counting, entries, holding,
    model::{Phase, Tournament, TournamentId},
    store,
};
use crate::{
    db::{self, Tx, fetch_all},
    feature::Restore,
    matches,
    player::PlayerId,
};

pub async fn adjust(
    tx: &mut Tx,
    restore: &mut Restore,
    mut tournament: Tournament,
) -> db::Result<()> {
    let id = tournament.id;
    if !restore.options.exact {
        keep_people_out(tx, restore, &mut tournament).await?;
    }
    if tournament.phase == Phase::Lobby {
        tournament.starts_at =
            tournament.starts_at.filter(|start| *start > tx.now() || tournament.weekly);
    } else {
        // Play since the backup may have revealed these games, and their clocks would run out.
        restore.count("Tournament games called off", matches::void_tournament(tx, id.0).await?);
        counting::count_results(tx, &mut tournament).await?;
        holding::hold(tx, &mut tournament, false).await?;
        restore.name("Tournaments that wait for their host", &tournament.name);
    }
    store::save_change(tx, &mut tournament).await
}

async fn keep_people_out(
    tx: &mut Tx,
    restore: &mut Restore,
    tournament: &mut Tournament,
) -> db::Result<()> {
    let id = tournament.id;
    let later = restore.ask_later(async |later| store::find(later, id).await).await.flatten();
    let later = later.filter(|later| later.code == tournament.code);
    // The code lets strangers in, as an invitation does.
    if !tournament.door_closed && later.is_none_or(|later| later.door_closed || later.is_over()) {
        tournament.door_closed = true;
        restore.name("Tournaments whose door is closed", &tournament.name);
    }
    let sql = "SELECT player_id FROM tournament_entries WHERE tournament_id = $1 AND rank IS NULL";
    let removed: Option<Vec<(PlayerId,)>> =
        restore.ask_later(async |later| fetch_all!(later, sql, id)).await;
    for (player,) in removed.unwrap_or_default() {
        let entry = entries::find(tx, id, player).await?;
        if entry.is_some_and(|entry| !entry.is_removed()) {
            counting::take_off_standings(tx, tournament, player).await?;
            restore.count("Players who stay removed from a tournament", 1);
        }
    }
    Ok(())
}

/// Names that a host has hidden since the backup stay hidden, and erased guests keep their nicknames.
pub async fn keep_nicknames(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    let sql = "SELECT tournament_id, player_id, nickname FROM tournament_entries WHERE nickname IS NOT NULL";
    let erased: Option<Vec<(TournamentId, PlayerId, String)>> =
        restore.ask_later(async |later| fetch_all!(later, sql)).await;
    for (id, player, nickname) in erased.unwrap_or_default() {
        entries::set_nickname(tx, id, player, Some(&nickname)).await?;
    }
    Ok(())
}
