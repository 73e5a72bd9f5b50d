//! The step that each running tournament takes once a second. It reads all that it needs from the
//! database, so any node may take it, and a crash loses nothing.
//!
//! A step is several short transactions, so that moves and the site time get their turns between
//! them. Each locks the tournament's row, and one that deals games also locks their players.

use super::{
    arena, counting, entries,
    games::{self, Pairing},
    knockout,
    model::{Phase, Tournament, TournamentId},
    rehearsal, store,
    teams::Teams,
};
use crate::{
    db::{self, Conn, Db, Scope, Tx},
    matches,
    web::{App, Message},
};

/// How many games one transaction deals.
const BATCH: usize = 10;

pub async fn reason_not_to_start(
    conn: &mut Conn,
    tournament: &Tournament,
) -> db::Result<Option<Message>> {
    let players = entries::count(conn, tournament.id).await?;
    let has_empty_team =
        Teams::load(conn, tournament).await?.0.iter().any(|team| team.players == 0);
    Ok(if players < 2 {
        Some(Message::new("tournament-needs-two"))
    } else if players < tournament.teams {
        Some(
            Message::new("team-count-too-high")
                .with("teams", tournament.teams)
                .with("players", players),
        )
    } else {
        has_empty_team.then(|| Message::new("team-is-empty"))
    })
}

/// Begins the arena, and ends the warm-ups. The transaction's scope must be the whole site.
pub async fn start(tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    tournament.start(tx.site_now());
    matches::void_tournament(tx, tournament.id.0).await.map(drop)
}

async fn start_on_schedule(db: &Db, seen: &Tournament) -> db::Result<()> {
    // A lobby that cannot start must not lock the site each second.
    if reason_not_to_start(&mut db.read().await?, seen).await?.is_some() {
        return Ok(());
    }
    let work = async |tx: &mut Tx| {
        let mut tournament = store::lock(tx, seen.id).await?;
        if tournament.phase == Phase::Lobby
            && tournament.needs_step(tx.now(), tx.site_now())
            && reason_not_to_start(tx, &tournament).await?.is_none()
        {
            start(tx, &mut tournament).await?;
            store::save_and_publish(tx, &mut tournament).await?;
        }
        Ok(())
    };
    db.transaction(Scope::WholeSite, work).await
}

pub async fn step_all(app: &App) -> db::Result<()> {
    let open = store::open(&mut app.db.read().await?).await?;
    for tournament in open {
        if !tournament.needs_step(app.clock.now(), app.clock.site_now()) {
            continue;
        }
        let stepped = match tournament.phase {
            Phase::Lobby => start_on_schedule(&app.db, &tournament).await,
            _ if tournament.is_rehearsal() => {
                rehearsal::play(app, &tournament).await.and(step(&app.db, tournament.id).await)
            }
            _ => step(&app.db, tournament.id).await,
        };
        if let Err(error) = stepped {
            tracing::error!(%error, tournament = tournament.id.0, "cannot step a tournament");
        }
    }
    Ok(())
}

async fn step(db: &Db, id: TournamentId) -> db::Result<()> {
    let work = async |tx: &mut Tx| count_and_pair(tx, id).await;
    let Some((paired, pairings)) = db.transaction(Scope::NO_PLAYER, work).await? else {
        return Ok(());
    };
    let batches = pairings.chunks(BATCH);
    for (left, batch) in (0..batches.len()).rev().zip(batches) {
        let players = batch.iter().flat_map(|pairing| pairing.players()).collect();
        let work = async |tx: &mut Tx| deal(tx, &paired, batch, left == 0).await;
        db.transaction(Scope::Players(players), work).await?;
    }
    Ok(())
}

/// Returns the games to deal, with the tournament as it is then. Without any, the step is complete.
async fn count_and_pair(
    tx: &mut Tx,
    id: TournamentId,
) -> db::Result<Option<(Tournament, Vec<Pairing>)>> {
    let (mut tournament, now) = (store::lock(tx, id).await?, tx.site_now());
    // Another node may have taken this second's step.
    if !tournament.needs_step(tx.now(), now) {
        return Ok(None);
    }
    let any_ended = counting::count_results(tx, &mut tournament).await?;
    let mut pairings = Vec::new();
    if tournament.phase == Phase::Final {
        pairings.extend(knockout::go_on(tx, &mut tournament, any_ended).await?);
    } else if !tournament.is_due(now) {
        pairings = arena::pair(tx, id).await?;
    } else if games::count_in_play(tx, id).await? == 0 {
        knockout::begin(tx, &mut tournament).await?;
    }
    if pairings.is_empty() {
        return complete(tx, &mut tournament).await.map(|()| None);
    }
    store::save(tx, &tournament).await?;
    Ok(Some((tournament, pairings)))
}

async fn deal(
    tx: &mut Tx,
    paired: &Tournament,
    batch: &[Pairing],
    is_last: bool,
) -> db::Result<()> {
    let mut tournament = store::lock(tx, paired.id).await?;
    // If the host or another node has moved the tournament on, the next step pairs again.
    let moment = |tournament: &Tournament| {
        (tournament.phase, tournament.held, tournament.due_at, tournament.stepped_at)
    };
    if moment(&tournament) != moment(paired) {
        return Ok(());
    }
    games::begin(tx, &mut tournament, batch).await?;
    if is_last { complete(tx, &mut tournament).await } else { store::save(tx, &tournament).await }
}

async fn complete(tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    tournament.stepped_at = tx.site_now();
    store::save_and_publish(tx, tournament).await
}
