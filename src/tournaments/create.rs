//! The list of tournaments, and the form on it that makes one.

use std::ops::RangeInclusive;

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    model::Tournament,
    pages::PageQuery,
    store::{self, Settings},
};
use crate::{
    accounts::{Admin, admin_log::Action, admission::Spectator},
    clock::{Clock, DAY, MINUTE, Time},
    db::{Scope, Tx},
    matches::Kind,
    player,
    web::{App, Form, Layout, Message, Pages, Query, Result, render, render_refusal, whole_number},
};

const NAME_CHARACTERS: usize = 40;
const MINUTES: RangeInclusive<i64> = 1..=180;
const MOVE_SECONDS: RangeInclusive<i64> = 5..=120;
const PAGE_SIZE: i64 = 10;

#[derive(Deserialize)]
#[serde(default)]
pub struct TournamentForm {
    name: String,
    game: String,
    minutes: String,
    move_seconds: String,
    #[serde(rename = "final")]
    finalists: String,
    guests: String,
    keep: String,
    starts_at: String,
}

/// Twenty minutes of arena and a final of four fill half an hour.
impl Default for TournamentForm {
    fn default() -> Self {
        let [name, guests, keep, starts_at] = Default::default();
        let [game, minutes, move_seconds, finalists] = ["bluff", "20", "20", "4"].map(String::from);
        Self { name, game, minutes, move_seconds, finalists, guests, keep, starts_at }
    }
}

impl TournamentForm {
    fn parse(&self, clock: &Clock) -> Result<Settings, Message> {
        let within = |typed: &str, range: RangeInclusive<i64>, why: Message| {
            let why = why.with("least", range.start()).with("most", range.end());
            whole_number(typed).filter(|number| range.contains(number)).ok_or(why)
        };
        let name = player::visible_title(&self.name, NAME_CHARACTERS)
            .ok_or(Message::new("tournament-bad-name").with("most", NAME_CHARACTERS))?;
        Ok(Settings {
            name,
            kind: Kind::all()
                .find(|kind| kind.form_value() == self.game.trim())
                .ok_or(Message::new("tournament-bad-game"))?,
            minutes: within(&self.minutes, MINUTES, Message::new("tournament-bad-minutes"))?,
            move_seconds: within(
                &self.move_seconds,
                MOVE_SECONDS,
                Message::new("tournament-bad-clock"),
            )?,
            finalists: whole_number(&self.finalists)
                .filter(|finalists| [0, 2, 4].contains(finalists))
                .ok_or(Message::new("tournament-bad-final"))?,
            guests: self.guests == "on",
            guests_keep: self.keep == "on",
            starts_at: self.start(clock)?,
        })
    }

    /// The field holds a time in the site's zone, or nothing if the host will start by hand.
    fn start(&self, clock: &Clock) -> Result<Option<Time>, Message> {
        let (typed, now) = (self.starts_at.trim(), clock.now());
        if typed.is_empty() {
            return Ok(None);
        }
        let start = typed.parse().ok().and_then(|local| clock.calendar.time(local));
        let start = start.filter(|start| (now.plus(-MINUTE)..now.plus(365 * DAY)).contains(start));
        start.map(Some).ok_or(Message::new("tournament-bad-start"))
    }
}

#[derive(Template)]
#[template(path = "tournaments/list.html")]
struct ListPage {
    layout: Layout,
    open: Vec<Tournament>,
    past: Vec<Tournament>,
    pages: Pages,
    form: TournamentForm,
    error: Option<Message>,
}

impl ListPage {
    async fn load(app: &App, layout: Layout, page: &str, form: TournamentForm) -> Result<Self> {
        let mut conn = app.db.read().await?;
        let open = store::open(&mut conn).await?;
        let pages = Pages::new(page, store::count_past(&mut conn).await?, PAGE_SIZE);
        let past = store::past(&mut conn, pages.offset(), pages.size).await?;
        Ok(Self { layout, open, past, pages, form, error: None })
    }
}

pub async fn list(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Query(query): Query<PageQuery>,
) -> Result<Response> {
    let name = layout.t("tournament-default-name").to_string();
    let form = TournamentForm { name, guests: "on".into(), ..TournamentForm::default() };
    render(&ListPage::load(&app, layout, &query.page, form).await?)
}

pub async fn submit(
    State(app): State<App>,
    Admin(host): Admin,
    layout: Layout,
    Form(form): Form<TournamentForm>,
) -> Result<Response> {
    let settings = match form.parse(&app.clock) {
        Ok(settings) => settings,
        Err(why) => {
            let page = ListPage::load(&app, layout, "", form).await?;
            return render_refusal(&ListPage { error: Some(why), ..page });
        }
    };
    let work = async |tx: &mut Tx| {
        Action::CreateTournament.record_named(tx, host, None, &settings.name).await?;
        store::insert(tx, &settings).await
    };
    let id = app.db.transaction(Scope::WholeSite, work).await?;
    Ok(Redirect::to(&id.path()).into_response())
}
