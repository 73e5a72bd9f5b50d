//! Changing a tournament's settings while its lobby is open.

use askama::Template;
use axum::{extract::State, response::Response};

use crate::{
    accounts::{admin_log::Action, guests},
    db::{Scope, Tx},
    matches::Kind,
    tournaments::{
        access::Host,
        entries,
        form::{SentFields, TournamentForm},
        model::{Phase, Tournament, TournamentId},
        store::{self, Settings},
        teams,
    },
    web::{App, Error, Form, Layout, Message, Path, Result, notice, render, render_refusal},
};

#[derive(Template)]
#[template(path = "tournaments/edit.html")]
struct EditPage {
    layout: Layout,
    id: TournamentId,
    form: TournamentForm,
    error: Option<Message>,
}

fn to_controls(id: TournamentId, notice: &str) -> Response {
    notice::redirect(&format!("{}/host", id.path()), notice)
}

pub async fn show(
    State(app): State<App>,
    _: Host,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let tournament = store::find(&mut app.db.read().await?, id).await?.ok_or(Error::NotFound)?;
    if tournament.phase != Phase::Lobby {
        return Ok(to_controls(id, "notice-tournament-cannot-edit"));
    }
    render(&EditPage { layout, id, form: TournamentForm::of(&tournament, &app.clock), error: None })
}

pub async fn submit(
    State(app): State<App>,
    Host(host): Host,
    layout: Layout,
    Path(id): Path<TournamentId>,
    Form(sent): Form<SentFields>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| {
        let tournament = store::find(tx, id).await?.ok_or(Error::NotFound)?;
        if tournament.phase != Phase::Lobby {
            return Ok(to_controls(id, "notice-tournament-cannot-edit"));
        }
        let form = TournamentForm::of(&tournament, &app.clock).with(sent);
        let settings = match form.parse(&app.clock) {
            Ok(settings) => settings,
            Err(why) => return render_refusal(&EditPage { layout, id, form, error: Some(why) }),
        };
        if settings != Settings::of(&tournament) {
            store::change_settings(tx, id, &settings).await?;
            let mut changed = store::find(tx, id).await?.ok_or(Error::NotFound)?;
            update_guests(tx, &changed).await?;
            if changed.teams != tournament.teams {
                teams::deal_all(tx, &changed).await?;
            }
            store::save_change(tx, &mut changed).await?;
            if !changed.is_rehearsal() {
                Action::EditTournament.record_named(tx, host, None, &changed.name).await?;
            }
        }
        Ok(to_controls(id, "notice-saved"))
    };
    app.db.transaction(Scope::WholeSite, work).await
}

/// Their stay follows the start, and so does whether they may become members.
async fn update_guests(tx: &mut Tx, tournament: &Tournament) -> Result<()> {
    for entry in entries::all(tx, tournament.id).await?.into_iter().filter(|entry| entry.is_guest) {
        guests::extend_stay(tx, entry.player_id, tournament.starts_at, false).await?;
        let may_keep = entries::is_in_one_that_keeps_guests(tx, entry.player_id).await?;
        guests::set_may_keep(tx, entry.player_id, may_keep).await?;
    }
    Ok(())
}
