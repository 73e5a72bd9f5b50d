//! What all of a host's actions share: their transaction, their log line and their answer.

use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::page::{HostPage, Typed};
use crate::{
    accounts::admin_log::Action,
    db::{Scope, Tx},
    player::PlayerId,
    tournaments::{
        access::Host,
        entries,
        model::{Tournament, TournamentId},
        store,
    },
    web::{App, Error, Layout, Path, Result, notice},
};

/// The parts of a host's path.
#[derive(Clone, Copy, Deserialize)]
pub struct Target {
    pub id: TournamentId,
    pub player: Option<PlayerId>,
}

/// What every action extracts from its request.
pub type HostRequest = (State<App>, Host, Layout, Path<Target>);

/// What became of an action. Each case has the key of the notice that says so.
pub enum Outcome {
    Done(Action, &'static str),
    /// Nothing changed, or the action has written its own line.
    Unlogged(&'static str),
}

/// Like [`act_at_any_time`], for an action that a tournament no longer takes once it is over.
pub async fn act(
    request: HostRequest,
    action: impl AsyncFnOnce(&mut Tx, &mut Tournament) -> Result<Outcome>,
) -> Result<Response> {
    let unless_over = async |tx: &mut Tx, tournament: &mut Tournament| match tournament.is_over() {
        true => Ok(Outcome::Unlogged("notice-tournament-over")),
        false => action(tx, tournament).await,
    };
    act_at_any_time(request, None, unless_over).await
}

/// Runs an action, logs it, and leads to the host's page. If the action is refused, that page shows
/// why, and keeps what was typed.
pub async fn act_at_any_time(
    (State(app), Host(host), layout, Path(Target { id, player })): HostRequest,
    typed: Option<Typed>,
    action: impl AsyncFnOnce(&mut Tx, &mut Tournament) -> Result<Outcome>,
) -> Result<Response> {
    let (path, controls) = (id.path(), format!("{}/host", id.path()));
    let work = async |tx: &mut Tx| -> Result<Response> {
        let mut tournament = store::find(tx, id).await?.ok_or(Error::NotFound)?;
        match action(tx, &mut tournament).await? {
            Outcome::Unlogged(key) => Ok(notice::redirect(&controls, key)),
            Outcome::Done(action, key) => {
                if !tournament.is_rehearsal() {
                    action.record_named(tx, host, player, &tournament.name).await?;
                }
                store::save_change(tx, &mut tournament).await?;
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
                (page.error, page.refused) = (Some(why), typed);
                page
            })
        }
        outcome => outcome,
    }
}
