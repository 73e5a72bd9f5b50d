//! What a host can do about a tournament that is over: void it, undo that, or open the next.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::action::{HostRequest, Outcome, act_at_any_time};
use crate::{
    accounts::admin_log::Action,
    db::{Scope, Tx},
    tournaments::{
        access::Host,
        create::create,
        model::{Tournament, TournamentId},
        store::{self, Settings},
        teams,
    },
    web::{App, Error, Path, Result, notice},
};

pub async fn void(request: HostRequest) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        if !tournament.is_over() {
            return Ok(Outcome::Unlogged("notice-tournament-not-over"));
        }
        Ok(match std::mem::replace(&mut tournament.voided, true) {
            true => Outcome::Unlogged("notice-tournament-already-voided"),
            false => Outcome::Done(Action::VoidTournament, "notice-tournament-voided"),
        })
    };
    act_at_any_time(request, None, action).await
}

pub async fn unvoid(request: HostRequest) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(match std::mem::take(&mut tournament.voided) {
            true => Outcome::Done(Action::UnvoidTournament, "notice-tournament-counts"),
            false => Outcome::Unlogged("notice-tournament-already-counts"),
        })
    };
    act_at_any_time(request, None, action).await
}

/// Anyone can claim to be simulated, so the host has the last word on the trophies.
pub async fn honour(request: HostRequest) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(
            match !tournament.is_rehearsal()
                && std::mem::take(&mut tournament.has_simulated_players)
            {
                true => Outcome::Done(Action::UnvoidTournament, "notice-tournament-counts"),
                false => Outcome::Unlogged("notice-tournament-already-counts"),
            },
        )
    };
    act_at_any_time(request, None, action).await
}

pub async fn again(
    State(app): State<App>,
    Host(host): Host,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let controls = |id: TournamentId| format!("{}/host", id.path());
    let work = async |tx: &mut Tx| {
        let found = store::find(tx, id).await?.filter(|found| !found.is_rehearsal());
        let mut tournament = found.ok_or(Error::NotFound)?;
        if !tournament.is_over() {
            return Ok(notice::redirect(&controls(id), "notice-tournament-not-over"));
        }
        if let Some(next) = tournament.next_id {
            return Ok(notice::redirect(&next.path(), "notice-tournament-already-opened"));
        }
        let next = create(tx, host, &Settings::of(&tournament).unscheduled()).await?;
        teams::copy_names(tx, id, next).await?;
        tournament.next_id = Some(next);
        store::save_change(tx, &mut tournament).await?;
        Ok(Redirect::to(&next.path()).into_response())
    };
    app.db.transaction(Scope::WholeSite, work).await
}
