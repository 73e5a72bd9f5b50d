//! What a host can do. Each action is logged, and a second tap is told that it changed nothing.

use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::{
    counting, entries,
    model::{EXTRA_MINUTES, Phase, Tournament, TournamentId},
    pages::HostPage,
    step, store,
};
use crate::{
    accounts::{
        Admin,
        admin_log::{self, Action},
        names,
    },
    clock::MINUTE,
    db::{Scope, Tx},
    matches::{self, Ending, Forfeit, queries},
    player::PlayerId,
    web::{App, Confirmation, Error, Form, Layout, Message, Path, Result, notice, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct HostForm {
    /// The length that the page showed, by which a second tap on "add time" is known.
    minutes: String,
    username: String,
    #[serde(flatten)]
    confirmation: Confirmation,
}

/// What became of an action. Each case has the key of the notice that says so.
enum Outcome {
    Done(Action, &'static str),
    /// Nothing changed, or the action has written its own line.
    Unlogged(&'static str),
}

/// Runs an action on a tournament that is not over, logs it, and leads to the host's page.
async fn act(
    app: &App,
    Admin(host): Admin,
    id: TournamentId,
    player: Option<PlayerId>,
    action: impl AsyncFnOnce(&mut Tx, &mut Tournament) -> Result<Outcome>,
) -> Result<Response> {
    let (path, controls) = (id.path(), format!("{}/host", id.path()));
    let work = async |tx: &mut Tx| -> Result<Response> {
        let mut tournament = store::find(tx, id).await?.ok_or(Error::NotFound)?;
        if tournament.is_over() {
            return Ok(notice::redirect(&controls, "notice-tournament-over"));
        }
        match action(tx, &mut tournament).await? {
            Outcome::Unlogged(key) => Ok(notice::redirect(&controls, key)),
            Outcome::Done(action, key) => {
                action.record_named(tx, host, player, &tournament.name).await?;
                store::save_change(tx, &mut tournament).await?;
                // A host who plays must be on the player's page to be paired.
                let plays_now =
                    matches!(action, Action::StartTournament | Action::ContinueTournament)
                        && entries::find(tx, id, host).await?.is_some();
                Ok(notice::redirect(if plays_now { &path } else { &controls }, key))
            }
        }
    };
    app.db.transaction(Scope::WholeSite, work).await
}

pub async fn start(
    State(app): State<App>,
    host: Admin,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let me = host.0;
    let starting = act(&app, host, id, None, async |tx: &mut Tx, tournament: &mut Tournament| {
        if tournament.phase != Phase::Lobby {
            return Ok(Outcome::Unlogged("notice-tournament-already-started"));
        }
        if !step::has_enough_players(tx, id).await? {
            return Err(Message::new("tournament-needs-two").into());
        }
        tournament.start(tx.site_now());
        store::save_and_publish(tx, tournament).await?;
        Ok(Outcome::Done(Action::StartTournament, "notice-tournament-started"))
    });
    match starting.await {
        Err(error @ Error::Invalid(_)) => refuse(&app, layout, id, me, error, None).await,
        outcome => outcome,
    }
}

pub async fn go_on(
    State(app): State<App>,
    host: Admin,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        if !tournament.held {
            return Ok(Outcome::Unlogged("notice-tournament-not-held"));
        }
        tournament.go_on(tx.site_now());
        store::save_and_publish(tx, tournament).await?;
        Ok(Outcome::Done(Action::ContinueTournament, "notice-tournament-continued"))
    };
    act(&app, host, id, None, action).await
}

pub async fn extend(
    State(app): State<App>,
    host: Admin,
    Path(id): Path<TournamentId>,
    Form(form): Form<HostForm>,
) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        if whole_number(&form.minutes).is_some_and(|shown| shown != tournament.minutes) {
            return Ok(Outcome::Unlogged("notice-tournament-already-extended"));
        }
        match tournament.phase {
            Phase::Lobby => {}
            Phase::Running => {
                let end = tournament.due_at.map(|end| end.max(tournament.stepped_at));
                tournament.due_at = end.map(|end| end.plus(EXTRA_MINUTES * MINUTE));
            }
            _ => return Ok(Outcome::Unlogged("notice-tournament-already-ended")),
        }
        tournament.minutes += EXTRA_MINUTES;
        Ok(Outcome::Done(Action::ExtendTournament, "notice-tournament-extended"))
    };
    act(&app, host, id, None, action).await
}

/// Ends the arena as if its time were up, so running games finish and the final follows.
pub async fn end(
    State(app): State<App>,
    host: Admin,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        Ok(match tournament.phase {
            Phase::Lobby => Outcome::Unlogged("notice-tournament-not-started"),
            Phase::Running if tournament.seconds_left(tx.site_now()) > 0 => {
                // Not the present time, which another node may not have reached yet.
                tournament.due_at = Some(tournament.stepped_at.min(tx.site_now()));
                Outcome::Done(Action::EndTournament, "notice-tournament-ended")
            }
            _ => Outcome::Unlogged("notice-tournament-already-ended"),
        })
    };
    act(&app, host, id, None, action).await
}

