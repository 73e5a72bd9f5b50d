//! Stopping and restarting every clock of a tournament, for its host or because its room is silent.
//!
//! A dropped network closes no connection, so an open poll proves nothing. Each request of a player
//! vouches for the room for some seconds instead. When that is about to run out, the waiting polls
//! are answered, and phones that can still reach the site ask again.

use std::time::Duration;

use super::{
    calls, entries,
    model::{Tournament, TournamentId},
    store,
};
use crate::{
    db::{self, Scope, Tx, execute, fetch_all},
    matches::{self, Ending, MatchId, live},
    player::PlayerId,
    web::{App, Vouch},
};

/// The phones are asked to speak up when this many seconds remain.
const QUIET_SECONDS: i64 = 4;

/// The transaction's scope must be the whole site, as for [`go_on`].
pub async fn hold(tx: &mut Tx, tournament: &mut Tournament, by_silence: bool) -> db::Result<()> {
    (tournament.held, tournament.held_by_silence) = (true, by_silence);
    live::set_held(tx, tournament.id.0, true).await?;
    calls::end_all(tx, tournament.id).await?;
    store::save_change(tx, tournament).await
}

pub async fn go_on(tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    // Phones come back one by one, and a seat in the final must not go to the quickest.
    let sql = "UPDATE tournament_entries SET present_until = $3
               WHERE tournament_id = $1 AND present_until > $2 AND present_until < $3";
    let until = tx.site_now().plus(Vouch::Page as i64);
    execute!(tx, sql, tournament.id, tournament.stepped_at, until)?;
    tournament.go_on(tx.site_now());
    live::set_held(tx, tournament.id.0, false).await?;
    store::save_and_publish(tx, tournament).await
}

/// Holds each tournament from which no player is heard, and lets it go on once one is.
pub async fn follow_silence(app: &App) -> db::Result<()> {
    let open = store::open(&mut app.db.read().await?).await?;
    for seen in open.iter().filter(|seen| seen.is_under_way() && !seen.is_rehearsal()) {
        let (id, now, heard) = (seen.id, app.clock.site_now(), app.heard_rooms.until(seen.id.0));
        // Other nodes need to know only before the stored time runs out.
        if heard > seen.heard_until && seen.heard_until <= now.plus(QUIET_SECONDS + 1) {
            let work = async |tx: &mut Tx| store::note_heard(tx, id, heard).await;
            app.db.transaction(Scope::NO_PLAYER, work).await?;
        }
        let must_change = |tournament: &Tournament| match heard.max(tournament.heard_until) < now {
            true => tournament.is_under_way() && !tournament.held,
            false => tournament.held_by_silence,
        };
        let work = async |tx: &mut Tx| match store::find(tx, id).await?.filter(must_change) {
            Some(mut tournament) if tournament.held => go_on(tx, &mut tournament).await,
            Some(mut tournament) => hold(tx, &mut tournament, true).await,
            None => Ok(()),
        };
        if must_change(seen) {
            app.db.transaction(Scope::WholeSite, work).await?;
        } else if !seen.held && open.iter().any(|other| other.held) {
            call_off_games_in_the_way(app, id).await?;
        }
    }
    Ok(())
}

/// A player has one live match at most. One that is on hold elsewhere must not keep them from
/// this tournament, once they have come to it.
async fn call_off_games_in_the_way(app: &App, id: TournamentId) -> db::Result<()> {
    let sql = "SELECT m.id FROM matches m WHERE m.tournament_id IS NOT NULL AND m.ended_at IS NULL AND m.held
                 AND (SELECT count(rank) FROM tournament_entries
                      WHERE tournament_id = $1 AND player_id IN (m.challenger_id, m.opponent_id)
                        AND NOT paused AND present_until > $2) > 0";
    let games: Vec<(MatchId,)> =
        fetch_all!(&mut app.db.read().await?, sql, id, app.clock.site_now())?;
    let endings: Vec<_> = games.into_iter().map(|(game,)| (game, Ending::Voided)).collect();
    if !endings.is_empty() {
        app.db
            .transaction(Scope::WholeSite, async |tx| matches::end(tx, None, &endings).await)
            .await?;
    }
    Ok(())
}

/// Notes a live page's request, if it is a player's. Returns whether it may be one.
pub async fn note_page(app: &App, id: TournamentId, player: PlayerId) -> db::Result<bool> {
    let now = app.clock.site_now();
    // A busy room needs no lookup for each of its polls.
    if app.heard_rooms.until(id.0) >= now.plus(Vouch::Page as i64 - 1) {
        return Ok(true);
    }
    let entry = entries::find(&mut app.db.read().await?, id, player).await?;
    let is_player = entry.is_some_and(|entry| !entry.is_removed());
    if is_player {
        app.heard_rooms.note(id.0, now, Vouch::Page);
    }
    Ok(is_player)
}

/// Waits until a poll should be answered, so that its phone is heard from again.
pub async fn until_quiet(app: &App, id: TournamentId) {
    loop {
        // With the spread, the first phone to ask again spares most of the others.
        tokio::time::sleep(Duration::from_millis(rand::random_range(500..1500))).await;
        if app.heard_rooms.until(id.0) <= app.clock.site_now().plus(QUIET_SECONDS) {
            return;
        }
    }
}
