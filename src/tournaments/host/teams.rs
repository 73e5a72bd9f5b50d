//! Naming teams, and moving players between them.

use axum::response::Response;
use serde::Deserialize;

use super::{
    action::{HostRequest, Outcome, act, act_at_any_time},
    page::Typed,
};
use crate::{
    accounts::{admin_log::Action, names},
    db::Tx,
    player::{Name, name_filter::Role},
    tournaments::{
        entries,
        model::{Phase, Tournament},
        teams::{self, Team, Teams},
    },
    web::{Error, Form, Message, Path, Result, language::Language, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TeamForm {
    team: String,
    name: String,
}

impl TeamForm {
    fn team<'a>(&self, teams: &'a Teams) -> Result<&'a Team, Message> {
        teams.get(whole_number(&self.team)).ok_or(Message::new("team-unknown"))
    }
}

/// It also works in old results. An empty name gives the team its colour's name again.
pub async fn rename(request: HostRequest, Form(form): Form<TeamForm>) -> Result<Response> {
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        let teams = Teams::load(tx, tournament).await?;
        let team = form.team(&teams)?;
        let name = match form.name.trim() {
            "" => None,
            typed => Some(names::parse(tx, typed, Role::Guest).await?),
        };
        let mut others = teams.0.iter().filter(|other| other.number != team.number);
        if name.as_ref().is_some_and(|name| others.any(|other| is_called(other, name))) {
            return Err(Message::new("team-name-taken").into());
        }
        let name = name.as_ref().map(Name::as_str);
        if name == team.own_name.as_deref() {
            return Ok(Outcome::Unlogged("notice-saved"));
        }
        teams::set_name(tx, tournament.id, team.number, name).await?;
        Ok(Outcome::Done(Action::NameTeam, "notice-saved"))
    };
    let typed = whole_number(&form.team).map(|team| Typed::TeamName(team, form.name.clone()));
    act_at_any_time(request, typed, action).await
}

/// A colour's name stays its team's, which may go back to it.
fn is_called(team: &Team, name: &Name) -> bool {
    let colours = [Language::Korean, Language::English].map(|language| team.colour_name(language));
    let mut names = colours.into_iter().chain(team.own_name.clone()).map(Name::stored);
    names.any(|other| other.key() == name.key() || other.lookalike_key() == name.lookalike_key())
}

pub async fn move_player(request: HostRequest, Form(form): Form<TeamForm>) -> Result<Response> {
    let (.., Path(target)) = request;
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        let player = target.player.ok_or(Error::NotFound)?;
        let entry = entries::find(tx, tournament.id, player).await?.ok_or(Error::NotFound)?;
        if tournament.phase != Phase::Lobby {
            return Ok(Outcome::Unlogged("notice-team-too-late"));
        }
        let team = form.team(&Teams::load(tx, tournament).await?)?.number;
        if entry.team == Some(team) {
            return Ok(Outcome::Unlogged("notice-team-moved"));
        }
        teams::put(tx, tournament.id, player, team).await?;
        Ok(Outcome::Done(Action::MoveToTeam, "notice-team-moved"))
    };
    act(request, action).await
}
