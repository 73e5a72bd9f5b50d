//! The list of the site's tournaments or of a class's, and making one.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    form::{SentFields, TournamentForm},
    model::{Tournament, TournamentId},
    store::{self, Settings},
};
use crate::{
    accounts::{admin_log::Action, admission::Spectator},
    db::{Scope, Tx},
    matches::Kind,
    people::{
        Memberships, Teacher,
        classes::{self, Class},
    },
    player::{ClassId, PlayerId},
    site_settings::{self, InUse},
    web::{
        App, Error, Form, Layout, Message, Pages, Query, Result, Viewer, render, render_refusal,
    },
};

const PAGE_SIZE: i64 = 10;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ListQuery {
    page: String,
    /// With it, a host sees the voided tournaments in place of the past ones.
    voided: String,
    class: String,
}

#[derive(Template)]
#[template(path = "tournaments/list.html")]
struct ListPage {
    layout: Layout,
    class: Option<Class>,
    may_create: bool,
    /// Those that could play with the class.
    other_classes: Vec<Class>,
    open: Vec<Tournament>,
    past: Vec<Tournament>,
    pages: Pages,
    shows_voided: bool,
    has_voided: bool,
    form: TournamentForm,
    error: Option<Message>,
}

impl ListPage {
    async fn load(
        app: &App,
        layout: Layout,
        query: ListQuery,
        form: TournamentForm,
    ) -> Result<Self> {
        let (mut conn, id) = (app.db.read().await?, form.classes.first().copied());
        let mine = Memberships::of(&mut conn, layout.viewer.as_ref()).await?;
        let (mut class, mut may_create, mut other_classes) = (None, layout.may_host(), Vec::new());
        let mut open = store::open_to(&mut conn, &mine).await?;
        if let Some(id) = id {
            let found = classes::find(&mut conn, id).await?.filter(|_| mine.may_see(&[id]));
            may_create =
                class.insert(found.ok_or(Error::NotFound)?).is_active() && mine.may_teach(id);
            open = store::open_of_class(&mut conn, id).await?;
            open.retain(|tournament| !tournament.is_rehearsal());
            if may_create {
                other_classes = mine.taught_besides(&mut conn, id).await?;
            }
        }
        let has_voided = may_create && store::count_past(&mut conn, id, true).await? > 0;
        let shows_voided = has_voided && !query.voided.is_empty();
        let pages = Pages::new(
            &query.page,
            store::count_past(&mut conn, id, shows_voided).await?,
            PAGE_SIZE,
        );
        let past = store::past(&mut conn, id, shows_voided, pages.offset(), pages.size).await?;
        Ok(Self {
            layout,
            class,
            may_create,
            other_classes,
            open,
            past,
            pages,
            shows_voided,
            has_voided,
            form,
            error: None,
        })
    }

    /// It ends with `?` or `&`.
    fn address(&self, voided: bool) -> String {
        let class = self.class.as_ref().map(|class| format!("class={}&", class.id));
        format!(
            "/tournaments?{}{}",
            class.unwrap_or_default(),
            if voided { "voided=1&" } else { "" }
        )
    }
}

pub async fn list(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Query(query): Query<ListQuery>,
) -> Result<Response> {
    let own_class = layout.viewer.as_ref().and_then(|viewer| viewer.pupil_of);
    let (mut form, name) = match own_class.or(ClassId::parse(&query.class)) {
        Some(class) => (TournamentForm::for_lesson(class), layout.t("lesson-default-name")),
        None => (TournamentForm::new(), layout.t("tournament-default-name")),
    };
    (form.name, form.guests) = (name.to_string(), "on".into());
    render(&ListPage::load(&app, layout, query, form).await?)
}

pub async fn submit(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Form(sent): Form<SentFields>,
) -> Result<Response> {
    let mut classes = Vec::new();
    for field in ["class", "other_class"] {
        if let Some(typed) = sent.get(field).filter(|typed| !typed.trim().is_empty()) {
            classes.push(ClassId::parse(typed).ok_or(Error::NotFound)?);
        }
    }
    classes.dedup();
    if !(viewer.may_host || viewer.has_classes && !classes.is_empty()) {
        return Err(Error::Forbidden(Message::new("host-only")));
    }
    let mut form = TournamentForm::new().with(sent);
    form.classes = classes;
    let settings = match form.parse(&app.clock) {
        Ok(settings) => settings,
        Err(why) => {
            let page = ListPage::load(&app, layout, ListQuery::default(), form).await?;
            return render_refusal(&ListPage { error: Some(why), ..page });
        }
    };
    let work = async |tx: &mut Tx| -> Result<_> {
        let id = create(tx, viewer.id, &settings).await?;
        let is_first = settings.classes.is_empty() && !layout.site().has_tournaments;
        Ok((
            id,
            if is_first {
                Some(site_settings::note_use(tx, InUse::Tournaments).await?)
            } else {
                None
            },
        ))
    };
    let (id, site) = app.db.transaction(Scope::WholeSite, work).await?;
    if let Some(site) = site {
        app.site_settings.update(site);
    }
    Ok(Redirect::to(&id.path()).into_response())
}

/// Only someone who teaches both of two classes can open them to each other.
pub async fn create(tx: &mut Tx, host: PlayerId, settings: &Settings) -> Result<TournamentId> {
    for class in &settings.classes {
        Teacher::require(tx, host, *class).await?.class.require_active()?;
    }
    Action::CreateTournament.record_named(tx, host, None, &settings.name).await?;
    Ok(store::insert(tx, settings).await?)
}
