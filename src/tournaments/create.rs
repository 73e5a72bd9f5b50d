//! The list of tournaments, and making one.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    form::{SentFields, TournamentForm},
    model::Tournament,
    store,
};
use crate::{
    accounts::{Host, admin_log::Action, admission::Spectator},
    db::{Scope, Tx},
    matches::Kind,
    web::{App, Form, Layout, Message, Pages, Query, Result, render, render_refusal},
};

const PAGE_SIZE: i64 = 10;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ListQuery {
    page: String,
    /// With it, a host sees the voided tournaments in place of the past ones.
    voided: String,
}

#[derive(Template)]
#[template(path = "tournaments/list.html")]
struct ListPage {
    layout: Layout,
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
        let mut conn = app.db.read().await?;
        let open = store::open_to_members(&mut conn).await?;
        let has_voided = layout.may_host() && store::count_past(&mut conn, true).await? > 0;
        let shows_voided = has_voided && !query.voided.is_empty();
        let pages =
            Pages::new(&query.page, store::count_past(&mut conn, shows_voided).await?, PAGE_SIZE);
        let past = store::past(&mut conn, shows_voided, pages.offset(), pages.size).await?;
        Ok(Self { layout, open, past, pages, shows_voided, has_voided, form, error: None })
    }
}

pub async fn list(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Query(query): Query<ListQuery>,
) -> Result<Response> {
    let mut form = TournamentForm::new();
    (form.name, form.guests) = (layout.t("tournament-default-name").to_string(), "on".into());
    render(&ListPage::load(&app, layout, query, form).await?)
}

pub async fn submit(
    State(app): State<App>,
    Host(host): Host,
    layout: Layout,
    Form(sent): Form<SentFields>,
) -> Result<Response> {
    let form = TournamentForm::new().with(sent);
    let settings = match form.parse(&app.clock) {
        Ok(settings) => settings,
        Err(why) => {
            let page = ListPage::load(&app, layout, ListQuery::default(), form).await?;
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
