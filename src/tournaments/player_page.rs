//! A tournament as a player sees it.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    access,
    entries::{self, Entry},
    guesses::MyGuesses,
    model::{Phase, Tournament, TournamentId},
    my_night::MyNight,
    reactions::{self, Reaction},
    rules::pairing::SECONDS_BEFORE_BOT,
    store,
    view::{self, STANDINGS_SHOWN, TournamentView},
};
use crate::{
    accounts::guests,
    cards::Rule,
    clock::MINUTE,
    web::{App, Layout, Message, Pages, Path, Query, Result, ViewerOrGuest, Vouch, render},
};

/// A player who joins earlier than this is not asked to keep the page open.
const LONGEST_WAIT_ON_PAGE: i64 = 15 * MINUTE;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PageQuery {
    pub page: String,
}

#[derive(Template)]
#[template(path = "tournaments/player.html")]
struct PlayerPage {
    layout: Layout,
    view: TournamentView,
    me: Option<Entry>,
    is_host: bool,
    my_game: Option<String>,
    pages: Pages,
    /// The tournament that the host has opened after this one.
    next: Option<Tournament>,
    /// The viewer is a guest who may keep the account.
    may_keep: bool,
    guesses: MyGuesses,
    my_night: Option<MyNight>,
}

impl PlayerPage {
    /// A player's poll vouches for the room while the play is on.
    fn poll_query(&self) -> String {
        let tournament = &self.view.tournament;
        let vouches = self.me.is_some() && tournament.is_under_way();
        if vouches { format!("&room={}", tournament.id) } else { String::new() }
    }

    /// What the player is waiting for.
    fn situation(&self, me: &Entry) -> Message {
        let TournamentView { tournament, bracket, .. } = &self.view;
        let starts_much_later =
            tournament.starts_at > Some(self.layout.now().plus(LONGEST_WAIT_ON_PAGE));
        match (tournament.phase, me.place) {
            _ if me.is_removed() => Message::new("tournament-you-were-removed"),
            (Phase::Cancelled, _) => Message::new("tournament-was-cancelled"),
            (Phase::Finished, Some(1)) => Message::new("tournament-you-won"),
            (Phase::Finished, Some(_)) => Message::new("tournament-you-placed"),
            (Phase::Finished, None) => Message::new("tournament-thanks"),
            _ if tournament.held_by_silence => Message::new("tournament-wait-silence"),
            _ if tournament.held => Message::new("tournament-wait-held"),
            _ if self.my_game.is_some() => Message::new("tournament-game-ready"),
            (Phase::Final, _) if !bracket.is_still_in(me.player_id) => {
                Message::new("tournament-watch-final")
            }
            (Phase::Final, _) if me.paused => Message::new("tournament-paused-in-final"),
            _ if me.paused && me.missed => Message::new("tournament-paused-by-clock"),
            _ if me.paused => Message::new("tournament-paused"),
            (Phase::Lobby, _) if starts_much_later => Message::new("tournament-come-back"),
            (Phase::Lobby, _) => Message::new("tournament-wait-start"),
            (Phase::Running, _) if self.view.is_closing() => Message::new("tournament-closing"),
            (Phase::Running, _) if me.is_in_a_final => Message::new("tournament-in-other-final"),
            (Phase::Running, _) => {
                Message::new("tournament-wait-opponent").with("seconds", SECONDS_BEFORE_BOT)
            }
            (Phase::Final, _) if bracket.current().is_none() => Message::new("tournament-you-won"),
            (Phase::Final, _) => Message::new("tournament-wait-final"),
        }
    }

    /// Whether the player may yet be given a game.
    fn is_in_the_running(&self, me: &Entry) -> bool {
        match self.view.tournament.phase {
            Phase::Lobby | Phase::Running => !me.is_removed(),
            Phase::Final => self.view.bracket.is_still_in(me.player_id),
            Phase::Finished | Phase::Cancelled => false,
        }
    }

    fn is_in_the_audience(&self, me: &Entry) -> bool {
        self.view.tournament.phase == Phase::Final
            && !me.is_removed()
            && !self.is_in_the_running(me)
    }

    /// The audience has the final's game at the top of the page.
    fn is_watched_first(&self) -> bool {
        self.me.as_ref().is_some_and(|me| self.is_in_the_audience(me))
    }

    fn may_react(&self, me: &Entry) -> bool {
        !me.is_removed() && reactions::are_taken(&self.view.tournament, self.layout.now())
    }

    /// Once there is a podium, it overrules the standings.
    fn rank_of(&self, me: &Entry) -> Option<i64> {
        let places = self.view.podium.len() as i64;
        me.place.or(me.rank.map(|rank| rank.max(places + 1)))
    }

    fn is_me(&self, entry: &Entry) -> bool {
        self.me.as_ref().is_some_and(|me| me.player_id == entry.player_id)
    }
}

pub async fn show(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<TournamentId>,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let (tournament, me) = access::find(&mut conn, id, &viewer).await?;
    let my_game = view::game_to_play(&mut conn, me.as_ref()).await?;
    if let Some(game) = my_game.as_ref().filter(|_| layout.live.is_some()) {
        return Ok(Redirect::to(game).into_response());
    }
    let is_host = access::may_host(&mut conn, &tournament, &viewer).await?;
    let mut view = TournamentView::load(&mut conn, tournament, app.clock.site_now()).await?;
    let listed = if view.tournament.phase == Phase::Lobby { 0 } else { view.players };
    let pages = Pages::new(&query.page, listed, STANDINGS_SHOWN);
    if pages.current > 1 {
        view.entries = entries::ranked(&mut conn, id, pages.offset(), pages.size).await?;
    }
    let may_keep = viewer.is_guest
        && view.tournament.is_over()
        && guests::find(&mut conn, viewer.id).await?.is_some_and(|guest| guest.may_keep);
    let next = match view.tournament.next_id {
        Some(next) => store::find(&mut conn, next).await?,
        None => None,
    };
    let (mut guesses, mut my_night) = (MyGuesses::default(), None);
    if let Some(me) = me.as_ref().filter(|me| !me.is_removed()) {
        if matches!(view.tournament.phase, Phase::Final | Phase::Finished) {
            guesses = MyGuesses::load(&mut conn, id, viewer.id).await?;
        }
        if view.tournament.phase == Phase::Finished {
            my_night = Some(MyNight::load(&mut conn, me, view.now).await?);
        }
    }
    drop(conn);
    // A live page is drawn when its poll ends, by which time the phone may be gone.
    let asker = me.as_ref().filter(|_| layout.live.is_none());
    access::note_heard(&app, asker, Vouch::Page);
    access::mark_present(&app, &view.tournament, asker).await;
    render(&PlayerPage {
        layout,
        view,
        me,
        is_host,
        my_game,
        pages,
        next,
        may_keep,
        guesses,
        my_night,
    })
}
