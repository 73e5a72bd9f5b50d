//! Starting, holding, lengthening, ending and cancelling the play.

use axum::response::Response;
use serde::Deserialize;

use super::action::{HostRequest, Outcome, act, act_at_any_time};
use crate::{
    accounts::admin_log::Action,
    clock::MINUTE,
    db::Tx,
    matches,
    tournaments::{
        cancelling, counting, games, holding, knockout,
        model::{EXTRA_MINUTES, Phase, Tournament},
        step,
    },
    web::{Confirmation, Form, Result, Vouch, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PlayForm {
    /// The length that the page showed, by which a second tap on "add time" is known.
    minutes: String,
    #[serde(flatten)]
    confirmation: Confirmation,
}

pub async fn start(request: HostRequest) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        if tournament.phase != Phase::Lobby {
            return Ok(Outcome::Unlogged("notice-tournament-already-started"));
        }
        if let Some(why) = step::reason_not_to_start(tx, tournament).await? {
            return Err(why.into());
        }
        // The first step tells the room, so each phone draws its game, and no page before that.
        step::start(tx, tournament).await?;
        Ok(Outcome::Done(Action::StartTournament, "notice-tournament-started"))
    };
    act(request, action).await
}

pub async fn hold(request: HostRequest) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        if tournament.phase == Phase::Lobby {
            return Ok(Outcome::Unlogged("notice-tournament-nothing-to-hold"));
        }
        if tournament.held && !tournament.held_by_silence {
            return Ok(Outcome::Unlogged("notice-tournament-already-held"));
        }
        holding::hold(tx, tournament, false).await?;
        Ok(Outcome::Done(Action::HoldTournament, "notice-tournament-held"))
    };
    act(request, action).await
}

pub async fn go_on(request: HostRequest) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        if !tournament.held {
            return Ok(Outcome::Unlogged("notice-tournament-not-held"));
        }
        go_on_unheard(tx, tournament).await?;
        Ok(Outcome::Done(Action::ContinueTournament, "notice-tournament-continued"))
    };
    act(request, action).await
}

/// The host's word stands for the room until its phones have had time to be heard.
async fn go_on_unheard(tx: &mut Tx, tournament: &mut Tournament) -> Result<()> {
    tournament.heard_until = tx.site_now().plus(Vouch::Page as i64);
    Ok(holding::go_on(tx, tournament).await?)
}

pub async fn extend(request: HostRequest, Form(form): Form<PlayForm>) -> Result<Response> {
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
    act(request, action).await
}

/// Ends the arena as if its time were up, so running games finish and the final follows.
pub async fn end(request: HostRequest) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        Ok(match tournament.phase {
            Phase::Lobby => Outcome::Unlogged("notice-tournament-not-started"),
            // Nobody is there to play the games out.
            Phase::Running if tournament.held_by_silence => {
                matches::void_tournament(tx, tournament.id.0).await?;
                tournament.due_at = Some(tournament.stepped_at);
                go_on_unheard(tx, tournament).await?;
                Outcome::Done(Action::EndTournament, "notice-tournament-ended")
            }
            Phase::Final if tournament.held_by_silence => {
                matches::void_tournament(tx, tournament.id.0).await?;
                counting::count_results(tx, tournament).await?;
                (tournament.held, tournament.held_by_silence) = (false, false);
                let (bracket, _) = games::bracket(tx, tournament.id).await?;
                knockout::finish(tx, tournament, bracket.order()).await?;
                Outcome::Done(Action::EndTournament, "notice-tournament-final-ended")
            }
            Phase::Running if tournament.seconds_left(tx.site_now()) > 0 => {
                // Not the present time, which another node may not have reached yet.
                tournament.due_at = Some(tournament.stepped_at.min(tx.site_now()));
                Outcome::Done(Action::EndTournament, "notice-tournament-ended")
            }
            _ => Outcome::Unlogged("notice-tournament-already-ended"),
        })
    };
    act(request, action).await
}

pub async fn cancel(request: HostRequest, Form(form): Form<PlayForm>) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        form.confirmation.require(&tournament.code.spaced())?;
        cancelling::cancel(tx, tournament).await?;
        Ok(Outcome::Done(Action::CancelTournament, "notice-tournament-cancelled"))
    };
    act(request, action).await
}

pub async fn allow_reactions(request: HostRequest) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(match std::mem::replace(&mut tournament.takes_reactions, true) {
            true => Outcome::Unlogged("notice-reactions-on"),
            false => Outcome::Done(Action::ReactionsOn, "notice-reactions-on"),
        })
    };
    act_at_any_time(request, None, action).await
}

pub async fn stop_reactions(request: HostRequest) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(match std::mem::take(&mut tournament.takes_reactions) {
            true => Outcome::Done(Action::ReactionsOff, "notice-reactions-off"),
            false => Outcome::Unlogged("notice-reactions-off"),
        })
    };
    act_at_any_time(request, None, action).await
}
