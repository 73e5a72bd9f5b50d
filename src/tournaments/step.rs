//! One step of a tournament. It reads all that it needs from the database, so any node may take it,
//! and a crash loses nothing. It is one transaction, unless it has many games to deal.

use super::{
    arena,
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
    let (stepped_at, mut has_more) = app.db.transaction(Scope::WholeSite, first).await?;
    while has_more {
        let next = async |tx: &mut Tx| match find_at_step(tx, seen.id, stepped_at).await? {
            Some(found) if found.phase == Phase::Running && !found.is_due(tx.now()) => {
                pair(app, tx, found, &counted).await
            }
            _ => Ok(false),
        };
        has_more = app.db.transaction(Scope::WholeSite, next).await?;
    }
    Ok(())
}

/// Finds nothing if another node has taken a step since, which may have counted more games.
async fn find_at_step(
    conn: &mut Conn,
    id: TournamentId,
    stepped_at: Time,
) -> db::Result<Option<Tournament>> {
    Ok(store::find(conn, id).await?.filter(|found| found.stepped_at == stepped_at))
}

/// Returns whether more games are to be dealt.
async fn advance(
    app: &App,
    tx: &mut Tx,
    seen: &Tournament,
    counted: &mut Vec<Game>,
) -> db::Result<bool> {
    let id = seen.id;
    let Some(mut tournament) = find_at_step(tx, id, seen.stepped_at).await? else {
        return Ok(false);
    };
    let now = tx.now();
    let gap = now.0 - tournament.stepped_at.0;
    match tournament.phase {
        Phase::Lobby if tournament.is_due(now) && has_enough_players(tx, id).await? => {
            tournament.start(now);
        }
        Phase::Lobby | Phase::Finished | Phase::Cancelled => return Ok(false),
        _ if gap.abs() > LONGEST_GAP => postpone(tx, &mut tournament, gap - 1).await?,
        // This second's step has been taken, perhaps by a node whose clock is ahead.
        _ if gap <= 0 => return Ok(false),
        Phase::Running | Phase::Final => {}
    }
    tournament.stepped_at = now;

    enforce_move_clock(app, tx, &mut tournament).await?;
    let any_ended = count_results(tx, &mut tournament, counted).await?;
    if tournament.phase == Phase::Final {
        knockout::go_on(app, tx, &mut tournament, any_ended).await?;
    } else if !tournament.is_due(now) {
        return pair(app, tx, tournament, counted).await;
    } else if games::count_in_play(tx, id).await? == 0 {
        knockout::begin(tx, &mut tournament).await?;
    }
    store::save_and_publish(tx, &mut tournament).await.map(|()| false)
}

/// Deals a batch of games, and returns whether there are more. The polls are told after the last.
async fn pair(
    app: &App,
    tx: &mut Tx,
    mut tournament: Tournament,
    counted: &[Game],
) -> db::Result<bool> {
    let has_more = arena::pair(app, tx, &mut tournament, counted).await?;
    match has_more {
        true => store::save_change(tx, &mut tournament).await?,
        false => store::save_and_publish(tx, &mut tournament).await?,
    }
    Ok(has_more)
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
