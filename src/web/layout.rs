//! What `base.html` needs around every page, and the helpers that templates call.

use std::{
    borrow::Borrow,
    fmt::{self, Display},
    sync::Arc,
};

use askama::Template;
use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
    response::{Html, IntoResponse, Response},
};
use tower_cookies::Cookies;

use super::{
    app::App,
    assets,
    error::{Error, Result},
    form_id::{self, Owner},
    language::Language,
    message::{self, Message, Text},
    notice,
    return_to::ReturnTo,
    site_address::{self, SiteAddress},
    site_settings::SiteSettings,
    viewer::Viewer,
    visit,
};
use crate::{
    cards::Rule,
    clock::{DAY, Day, HOUR, MINUTE, SiteTime, Time},
    player::{Avatar, Participant},
};

/// The extension of a request whose page goes into the answer to a live page.
#[derive(Clone, Copy, PartialEq)]
pub enum LiveAnswer {
    AtOnce,
    /// The phone that asked may be gone by now.
    AfterWaiting,
}

pub struct Layout {
    /// It is empty for a page that a browser loads.
    pub live: Option<LiveAnswer>,
    pub language: Language,
    pub viewer: Option<Viewer>,
    /// What the last form wants the player to know.
    pub notice: Option<String>,
    /// The page to come back to after a login or a change of language.
    pub here: ReturnTo,
    form_secret: String,
    cookies: Option<Cookies>,
    address: SiteAddress,
    app: App,
}

impl Layout {
    pub fn new(parts: &Parts, app: &App, viewer: Option<Viewer>) -> Self {
        let language = Language::of(parts);
        let notice = notice::pending(parts, language);
        Self {
            live: parts.extensions.get().copied(),
            language,
            viewer,
            notice,
            here: ReturnTo::back_to(parts),
            form_secret: form_id::unique_part(parts.extensions.get(), parts.extensions.get()),
            cookies: parts.extensions.get().cloned(),
            address: SiteAddress::of(&parts.headers, &app.config),
            app: app.clone(),
        }
    }

    /// What the page's forms send back in their hidden field.
    pub fn form_id(&self) -> String {
        format!("{}{}", self.form_owner(), self.form_secret)
    }

    pub fn form_owner(&self) -> Owner {
        match &self.viewer {
            Some(viewer) => Owner::Player(viewer.id),
            None => Owner::Visitor(visit::mark(&self.app, self.cookies.as_ref())),
        }
    }

    /// The message with this key, in the player's language.
    pub fn t(&self, key: &'static str) -> Text {
        Message::new(key).in_language(self.language)
    }

    pub fn translate(&self, message: &Message) -> Text {
        message.clone().in_language(self.language)
    }

    pub fn rule(&self, rule: impl Borrow<Rule>) -> Text {
        Message::from(*rule.borrow()).in_language(self.language)
    }

    pub fn avatar_label(&self, avatar: impl Borrow<Avatar>) -> Text {
        Message::from(*avatar.borrow()).in_language(self.language)
    }

    pub fn site(&self) -> Arc<SiteSettings> {
        self.app.site_settings.get()
    }

    pub fn site_name(&self) -> String {
        self.site().name_in(self.language)
    }

    /// What an invitation says in a chat app.
    pub fn invitation_title(&self) -> Text {
        match self.site().name.as_str() {
            "" => self.t("signup-preview"),
            chosen => self.t("signup-preview-named").with("site", chosen),
        }
    }

    pub fn name(&self, participant: &Participant) -> impl Display {
        message::name_of(participant, self.language)
    }

    pub fn time(&self, time: impl Borrow<Time>) -> String {
        let local = self.app.clock.calendar.local(*time.borrow());
        local.strftime(self.language.time_format()).to_string()
    }

    pub fn deadline(&self, deadline: impl Borrow<SiteTime>) -> String {
        self.time(self.app.clock.time_of(*deadline.borrow()))
    }

    pub fn now(&self) -> Time {
        self.app.clock.now()
    }

    pub fn date(&self, day: impl Borrow<Day>) -> String {
        day.borrow().date().strftime(self.language.date_format()).to_string()
    }

    /// The date that a time falls on in the site's time zone.
    pub fn date_of(&self, time: impl Borrow<Time>) -> String {
        self.date(self.app.clock.calendar.day(*time.borrow()))
    }