pub async fn cancel(
    State(app): State<App>,
    host: Admin,
    layout: Layout,
    Path(id): Path<TournamentId>,
    Form(form): Form<HostForm>,
) -> Result<Response> {
    let me = host.0;
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        form.confirmation.require(&tournament.code.spaced())?;
        matches::void_tournament(tx, id.0).await?;
        counting::count_results(tx, tournament).await?;
        (tournament.phase, tournament.ended_at) = (Phase::Cancelled, Some(tx.now()));
        tournament.held = false;
        Ok(Outcome::Done(Action::CancelTournament, "notice-tournament-cancelled"))
    };
    match act(&app, host, id, None, action).await {
        Err(error @ Error::Invalid(_)) => refuse(&app, layout, id, me, error, None).await,
        outcome => outcome,
    }
}

pub async fn close_door(
    State(app): State<App>,
    host: Admin,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(match std::mem::replace(&mut tournament.door_closed, true) {
            true => Outcome::Unlogged("notice-tournament-door-closed"),
            false => Outcome::Done(Action::CloseTournament, "notice-tournament-door-closed"),
        })
    };
    act(&app, host, id, None, action).await
}

pub async fn open_door(
    State(app): State<App>,
    host: Admin,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(match std::mem::replace(&mut tournament.door_closed, false) {
            true => Outcome::Done(Action::OpenTournament, "notice-tournament-door-open"),
            false => Outcome::Unlogged("notice-tournament-door-open"),
        })
    };
    act(&app, host, id, None, action).await
}

pub async fn remove(
    State(app): State<App>,
    host: Admin,
    Path((id, player)): Path<(TournamentId, PlayerId)>,
) -> Result<Response> {
    let action = async |tx: &mut Tx, _: &mut Tournament| {
        let entry = entries::find(tx, id, player).await?.ok_or(Error::NotFound)?;
        if entry.is_removed() {
            return Ok(Outcome::Unlogged("notice-tournament-already-removed"));
        }
        if let Some(match_id) = entry.match_id
            && let Some(match_) = queries::find(tx, match_id, player).await?
        {
            let ending = Ending::Forfeited(match_.seat_of(player), Forfeit::Resigned);
            matches::end(tx, None, &[(match_id, ending)]).await?;
        }
        counting::take_off_standings(tx, &entry).await?;
        Ok(Outcome::Done(Action::RemoveFromTournament, "notice-tournament-removed"))
    };
    act(&app, host, id, Some(player), action).await
}

pub async fn rename(
    State(app): State<App>,
    host: Admin,
    layout: Layout,
    Path((id, player)): Path<(TournamentId, PlayerId)>,
    Form(HostForm { username, .. }): Form<HostForm>,
) -> Result<Response> {
    let me = host.0;
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        let guest = entries::find(tx, id, player).await?.filter(|entry| entry.is_guest);
        let old_name = guest.and_then(|guest| guest.name).ok_or(Error::NotFound)?;
        names::change(tx, player, &username).await?;
        // A rename has a log line of its own, with both names.
        admin_log::record_rename(tx, me, player, &old_name).await?;
        store::save_change(tx, tournament).await?;
        Ok(Outcome::Unlogged("notice-renamed"))
    };
    match act(&app, host, id, Some(player), action).await {
        Err(error @ Error::Invalid(_)) => {
            refuse(&app, layout, id, me, error, Some((player, username))).await
        }
        outcome => outcome,
    }
}

async fn refuse(
    app: &App,
    layout: Layout,
    id: TournamentId,
    host: PlayerId,
    error: Error,
    refused_name: Option<(PlayerId, String)>,
) -> Result<Response> {
    let mut page = HostPage::load(app, layout, id, host, "").await?;
    error.show_on_form(|why| {
        (page.error, page.refused_name) = (Some(why), refused_name);
        page
    })
}
