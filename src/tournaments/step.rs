//! One step of a tournament. It reads all that it needs from the database, so any node may take it,
//! and a crash loses nothing. It is one transaction.

use super::{
    arena,
    entries::{self, Entry},
    games, knockout,
    model::{Phase, Tournament, TournamentId},
    play,
    rules::PairedGame,
    store,
};
use crate::{
    db::{self, Conn, Scope, Tx},
    matches::{Forfeit, timed},
    web::App,
};

pub async fn has_enough_players(conn: &mut Conn, id: TournamentId) -> db::Result<bool> {
    Ok(entries::count(conn, id).await? >= 2)
}

/// Takes the step that follows `seen`, unless another node has.
pub async fn take(app: &App, seen: &Tournament) -> db::Result<()> {
    // Counted games never change, so the longest read needs no lock.
    let mut counted = games::counted(&mut app.db.read().await?, seen.id).await?;
    app.db
        .transaction(Scope::WholeSite, async |tx| advance(app, tx, seen, &mut counted).await)
        .await
}

async fn advance(
    app: &App,
    tx: &mut Tx,
    seen: &Tournament,
    counted: &mut Vec<PairedGame>,
) -> db::Result<()> {
    let id = seen.id;
    // Another node may have taken a step since, and counted more games.
    let found = store::find(tx, id).await?.filter(|found| found.stepped_at == seen.stepped_at);
    let Some(mut tournament) = found else { return Ok(()) };
    let now = tx.site_now();
    let is_time_to_start = tournament.seconds_until_start(tx.now()) == Some(0);
    match tournament.phase {
        Phase::Lobby if is_time_to_start && has_enough_players(tx, id).await? => {
            tournament.start(now);
        }
        Phase::Lobby | Phase::Finished | Phase::Cancelled => return Ok(()),
        Phase::Running | Phase::Final => {}
    }
    tournament.stepped_at = now;

    enforce_move_clock(app, tx, &mut tournament).await?;
    let any_ended = count_results(tx, &mut tournament, counted).await?;
    if tournament.phase == Phase::Final {
        knockout::go_on(tx, &mut tournament, any_ended).await?;
    } else if !tournament.is_due(now) {
        let pairings = arena::pair(tx, id, counted).await?;
        games::begin(tx, &mut tournament, None, &pairings).await?;
    } else if games::count_in_play(tx, id).await? == 0 {
        knockout::begin(tx, &mut tournament).await?;
    }
    store::save_and_publish(tx, &mut tournament).await
}

async fn enforce_move_clock(app: &App, tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    let now = tx.site_now();
    for (match_, late) in timed::out_of_time(tx, tournament.id.0, now).await? {
        let Some(entry) = entries::find(tx, tournament.id, late).await? else { continue };
        if entry.missed_last_move() {
            timed::forfeit(tx, &match_, late, Forfeit::OutOfTime).await?;
            entries::save(tx, &Entry { paused: true, ..entry }).await?;
        } else {
            play::move_at_random(app, tx, &match_).await?;
            entries::save(tx, &Entry { missed_after: Some(entry.active_at), ..entry }).await?;
        }
    }
    Ok(())
}

/// Adds the games that have ended to `counted`, and brings the standings up to date. Returns
/// whether any had ended.
pub async fn count_results(
    tx: &mut Tx,
    tournament: &mut Tournament,
    counted: &mut Vec<PairedGame>,
) -> db::Result<bool> {
    let ended = games::collect_results(tx, tournament.id).await?;
    if ended.is_empty() {
        return Ok(false);
    }
    counted.extend(ended);
    entries::recount(tx, tournament.id, counted).await?;
    tournament.unpublished = true;
    Ok(true)
}