    /// How long ago, or the date once that is more than a day.
    pub fn ago(&self, time: impl Borrow<Time>) -> String {
        let time = *time.borrow();
        match self.app.clock.now().0 - time.0 {
            ..MINUTE => self.t("ago-now").to_string(),
            seconds @ MINUTE..HOUR => {
                self.t("ago-minutes").with("count", seconds / MINUTE).to_string()
            }
            seconds @ HOUR..DAY => self.t("ago-hours").with("count", seconds / HOUR).to_string(),
            _ => self.date_of(time),
        }
    }

    /// A gain or a loss, with its sign.
    pub fn points(&self, points: impl Borrow<i64>) -> String {
        match *points.borrow() {
            gain @ 1.. => format!("+{gain}"),
            points => self.score(points).to_string(),
        }
    }

    /// With a true minus sign, which screen readers speak and lines do not break at.
    pub fn score(&self, score: impl Borrow<i64>) -> impl Display {
        fmt::from_fn(move |f| {
            let score = *score.borrow();
            write!(f, "{}{}", if score < 0 { "−" } else { "" }, score.unsigned_abs())
        })
    }

    /// A score with its unit.
    pub fn score_with_unit(&self, score: impl Borrow<i64>) -> Text {
        self.t("points").with("count", score.borrow().abs()).with("points", self.score(score))
    }

    pub fn asset(&self, name: &str) -> impl Display {
        assets::url(name)
    }

    pub fn avatar(&self, participant: impl Borrow<Participant>) -> impl Display {
        let picture = participant.borrow().avatar();
        assets::url(fmt::from_fn(move |f| write!(f, "images/avatars/{picture}.svg")))
    }

    /// The address of a path for this player to pass on. It starts with `PUBLIC_URL` if that is
    /// set, and otherwise with the address that the player came by.
    pub fn absolute(&self, path: &str) -> String {
        self.address.origin(&self.app.config) + path
    }

    /// Whether a link works only on the machine that shows it.
    pub fn is_loopback(&self, address: &str) -> bool {
        site_address::is_loopback(address)
    }

    pub fn is_guest(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.is_guest)
    }

    pub fn is_pupil(&self) -> bool {
        self.viewer.as_ref().is_some_and(Viewer::is_pupil)
    }

    pub fn is_admin(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.is_admin)
    }

    pub fn is_member(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| !viewer.is_guest)
    }

    pub fn may_host(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.may_host)
    }

    pub fn seconds_until(&self, deadline: impl Borrow<SiteTime>) -> i64 {
        (deadline.borrow().0 - self.app.clock.site_now().0).max(0)
    }

    /// Days are rounded, so that a new week does not read as six days. Shorter times are rounded down.
    pub fn time_left(&self, deadline: impl Borrow<SiteTime>) -> Text {
        match self.seconds_until(deadline) {
            seconds @ ..HOUR => self.t("left-minutes").with("count", seconds / MINUTE),
            seconds if seconds < 2 * DAY => self.t("left-hours").with("count", seconds / HOUR),
            seconds => self.t("left-days").with("count", (seconds + DAY / 2) / DAY),
        }
    }

    /// As minutes and seconds.
    pub fn countdown(&self, seconds: impl Borrow<i64>) -> String {
        format!("{}:{:02}", seconds.borrow() / MINUTE, seconds.borrow() % MINUTE)
    }

    /// The number on the menu's badge: moves to make, and results to look at.
    pub fn waiting(&self) -> i64 {
        self.viewer
            .as_ref()
            .filter(|viewer| !viewer.is_guest)
            .map_or(0, |viewer| viewer.my_turn + viewer.unseen)
    }
}

impl FromRequestParts<App> for Layout {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let viewer = Viewer::of(parts);
        if let Some(viewer) = &viewer {
            app.seen_players.note(viewer.id, app.clock.now());
        }
        Ok(Self::new(parts, app, viewer))
    }
}

pub fn render(page: &impl Template) -> Result<Response> {
    Ok(Html(page.render()?).into_response())
}

/// A form again, with the reason that it was refused.
pub fn render_refusal(page: &impl Template) -> Result<Response> {
    Ok((StatusCode::UNPROCESSABLE_ENTITY, render(page)?).into_response())
}
