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

/// The parts of a host's path.
#[derive(Clone, Copy, Deserialize)]
pub struct Target {
    id: TournamentId,
    player: Option<PlayerId>,
}

/// What every action extracts from its request.
type HostRequest = (State<App>, Admin, Layout, Path<Target>);

/// What became of an action. Each case has the key of the notice that says so.
enum Outcome {
    Done(Action, &'static str),
    /// Nothing changed, or the action has written its own line.
    Unlogged(&'static str),
}

/// Runs an action on a tournament that is not over, logs it, and leads to the host's page. If the
/// action is refused, that page shows why, and keeps the name that was typed for the player.
async fn act(
    (State(app), Admin(host), layout, Path(Target { id, player })): HostRequest,
    typed_name: Option<&str>,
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
    match app.db.transaction(Scope::WholeSite, work).await {
        Err(error @ Error::Invalid(_)) => {
            let mut page = HostPage::load(&app, layout, id, host, "").await?;
            error.show_on_form(|why| {
                (page.error, page.refused_name) =
                    (Some(why), player.zip(typed_name.map(String::from)));
                page
            })
        }
        outcome => outcome,
    }
}

pub async fn start(request: HostRequest) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        if tournament.phase != Phase::Lobby {
            return Ok(Outcome::Unlogged("notice-tournament-already-started"));
        }
        if !step::has_enough_players(tx, tournament.id).await? {
            return Err(Message::new("tournament-needs-two").into());
        }
        tournament.start(tx.site_now());
        store::save_and_publish(tx, tournament).await?;
        Ok(Outcome::Done(Action::StartTournament, "notice-tournament-started"))
    };
    act(request, None, action).await
}

pub async fn go_on(request: HostRequest) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        if !tournament.held {
            return Ok(Outcome::Unlogged("notice-tournament-not-held"));
        }
        tournament.go_on(tx.site_now());
        store::save_and_publish(tx, tournament).await?;
        Ok(Outcome::Done(Action::ContinueTournament, "notice-tournament-continued"))
    };
    act(request, None, action).await
}

pub async fn extend(request: HostRequest, Form(form): Form<HostForm>) -> Result<Response> {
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
    act(request, None, action).await
}

/// Ends the arena as if its time were up, so running games finish and the final follows.
pub async fn end(request: HostRequest) -> Result<Response> {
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
    act(request, None, action).await
}

pub async fn cancel(request: HostRequest, Form(form): Form<HostForm>) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        form.confirmation.require(&tournament.code.spaced())?;
        matches::void_tournament(tx, tournament.id.0).await?;
        counting::count_results(tx, tournament).await?;
        (tournament.phase, tournament.ended_at) = (Phase::Cancelled, Some(tx.now()));
        tournament.held = false;
        Ok(Outcome::Done(Action::CancelTournament, "notice-tournament-cancelled"))
    };
    act(request, None, action).await
}

pub async fn close_door(request: HostRequest) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(match std::mem::replace(&mut tournament.door_closed, true) {
            true => Outcome::Unlogged("notice-tournament-door-closed"),
            false => Outcome::Done(Action::CloseTournament, "notice-tournament-door-closed"),
        })
    };
    act(request, None, action).await
}

pub async fn open_door(request: HostRequest) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(match std::mem::replace(&mut tournament.door_closed, false) {
            true => Outcome::Done(Action::OpenTournament, "notice-tournament-door-open"),
            false => Outcome::Unlogged("notice-tournament-door-open"),
        })
    };
    act(request, None, action).await
}

pub async fn remove(request: HostRequest) -> Result<Response> {
    let (_, _, _, Path(Target { id, player })) = request;
    let player = player.ok_or(Error::NotFound)?;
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
    act(request, None, action).await
}

pub async fn rename(
    request: HostRequest,
    Form(HostForm { username, .. }): Form<HostForm>,
) -> Result<Response> {
    let (_, Admin(me), _, Path(Target { id, player })) = request;
    let player = player.ok_or(Error::NotFound)?;
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        let guest = entries::find(tx, id, player).await?.filter(|entry| entry.is_guest);
        let old_name = guest.and_then(|guest| guest.name).ok_or(Error::NotFound)?;
        names::change(tx, player, &username).await?;
        // A rename has a log line of its own, with both names.
        admin_log::record_rename(tx, me, player, &old_name).await?;
        store::save_change(tx, tournament).await?;
        Ok(Outcome::Unlogged("notice-renamed"))
    };
    act(request, Some(&username), action).await
}
