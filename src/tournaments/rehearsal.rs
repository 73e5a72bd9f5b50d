//! A rehearsal: a private copy of a tournament, whose guests the server plays. It is deleted whole.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use rand::seq::IndexedRandom;

use super::{
    access::Host,
    entries, guesses,
    model::{Phase, Tournament, TournamentId},
    nicknames,
    reactions::{self, Reaction},
    store::{self, Settings},
    teams, warm_up,
};
use crate::{
    accounts::guests,
    cards::Rule,
    clock::{HOUR, SiteTime},
    db::{self, Scope, Tx, execute, fetch_all, write_returning_all},
    matches::{MatchId, live, queries},
    notifications,
    people::blocks,
    player::{Avatar, PlayerId},
    web::{App, Error, Layout, Path, Result, notice},
};

const PLAYERS: usize = 12;
const LONGEST_MINUTES: i64 = 3;
/// A rehearsal that its host has not ended is deleted after this long.
const LIFETIME: i64 = HOUR;
/// How likely a simulated player is to move in any one second.
const EAGERNESS: f64 = 0.5;
/// How likely a guess is to come with a reaction.
const EXCITEMENT: f64 = 0.15;

pub async fn start(
    State(app): State<App>,
    _: Host,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| -> Result<TournamentId> {
        let original = store::find(tx, id).await?.ok_or(Error::NotFound)?;
        // The site has one at a time.
        remove_due(tx, SiteTime(i64::MAX)).await?;
        let minutes = original.minutes.min(LONGEST_MINUTES);
        let copy =
            store::insert(tx, &Settings { minutes, ..Settings::of(&original).unscheduled() })
                .await?;
        let until = tx.site_now().plus(LIFETIME);
        for avatar in Avatar::ALL.into_iter().take(PLAYERS) {
            let name = nicknames::generate(tx, copy, layout.language).await?;
            let player = guests::create(tx, &name, avatar).await?;
            entries::insert(tx, copy, player, until).await?;
        }
        let mut rehearsal = store::find(tx, copy).await?.ok_or(Error::NotFound)?;
        (rehearsal.rehearsal_until, rehearsal.has_simulated_players) = (Some(until), true);
        store::save(tx, &rehearsal).await?;
        teams::deal_all(tx, &rehearsal).await?;
        teams::copy_names(tx, id, copy).await?;
        Ok(copy)
    };
    let copy = app.db.transaction(Scope::WholeSite, work).await?;
    Ok(Redirect::to(&format!("{}/host", copy.path())).into_response())
}

pub async fn discard(
    State(app): State<App>,
    _: Host,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| match store::find(tx, id).await? {
        Some(tournament) if tournament.is_rehearsal() => Ok(remove(tx, &tournament).await?),
        Some(_) => Err(Error::NotFound),
        None => Ok(()),
    };
    app.db.transaction(Scope::WholeSite, work).await?;
    Ok(notice::redirect("/tournaments", "notice-rehearsal-ended"))
}

/// Deletes the rehearsals whose time is up by then.
pub async fn remove_due(tx: &mut Tx, by: SiteTime) -> db::Result<()> {
    for rehearsal in store::rehearsals(tx, by).await? {
        remove(tx, &rehearsal).await?;
    }
    Ok(())
}

async fn remove(tx: &mut Tx, &Tournament { id, .. }: &Tournament) -> db::Result<()> {
    tx.require_whole_site()?;
    let players = entries::all(tx, id).await?;
    let sql = "DELETE FROM tournament_games WHERE tournament_id = $1 RETURNING match_id";
    let games: Vec<(Option<MatchId>,)> = write_returning_all!(tx, sql, id)?;
    for game in games.into_iter().filter_map(|(game,)| game) {
        live::remove(tx, game).await?;
    }
    for entry in &players {
        warm_up::remove(tx, entry).await?;
    }
    execute!(tx, "DELETE FROM tournament_meetings WHERE tournament_id = $1", id)?;
    execute!(tx, "DELETE FROM tournament_entries WHERE tournament_id = $1", id)?;
    execute!(tx, "DELETE FROM tournaments WHERE id = $1", id)?;
    for simulated in players.iter().filter(|entry| entry.is_guest) {
        blocks::remove_all_of(tx, simulated.player_id).await?;
        notifications::remove_all_of(tx, simulated.player_id).await?;
        guests::remove_simulated(tx, simulated.player_id).await?;
    }
    tx.wake(id.topic());
    Ok(())
}

/// Takes one second's moves and guesses for the simulated players.
pub async fn play(app: &App, rehearsal: &Tournament) -> db::Result<()> {
    let sql = "SELECT m.id, m.turn_id FROM tournament_entries_with_names e JOIN matches m ON m.id = e.match_id
               WHERE e.tournament_id = $1 AND e.is_guest AND m.turn_id = e.player_id";
    let turns: Vec<(MatchId, PlayerId)> = fetch_all!(&mut app.db.read().await?, sql, rehearsal.id)?;
    for (id, player) in turns.into_iter().filter(|_| rand::random_bool(EAGERNESS)) {
        let work = async |tx: &mut Tx| match queries::find(tx, id, player).await? {
            // Another node may have moved since.
            Some(match_) if match_.is_turn_of(match_.seat_of(player)) => {
                match_.kind.move_at_random(app, tx, id, player).await
            }
            _ => Ok(()),
        };
        app.db.transaction(Scope::WholeSite, work).await?;
    }
    match rehearsal.phase {
        Phase::Final => {
            app.db.transaction(Scope::WholeSite, async |tx| watch(tx, rehearsal.id).await).await
        }
        _ => Ok(()),
    }
}

/// Guesses and reacts for some of the simulated players who are not in the final.
async fn watch(tx: &mut Tx, id: TournamentId) -> db::Result<()> {
    let Some((round, _)) = guesses::round_in_play(tx, id).await? else { return Ok(()) };
    let mut audience = entries::all(tx, id).await?;
    audience.retain(|entry| entry.is_guest && entry.seed.is_none() && rand::random_bool(EAGERNESS));
    for entry in audience {
        let rule = Rule::random(&mut rand::rng());
        guesses::save(tx, id, entry.player_id, round, rule).await?;
        let reaction =
            Reaction::ALL.choose(&mut rand::rng()).filter(|_| rand::random_bool(EXCITEMENT));
        if let Some(reaction) = reaction {
            reactions::save(tx, id, entry.player_id, *reaction).await?;
        }
    }
    Ok(())
}
