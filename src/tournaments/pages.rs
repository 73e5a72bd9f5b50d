//! The three views of a tournament: a player's, the big screen and the host's.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    access,
    arena::SECONDS_BEFORE_BOT,
    entries::{self, Entry},
    model::{EXTRA_MINUTES, Phase, TournamentId},
    store,
    view::{self, STANDINGS_SHOWN, TournamentView},
};
use crate::{
    accounts::{Admin, guests},
    clock::MINUTE,
    player::PlayerId,
    web::{App, Error, Layout, Message, Pages, Path, QrCode, Query, Result, ViewerOrGuest, render},
};

/// How many players the host's page lists at once.
const HOST_PAGE_SIZE: i64 = 100;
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
    my_game: Option<String>,
    pages: Pages,
    is_host: bool,
    /// The viewer is a guest who may keep the account.
    may_keep: bool,
}

impl PlayerPage {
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
            _ if tournament.held => Message::new("tournament-wait-held"),
            _ if self.my_game.is_some() => Message::new("tournament-game-ready"),
            (Phase::Final, _) if !bracket.is_still_in(me.player_id) => {
                Message::new("tournament-watch-final")
            }
            _ if me.paused && me.missed => Message::new("tournament-paused-by-clock"),
            _ if me.paused => Message::new("tournament-paused"),
            (Phase::Lobby, _) if starts_much_later => Message::new("tournament-come-back"),
            (Phase::Lobby, _) => Message::new("tournament-wait-start"),
            (Phase::Running, _) if self.view.is_closing() => Message::new("tournament-closing"),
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

    /// Once there is a podium, it overrules the standings.
    fn rank_of(&self, me: &Entry) -> Option<i64> {
        let places = self.view.podium.len() as i64;
        me.place.or(me.rank.map(|rank| rank.max(places + 1)))
    }

    fn is_me(&self, entry: &Entry) -> bool {
        self.me.as_ref().is_some_and(|me| me.player_id == entry.player_id)
    }
}

pub async fn player(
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
    let mut view = TournamentView::load(&mut conn, tournament, app.clock.site_now()).await?;
    let listed = if view.tournament.phase == Phase::Lobby { 0 } else { view.players };
    let pages = Pages::new(&query.page, listed, STANDINGS_SHOWN);
    if pages.current > 1 {
        view.entries = entries::ranked(&mut conn, id, pages.offset(), pages.size).await?;
    }
    let may_keep = viewer.is_guest
        && view.tournament.is_over()
        && guests::find(&mut conn, viewer.id).await?.is_some_and(|guest| guest.may_keep);
    drop(conn);
    // A live page is drawn when its poll ends, by which time the phone may be gone.
    access::mark_present(&app, &view.tournament, me.as_ref().filter(|_| layout.live.is_none()))
        .await;
    render(&PlayerPage { layout, view, me, my_game, pages, is_host: viewer.is_admin, may_keep })
}

#[derive(Template)]
#[template(path = "tournaments/screen.html")]
struct ScreenPage {
    layout: Layout,
    view: TournamentView,
    /// Where people type the code, and the QR code that spares them that.
    join_address: String,
    qr: QrCode,
}

impl ScreenPage {
    fn short_address(&self) -> &str {
        // Phones try HTTPS and HTTP by themselves.
        self.join_address.split_once("://").map_or(&self.join_address, |(_, rest)| rest)
    }
}

pub async fn screen(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let (tournament, _) = access::find(&mut conn, id, &viewer).await?;
    let view = TournamentView::load(&mut conn, tournament, app.clock.site_now()).await?;
    drop(conn);
    let qr = QrCode::new(&layout.absolute(&view.tournament.join_link()))?;
    render(&ScreenPage { join_address: layout.absolute("/join"), layout, view, qr })
}

#[derive(Template)]
#[template(path = "tournaments/host.html")]
pub struct HostPage {
    layout: Layout,
    view: TournamentView,
    pages: Pages,
    /// In the order of joining, so that no row moves under the host's finger.
    players: Vec<Entry>,
    my_game: Option<String>,
    share: (String, QrCode),
    pub error: Option<Message>,
    /// The guest whose new name was refused, and that name.
    pub refused_name: Option<(PlayerId, String)>,
}

impl HostPage {
    pub async fn load(
        app: &App,
        layout: Layout,
        id: TournamentId,
        host: PlayerId,
        page: &str,
    ) -> Result<Self> {
        let mut conn = app.db.read().await?;
        let tournament = store::find(&mut conn, id).await?.ok_or(Error::NotFound)?;
        let view = TournamentView::load(&mut conn, tournament, app.clock.site_now()).await?;
        let all = entries::all(&mut conn, id).await?;
        let me = all.iter().find(|entry| entry.player_id == host);
        let my_game = view::game_to_play(&mut conn, me).await?;
        let pages = Pages::new(page, view.players, HOST_PAGE_SIZE);
        let playing = all.into_iter().filter(|entry| !entry.is_removed());
        let players = playing.skip(pages.offset() as usize).take(pages.size as usize).collect();
        let address = layout.absolute(&view.tournament.join_link());
        let share = (address.clone(), QrCode::new(&address)?);
        Ok(Self { layout, view, pages, players, my_game, share, error: None, refused_name: None })
    }

    fn activity(&self, entry: &Entry) -> Message {
        match entry {
            Entry { match_id: Some(_), .. } => Message::new("tournament-activity-playing"),
            Entry { paused: true, .. } => Message::new("tournament-activity-paused"),
            _ if entry.is_free(self.view.now) => Message::new("tournament-activity-here"),
            _ => Message::new("tournament-activity-away"),
        }
    }

    fn refused_name_of(&self, entry: &Entry) -> Option<&str> {
        let refused = self.refused_name.as_ref().filter(|(player, _)| *player == entry.player_id);
        refused.map(|(_, name)| name.as_str())
    }
}

pub async fn host(
    State(app): State<App>,
    Admin(host): Admin,
    layout: Layout,
    Path(id): Path<TournamentId>,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    render(&HostPage::load(&app, layout, id, host, &query.page).await?)
}
