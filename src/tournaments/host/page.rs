//! The host's page, which is made for a phone in a noisy room.

use askama::Template;
use axum::{extract::State, response::Response};

use crate::{
    people::roster::Rosters,
    player::{AccountStatus, PlayerId, generated_names},
    tournaments::{
        access::{self, Host},
        entries::{self, Entry},
        model::{EXTRA_MINUTES, Phase, TournamentId},
        player_page::PageQuery,
        store,
        teams::Team,
        view::{self, TournamentView},
    },
    web::{App, Error, Layout, Message, Pages, Path, QrCode, Query, Result, render},
};

const PAGE_SIZE: i64 = 100;

/// What a host typed, and for whom.
pub enum Typed {
    Nickname(PlayerId, String),
    TeamName(i64, String),
}

#[derive(Template)]
#[template(path = "tournaments/host.html")]
pub struct HostPage {
    layout: Layout,
    view: TournamentView,
    pages: Pages,
    /// The newest first, since theirs are the names that the host has yet to check.
    players: Vec<Entry>,
    /// Those who could be readmitted.
    removed: Vec<Entry>,
    /// The classes of a lesson that this host teaches.
    rosters: Rosters,
    /// Their pupils who have not joined, or have no page of it open.
    missing: Vec<PlayerId>,
    me: Option<Entry>,
    my_game: Option<String>,
    share: (String, QrCode),
    pub error: Option<Message>,
    /// What was refused, so that its field can show it again.
    pub refused: Option<Typed>,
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
        let me = all.iter().find(|entry| entry.player_id == host && !entry.is_removed()).cloned();
        let my_game = view::game_to_play(&mut conn, me.as_ref()).await?;
        let rosters = Rosters::load(&mut conn, host, &view.tournament.classes(), view.now).await?;
        let is_here = |pupil: &PlayerId| {
            let mine = all.iter().find(|entry| entry.player_id == *pupil);
            mine.is_some_and(|entry| {
                view.tournament.is_over() || entry.is_busy || entry.present_until > view.now
            })
        };
        let missing =
            rosters.pupils().map(|(_, pupil)| pupil.id).filter(|pupil| !is_here(pupil)).collect();
        let pages = Pages::new(page, view.players, PAGE_SIZE);
        let (mut removed, playing): (Vec<_>, Vec<_>) =
            all.into_iter().rev().partition(Entry::is_removed);
        removed.retain(|entry| entry.status == AccountStatus::Active && !view.tournament.is_over());
        let players =
            playing.into_iter().skip(pages.offset() as usize).take(pages.size as usize).collect();
        let address = layout.absolute(&view.tournament.join_link());
        let share = (address.clone(), QrCode::new(&address)?);
        Ok(Self {
            layout,
            view,
            pages,
            players,
            removed,
            rosters,
            missing,
            me,
            my_game,
            share,
            error: None,
            refused: None,
        })
    }

    fn activity(&self, entry: &Entry) -> Message {
        match entry {
            Entry { match_id: Some(_), .. } => Message::new("tournament-activity-playing"),
            Entry { is_busy: true, .. } => Message::new("tournament-activity-elsewhere"),
            Entry { paused: true, .. } => Message::new("tournament-activity-paused"),
            _ if entry.present_until > self.view.now => Message::new("tournament-activity-here"),
            _ => Message::new("tournament-activity-away"),
        }
    }

    fn may_hide(&self, entry: &Entry) -> bool {
        entry.name.as_deref().is_some_and(|name| !generated_names::contains(name))
    }

    fn refused_name_of(&self, entry: &Entry) -> Option<&str> {
        match &self.refused {
            Some(Typed::Nickname(player, name)) if *player == entry.player_id => Some(name),
            _ => None,
        }
    }

    fn refused_name_of_team(&self, team: &Team) -> Option<&str> {
        match &self.refused {
            Some(Typed::TeamName(number, name)) if *number == team.number => Some(name),
            _ => None,
        }
    }

    /// Whether the refusal shows beside a field, and not at the top.
    fn has_refused_field(&self) -> bool {
        self.players.iter().any(|entry| self.refused_name_of(entry).is_some())
            || self.view.teams.0.iter().any(|team| self.refused_name_of_team(team).is_some())
    }
}

pub async fn show(
    State(app): State<App>,
    Host(host): Host,
    layout: Layout,
    Path(id): Path<TournamentId>,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    let page = HostPage::load(&app, layout, id, host, &query.page).await?;
    // A host who plays is dealt games here too. A live page's poll has seen to that already.
    let me = page.me.as_ref().filter(|_| page.layout.live.is_none());
    access::mark_present(&app, &page.view.tournament, me).await;
    render(&page)
}
