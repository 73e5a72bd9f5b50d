//! One step of a tournament. It reads all that it needs from the database, so any node may take it,
//! and a crash loses nothing. It is one transaction, unless it has many games to deal.

use super::{
    arena::{self, Seats},
    entries::{self, Entry},
    games, knockout,
    model::{Phase, Tournament, TournamentId},
    play,
    rules::Game,
    store,
};
use crate::{
    clock::Time,
    db::{self, Conn, Scope, Tx},
    matches::{Forfeit, timed},
    web::App,
};

/// Steps come once a second, and nodes' clocks differ a little. A longer gap is an outage.
const LONGEST_GAP: i64 = 2;
/// A step deals up to this many games itself. More are dealt afterwards, in batches.
const DEALT_AT_ONCE: usize = 8;
const BATCH: usize = 3;

pub async fn has_enough_players(conn: &mut Conn, id: TournamentId) -> db::Result<bool> {
    Ok(entries::count(conn, id).await? >= 2)
}

/// Takes the step that follows `seen`, unless another node has.
pub async fn take(app: &App, seen: &Tournament) -> db::Result<()> {
    // Counted games never change, so the longest read needs no lock.
    let mut counted = games::counted(&mut app.db.read().await?, seen.id).await?;
    let first = async |tx: &mut Tx| -> db::Result<_> {
        Ok((tx.now(), advance(app, tx, seen, &mut counted).await?))
    };
    let (stepped_at, undealt) = app.db.transaction(Scope::WholeSite, first).await?;
    if undealt.is_empty() {
        Ok(())
    } else {
        deal_in_batches(app, seen.id, stepped_at, &undealt).await
    }
}

/// Deals a crowd's games a few at a time, so that moves get a turn between, and then tells the polls.
async fn deal_in_batches(
    app: &App,
    id: TournamentId,
    stepped_at: Time,
    undealt: &[Seats],
) -> db::Result<()> {
    for batch in undealt.chunks(BATCH) {
        let players = batch.iter().flat_map(|&(first, second)| second.into_iter().chain([first]));
        let scope = Scope::Players(players.collect());
        let deal = async |tx: &mut Tx| -> db::Result<bool> {
            let found = find_at_step(tx, id, stepped_at).await?;
            let Some(mut tournament) =
                found.filter(|found| found.phase == Phase::Running && !found.is_due(stepped_at))
            else {
                return Ok(false);
            };
            for &(first, second) in batch {
                if arena::may_still_play(tx, id, (first, second)).await? {
                    games::begin(app, tx, &mut tournament, None, first, second).await?;
                }
            }
            Ok(true)
        };
        if !app.db.transaction(scope, deal).await? {
            break;
        }
    }
    let publish = async |tx: &mut Tx| match find_at_step(tx, id, stepped_at).await? {
        Some(mut tournament) => store::save_and_publish(tx, &mut tournament).await,
        None => Ok(()),
    };
    app.db.transaction(Scope::WholeSite, publish).await
}

/// Finds nothing if another node has taken a step since, which may have counted more games.
async fn find_at_step(
    conn: &mut Conn,
    id: TournamentId,
    stepped_at: Time,
) -> db::Result<Option<Tournament>> {
    Ok(store::find(conn, id).await?.filter(|found| found.stepped_at == stepped_at))
}

/// Returns the games that it has paired but left to be dealt.
async fn advance(
    app: &App,
    tx: &mut Tx,
    seen: &Tournament,
    counted: &mut Vec<Game>,
) -> db::Result<Vec<Seats>> {
    let id = seen.id;
    let Some(mut tournament) = find_at_step(tx, id, seen.stepped_at).await? else {
        return Ok(Vec::new());
    };
    let now = tx.now();
    let gap = now.0 - tournament.stepped_at.0;
    match tournament.phase {
        Phase::Lobby if tournament.is_due(now) && has_enough_players(tx, id).await? => {
            tournament.start(now);
        }
        Phase::Lobby | Phase::Finished | Phase::Cancelled => return Ok(Vec::new()),
        _ if gap.abs() > LONGEST_GAP => postpone(tx, &mut tournament, gap - 1).await?,
        // This second's step has been taken, perhaps by a node whose clock is ahead.
        _ if gap <= 0 => return Ok(Vec::new()),
        Phase::Running | Phase::Final => {}
    }
    tournament.stepped_at = now;

    enforce_move_clock(app, tx, &mut tournament).await?;
    let any_ended = count_results(tx, &mut tournament, counted).await?;
    if tournament.phase == Phase::Final {
        knockout::go_on(app, tx, &mut tournament, any_ended).await?;
    } else if !tournament.is_due(now) {
        let paired = arena::pair(tx, id, counted).await?;
        if paired.len() > DEALT_AT_ONCE {
            return store::save_change(tx, &mut tournament).await.map(|()| paired);
        }
        for (first, second) in paired {
            games::begin(app, tx, &mut tournament, None, first, second).await?;
        }
    } else if games::count_in_play(tx, id).await? == 0 {
        knockout::begin(tx, &mut tournament).await?;
    }
    store::save_and_publish(tx, &mut tournament).await.map(|()| Vec::new())
}

/// Time during which the site was down counts against nobody. Nor does a change of its clock.
async fn postpone(tx: &mut Tx, tournament: &mut Tournament, seconds: i64) -> db::Result<()> {
    tournament.due_at = tournament.due_at.map(|due_at| due_at.plus(seconds));
    tournament.unpublished = true;
    entries::postpone(tx, tournament.id, seconds).await?;
    timed::postpone(tx, tournament.id.0, seconds).await
}

async fn enforce_move_clock(app: &App, tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    let now = tx.now();
    for (game, late) in timed::out_of_time(tx, tournament.id.0, now).await? {
        let Some(entry) = entries::find(tx, tournament.id, late).await? else { continue };
        if entry.missed_last_move() {
            timed::forfeit(tx, &game, late, Forfeit::OutOfTime).await?;
            entries::save(tx, &Entry { paused: true, ..entry }).await?;
        } else {
            play::move_at_random(app, tx, &game).await?;
            entries::save(tx, &Entry { missed_at: Some(now), ..entry }).await?;
        }
    }
    Ok(())
}

/// Adds the games that have ended to `counted`, and brings the standings up to date. Returns
/// whether any had ended.
pub async fn count_results(
    tx: &mut Tx,
    tournament: &mut Tournament,
    counted: &mut Vec<Game>,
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
