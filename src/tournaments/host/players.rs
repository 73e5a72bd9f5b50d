//! The door, and what a host can do about one player.

use axum::response::Response;
use serde::Deserialize;

use super::{
    action::{HostRequest, Outcome, Target, act, act_at_any_time},
    page::Typed,
};
use crate::{
    accounts::{
        admin_log::{self, Action},
        names, queries as accounts,
    },
    db::Tx,
    matches::{self, Ending, Forfeit, queries},
    player::{AccountStatus, Name, PlayerId, generated_names, name_filter::Role},
    tournaments::{
        access::Host,
        counting,
        entries::{self, Entry},
        model::Tournament,
        nicknames, store, warm_up,
    },
    web::{Error, Form, Layout, Message, Path, Result},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RenameForm {
    username: String,
}

pub async fn close_door(request: HostRequest) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(match std::mem::replace(&mut tournament.door_closed, true) {
            true => Outcome::Unlogged("notice-tournament-door-closed"),
            false => Outcome::Done(Action::CloseTournament, "notice-tournament-door-closed"),
        })
    };
    act(request, action).await
}

pub async fn open_door(request: HostRequest) -> Result<Response> {
    let action = async |_: &mut Tx, tournament: &mut Tournament| {
        Ok(match std::mem::replace(&mut tournament.door_closed, false) {
            true => Outcome::Done(Action::OpenTournament, "notice-tournament-door-open"),
            false => Outcome::Unlogged("notice-tournament-door-open"),
        })
    };
    act(request, action).await
}

async fn entry_of(tx: &mut Tx, Target { id, player }: Target) -> Result<Entry> {
    entries::find(tx, id, player.ok_or(Error::NotFound)?).await?.ok_or(Error::NotFound)
}

pub async fn remove(request: HostRequest) -> Result<Response> {
    let (.., Path(target)) = request;
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        let entry @ Entry { player_id, .. } = entry_of(tx, target).await?;
        if entry.is_removed() {
            return Ok(Outcome::Unlogged("notice-tournament-already-removed"));
        }
        if let Some(match_id) = entry.match_id
            && let Some(match_) = queries::find(tx, match_id, player_id).await?
        {
            let ending = Ending::Forfeited(match_.seat_of(player_id), Forfeit::Removed);
            matches::end(tx, None, &[(match_id, ending)]).await?;
        }
        warm_up::remove(tx, &entry).await?;
        counting::take_off_standings(tx, tournament, player_id).await?;
        Ok(Outcome::Done(Action::RemoveFromTournament, "notice-tournament-removed"))
    };
    act(request, action).await
}

pub async fn readmit(request: HostRequest) -> Result<Response> {
    let (_, _, Layout { language, .. }, Path(target)) = request;
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        let (id, entry) = (tournament.id, entry_of(tx, target).await?);
        if !entry.is_removed() {
            return Ok(Outcome::Unlogged("notice-tournament-already-in"));
        }
        if entry.status != AccountStatus::Active {
            return Err(Message::new("tournament-cannot-readmit").into());
        }
        counting::put_back_on_standings(tx, tournament, entry.player_id).await?;
        // The removal freed the nickname, and someone may have taken it.
        let Entry { player_id, name, is_guest, .. } = entry_of(tx, target).await?;
        let name = Name::stored(name.unwrap_or_default());
        if is_guest && nicknames::is_in_use(tx, id, &name, Some(player_id)).await? {
            let nickname = nicknames::generate(tx, id, language).await?;
            entries::set_nickname(tx, id, player_id, Some(nickname.as_str())).await?;
        }
        Ok(Outcome::Done(Action::ReadmitToTournament, "notice-tournament-readmitted"))
    };
    act(request, action).await
}

/// It also works in old results. An empty name erases the guest's, by a generated one.
pub async fn rename(
    request: HostRequest,
    Form(RenameForm { username }): Form<RenameForm>,
) -> Result<Response> {
    let (_, Host(host), Layout { language, .. }, Path(target)) = request;
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        let entry = entry_of(tx, target).await?;
        if !entry.is_or_was_guest() {
            return Err(Error::NotFound);
        }
        let name = match username.trim() {
            "" => nicknames::generate(tx, tournament.id, language).await?,
            typed if entry.name.as_deref() == Some(typed) => {
                return Ok(Outcome::Unlogged("notice-tournament-renamed"));
            }
            typed => names::parse(tx, typed, Role::Member).await?,
        };
        nicknames::require_free(tx, tournament.id, &name, target.player).await?;
        give_name(tx, &entry, &name, host).await?;
        store::save_change(tx, tournament).await?;
        Ok(Outcome::Unlogged("notice-tournament-renamed"))
    };
    let typed = target.player.map(|player| Typed::Nickname(player, username.clone()));
    act_at_any_time(request, typed, action).await
}

/// Renames a guest's account for good, and writes the log's line. Anyone else gets a nickname
/// for this tournament alone.
async fn give_name(tx: &mut Tx, entry: &Entry, name: &Name, host: PlayerId) -> Result<()> {
    let (id, player) = (entry.tournament_id, entry.player_id);
    let Some(guest) = accounts::member(tx, player).await?.filter(|account| account.is_guest) else {
        entries::set_nickname(tx, id, player, Some(name.as_str())).await?;
        return Ok(Action::HideName.record(tx, Some(host), Some(player)).await?);
    };
    names::change(tx, player, name.as_str(), Role::Member).await?;
    accounts::set_name_locked(tx, player, true).await?;
    entries::set_nickname(tx, id, player, None).await?;
    for other in store::joined_by(tx, player).await? {
        if other.id != id && nicknames::is_in_use(tx, other.id, name, Some(player)).await? {
            return Err(names::taken().into());
        }
    }
    Ok(admin_log::record_rename(tx, host, player, &guest.name).await?)
}

/// Puts a generated name in the place of any player's.
pub async fn hide_name(request: HostRequest) -> Result<Response> {
    let (_, Host(host), Layout { language, .. }, Path(target)) = request;
    let action = async |tx: &mut Tx, tournament: &mut Tournament| {
        let entry = entry_of(tx, target).await?;
        if entry.name.as_deref().is_none_or(generated_names::contains) {
            return Ok(Outcome::Unlogged("notice-tournament-already-hidden"));
        }
        let name = nicknames::generate(tx, tournament.id, language).await?;
        give_name(tx, &entry, &name, host).await?;
        store::save_change(tx, tournament).await?;
        Ok(Outcome::Unlogged("notice-tournament-hidden"))
    };
    act_at_any_time(request, None, action).await
}

/// Undoes the hiding of a member's name. A guest's comes back by renaming.
pub async fn show_name(request: HostRequest) -> Result<Response> {
    let (.., Path(target)) = request;
    let action = async |tx: &mut Tx, _: &mut Tournament| {
        let entry = entry_of(tx, target).await?;
        if !entry.has_nickname || entry.is_or_was_guest() {
            return Ok(Outcome::Unlogged("notice-tournament-not-hidden"));
        }
        entries::set_nickname(tx, entry.tournament_id, entry.player_id, None).await?;
        Ok(Outcome::Done(Action::ShowName, "notice-tournament-renamed"))
    };
    act_at_any_time(request, None, action).await
}
