//! Joining a tournament, as a member or a guest.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    codes::{self, JoinQuery, Lookup},
    counting,
    entries::{self, PRESENCE_SECONDS},
    model::{Phase, Tournament, TournamentId},
    nicknames, store, teams,
};
use crate::{
    accounts::{guests, logins, names, queries},
    db::{Scope, Tx},
    player::{Avatar, ClassId, Name, PlayerId, generated_names, name_filter::Role},
    web::{
        App, ClientAddress, Error, Form, Layout, Message, Path, Query, Result, ReturnTo, Viewer,
        Vouch, language::Language, render,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JoinForm {
    /// A page sends it, and a program does not.
    form_id: String,
    username: String,
    /// A generated name that was tapped, in place of the typed one.
    offer: String,
    avatar: String,
    /// `cardduel rehearse` sets it.
    simulated: String,
}

#[derive(Template)]
#[template(path = "tournaments/join.html")]
struct JoinPage {
    layout: Layout,
    tournament: Tournament,
    /// The account that is to join, unless a new guest is.
    joiner: Option<Viewer>,
    form: JoinForm,
    offers: Vec<Name>,
    error: Option<Message>,
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    address: ClientAddress,
    Path(typed): Path<String>,
    Query(query): Query<JoinQuery>,
) -> Result<Response> {
    let tournament = match codes::look_up(&app, &layout, address, &typed, &query).await? {
        Lookup::Joined(joined) if !layout.is_guest() => return Ok(to_page(joined.id)),
        // The browser may have been handed on, so a guest is asked whether it is still them.
        Lookup::Open(tournament) | Lookup::Joined(tournament) => tournament,
        Lookup::NeedsSlip => return Ok(Redirect::to("/slip").into_response()),
        Lookup::NotFound(why) => return codes::ask_again(layout, typed, why),
    };
    let (joiner, form) = (query.joiner(&layout), JoinForm::default());
    let offers = match tournament.generated_names && joiner.is_none() {
        true => {
            nicknames::offers(&mut app.db.read().await?, tournament.id, layout.language).await?
        }
        false => Vec::new(),
    };
    render(&JoinPage { layout, tournament, joiner, form, offers, error: None })
}

fn to_page(id: TournamentId) -> Response {
    Redirect::to(&id.path()).into_response()
}

pub async fn submit(
    State(app): State<App>,
    layout: Layout,
    (session, cookies): (Session, Cookies),
    address: ClientAddress,
    Path(typed): Path<String>,
    Query(query): Query<JoinQuery>,
    Form(form): Form<JoinForm>,
) -> Result<Response> {
    let tournament = match codes::look_up(&app, &layout, address, &typed, &query).await? {
        Lookup::Open(tournament) => tournament,
        Lookup::Joined(joined) => return Ok(to_page(joined.id)),
        Lookup::NeedsSlip => return Ok(Redirect::to("/slip").into_response()),
        Lookup::NotFound(why) => return codes::ask_again(layout, typed, why),
    };
    let (id, joiner, language) = (tournament.id, query.joiner(&layout), layout.language);
    match &layout.viewer {
        _ if tournament.guests => {}
        None => return Err(Error::LoginRequired(ReturnTo::parse(&tournament.join_link()))),
        Some(guest) if guest.is_guest => {
            return Err(Error::Forbidden(Message::new("join-members-only")));
        }
        Some(_) => {}
    }
    let joining = async {
        if !query.opens(&tournament) {
            app.limits.joins.check(&address)?;
        }
        let account = joiner.as_ref().map(|joiner| joiner.id);
        let work = async |tx: &mut Tx| join(tx, id, account, &form, language).await;
        app.db.transaction(Scope::WholeSite, work).await
    };
    match joining.await {
        Ok(guest) if joiner.is_none() => logins::begin(&app, &session, &cookies, guest).await?,
        Ok(_) => {}
        Err(error) => {
            let offers = nicknames::offers(&mut app.db.read().await?, id, language).await?;
            return error.show_on_form(|why| JoinPage {
                layout,
                tournament,
                joiner,
                form,
                offers,
                error: Some(why),
            });
        }
    }
    let vouch = if form.form_id.is_empty() { Vouch::Program } else { Vouch::Page };
    app.heard_rooms.note(id.0, app.clock.site_now(), vouch);
    Ok(to_page(id))
}

/// The tournament that a pupil who has just logged in belongs at: one that they are in, or else one
/// of their class that runs or is about to, which they then join.
pub async fn join_lesson(
    app: &App,
    pupil: PlayerId,
    class: ClassId,
    language: Language,
) -> Result<Option<TournamentId>> {
    let work = async |tx: &mut Tx| {
        let (open, now) = (store::open_of_class(tx, class).await?, tx.now());
        for tournament in &open {
            if entries::find(tx, tournament.id, pupil).await?.is_some() {
                return Ok(Some(tournament.id));
            }
        }
        let is_lesson = |tournament: &&Tournament| {
            tournament.takes_newcomers()
                && !tournament.is_rehearsal()
                && tournament.is_due_soon(now)
        };
        let Some(&Tournament { id, .. }) = open.iter().find(is_lesson) else { return Ok(None) };
        join(tx, id, Some(pupil), &JoinForm::default(), language).await.map(|_| Some(id))
    };
    app.db.transaction(Scope::WholeSite, work).await
}

/// Enters this account, or else a new guest.
async fn join(
    tx: &mut Tx,
    id: TournamentId,
    joiner: Option<PlayerId>,
    form: &JoinForm,
    language: Language,
) -> Result<PlayerId> {
    let mut tournament = store::find(tx, id).await?.ok_or(Error::NotFound)?;
    codes::require_room(tx, &tournament).await?;
    let player = match joiner {
        Some(player) => player,
        None => create_guest(tx, &tournament, form, language).await?,
    };
    let account = queries::active_member(tx, player).await?.ok_or(Error::NotFound)?;
    if entries::find(tx, id, player).await?.is_some() {
        return Ok(player);
    }
    let start = tournament.starts_at.filter(|_| tournament.phase == Phase::Lobby);
    guests::extend_stay(tx, player, start, tournament.guests_keep).await?;
    let present_until = tx.site_now().plus(PRESENCE_SECONDS);
    entries::insert(tx, id, player, present_until).await?;
    teams::deal(tx, &tournament, player).await?;
    // A guest of an earlier tournament may bring a name that will not do in this one.
    let name = Name::stored(account.name);
    let is_typed = tournament.generated_names && !generated_names::contains(name.as_str());
    if joiner.is_some()
        && account.is_guest
        && (is_typed || nicknames::is_in_use(tx, id, &name, Some(player)).await?)
    {
        let nickname = nicknames::generate(tx, id, language).await?;
        entries::set_nickname(tx, id, player, Some(nickname.as_str())).await?;
    }
    // A latecomer ranks above those who have lost more than they have won.
    if tournament.phase != Phase::Lobby {
        counting::after_coming_or_going(tx, &tournament, player).await?;
    }
    tournament.has_simulated_players |= !form.simulated.is_empty();
    store::save_change(tx, &mut tournament).await?;
    Ok(player)
}

async fn create_guest(
    tx: &mut Tx,
    tournament: &Tournament,
    form: &JoinForm,
    language: Language,
) -> Result<PlayerId> {
    let chosen = if form.offer.is_empty() { form.username.trim() } else { &form.offer };
    let name = match tournament.generated_names {
        true if chosen.is_empty() => nicknames::generate(tx, tournament.id, language).await?,
        true if !generated_names::contains(chosen) => {
            return Err(Message::new("join-pick-a-name").into());
        }
        _ => names::parse(tx, chosen, Role::Guest).await?,
    };
    nicknames::require_free(tx, tournament.id, &name, None).await?;
    let avatar = match form.avatar.trim() {
        // People who sit together join one after the other.
        "" => {
            let others = Avatar::ALL.len() as i64 - 1;
            let skipped = entries::count(tx, tournament.id).await? - others;
            let latest = entries::ranked(tx, tournament.id, skipped, others).await?;
            let is_unused = |avatar: &Avatar| {
                latest.iter().all(|entry| entry.participant().avatar() != avatar.as_str())
            };
            Avatar::ALL.into_iter().find(is_unused).unwrap_or(Avatar::Tiger)
        }
        picked => Avatar::parse(picked).ok_or(Message::new("avatar-unknown"))?,
    };
    guests::create(tx, &name, avatar).await
}
