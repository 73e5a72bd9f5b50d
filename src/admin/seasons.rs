//! `/admin/seasons`: naming the next season, confirming it, and starting it.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use crate::{
    accounts::{Admin, admin_log::Action},
    boards::Board,
    db::{self, Scope, Tx},
    player::visible_title,
    rankings::seasons::{self, Season},
    site_settings,
    web::{
        App, Confirmation, Form, Layout, Message, Query, Result, SiteSettings, notice, render,
        render_refusal, sent, whole_number,
    },
};

const NAME_CHARACTERS: usize = 40;

#[derive(Template)]
#[template(path = "admin/seasons.html")]
struct SeasonsPage {
    layout: Layout,
    running: Option<Season>,
    typed: String,
    error: Option<Message>,
}

#[derive(Template)]
#[template(path = "admin/season_question.html")]
struct QuestionPage {
    layout: Layout,
    running: Option<Season>,
    name: String,
    error: Option<Message>,
}

#[derive(Deserialize)]
pub struct Proposal {
    #[serde(default, deserialize_with = "sent")]
    name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SeasonForm {
    name: String,
    /// The id of the season that the admin agreed to end, or 0 for none. A program may leave it out.
    ends: String,
    #[serde(flatten)]
    confirmation: Confirmation,
}

enum Outcome {
    Started(SiteSettings),
    /// The same request has come before.
    AlreadyRunning,
    Refused(Message),
}

/// Shows the form, or asks whether to start the season that it names.
pub async fn show(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Query(proposal): Query<Proposal>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let running = seasons::running(&mut conn).await?;
    let Some(typed) = proposal.name else {
        return render(&SeasonsPage { layout, running, typed: String::new(), error: None });
    };
    let why = match parse_name(&typed) {
        Ok(name) => match seasons::named(&mut conn, &name).await? {
            None => return render(&QuestionPage { layout, running, name, error: None }),
            Some(_) => Message::new("season-name-taken"),
        },
        Err(why) => why,
    };
    render_refusal(&SeasonsPage { layout, running, typed, error: Some(why) })
}

pub async fn start(
    State(app): State<App>,
    Admin(admin): Admin,
    layout: Layout,
    Form(form): Form<SeasonForm>,
) -> Result<Response> {
    let name = match parse_name(&form.name) {
        Ok(name) => name,
        Err(why) => return refuse(&app, layout, form.name, why).await,
    };
    if let Err(why) = form.confirmation.require(&name) {
        let running = seasons::running(&mut app.db.read().await?).await?;
        return render_refusal(&QuestionPage { layout, running, name, error: Some(why) });
    }
    let work = async |tx: &mut Tx| -> db::Result<Outcome> {
        match seasons::named(tx, &name).await? {
            Some(Season { ended_at: None, .. }) => return Ok(Outcome::AlreadyRunning),
            Some(_) => return Ok(Outcome::Refused(Message::new("season-name-taken"))),
            None => {}
        }
        let running = seasons::running(tx).await?.map_or(0, |season| season.id.0);
        if whole_number(&form.ends).is_some_and(|agreed| agreed != running) {
            return Ok(Outcome::Refused(Message::new("season-changed")));
        }
        seasons::start(tx, &name).await?;
        Action::StartSeason.record_named(tx, admin, None, &name).await?;
        site_settings::note_use(tx, site_settings::InUse::Seasons).await.map(Outcome::Started)
    };
    match app.db.transaction(Scope::WholeSite, work).await? {
        Outcome::Started(settings) => {
            app.site_settings.update(settings);
            Ok(notice::redirect("/admin/seasons", "notice-season-started"))
        }
        Outcome::AlreadyRunning => {
            Ok(notice::redirect("/admin/seasons", "notice-season-already-running"))
        }
        Outcome::Refused(why) => refuse(&app, layout, form.name, why).await,
    }
}

fn parse_name(typed: &str) -> Result<String, Message> {
    visible_title(typed, NAME_CHARACTERS)
        .ok_or_else(|| Message::new("season-bad-name").with("most", NAME_CHARACTERS))
}

async fn refuse(app: &App, layout: Layout, typed: String, why: Message) -> Result<Response> {
    let running = seasons::running(&mut app.db.read().await?).await?;
    render_refusal(&SeasonsPage { layout, running, typed, error: Some(why) })
}
