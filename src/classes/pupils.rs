//! One pupil's page, and what a teacher does to many: moving them and logging them out.

use std::collections::BTreeMap;

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::{
    page::{ClassPage, as_teacher},
    rules::{self, Key, Line},
};
use crate::{
    accounts::{admin_log::Action, pupils},
    clock::SiteTime,
    db::{Conn, Tx},
    people::{
        Teacher,
        classes::LARGEST,
        roster::{self, Pupil},
    },
    player::{ClassId, PlayerId},
    web::{App, Error, Form, Layout, Message, Path, Result, Viewer, notice, render},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PupilForm {
    number: String,
    name: String,
}

#[derive(Template)]
#[template(path = "classes/pupil.html")]
struct PupilPage {
    layout: Layout,
    teacher: Teacher,
    pupil: Pupil,
    form: PupilForm,
    error: Option<Message>,
}

impl PupilPage {
    async fn load(
        app: &App,
        layout: Layout,
        me: PlayerId,
        (id, player): (ClassId, PlayerId),
    ) -> Result<Self> {
        let mut conn = app.db.read().await?;
        let teacher = Teacher::require(&mut conn, me, id).await?;
        let pupil = find(&mut conn, &teacher, player, app.clock.site_now()).await?;
        let form = PupilForm {
            number: pupil.real.number(&teacher).into(),
            name: pupil.real.name(&teacher).into(),
        };
        Ok(Self { layout, teacher, pupil, form, error: None })
    }
}

/// Finds a pupil only in the teacher's class.
pub async fn find(
    conn: &mut Conn,
    teacher: &Teacher,
    player: PlayerId,
    now: SiteTime,
) -> Result<Pupil> {
    let pupils = roster::of(conn, teacher, now).await?;
    pupils.into_iter().find(|pupil| pupil.id == player).ok_or(Error::NotFound)
}

fn key_of(pupil: &Pupil, teacher: &Teacher) -> Key {
    Key::new(pupil.real.number(teacher), pupil.real.name(teacher))
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path(ids): Path<(ClassId, PlayerId)>,
) -> Result<Response> {
    render(&PupilPage::load(&app, layout, viewer.id, ids).await?)
}

pub async fn correct(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path((id, player)): Path<(ClassId, PlayerId)>,
    Form(form): Form<PupilForm>,
) -> Result<Response> {
    let correct = async |tx: &mut Tx, teacher| {
        let now = tx.site_now();
        let class = roster::of(tx, &teacher, now).await?;
        if !class.iter().any(|pupil| pupil.id == player) {
            return Err(Error::NotFound);
        }
        let why = Message::new("pupil-bad-name").with("most", rules::NAME_CHARACTERS);
        let Line { number, name, .. } = Line::new(1, &form.number, &form.name).or(Err(why))?;
        let key = Key::new(&number, &name);
        if class.iter().any(|other| other.id != player && key_of(other, &teacher) == key) {
            return Err(Message::new("pupil-twice").into());
        }
        Ok(roster::correct(tx, player, &number, &name).await?)
    };
    let Err(error) = as_teacher(&app, &viewer, id, correct).await else {
        return Ok(notice::redirect(&id.path(), "notice-saved"));
    };
    let page = PupilPage::load(&app, layout, viewer.id, (id, player)).await?;
    error.show_on_form(|why| PupilPage { form, error: Some(why), ..page })
}

pub async fn log_out_all(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<ClassId>,
) -> Result<Response> {
    as_teacher(&app, &viewer, id, async |tx, _| Ok(roster::log_out_all(tx, id).await?)).await?;
    Ok(notice::redirect(&id.path(), "notice-class-logged-out"))
}

/// The form has `to`, and a field such as `pupil-17` for each pupil who is ticked, or `all`.
pub async fn move_some(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path(id): Path<ClassId>,
    Form(form): Form<BTreeMap<String, String>>,
) -> Result<Response> {
    let move_ticked = async |tx: &mut Tx, from| {
        let to = form.get("to").and_then(|to| ClassId::parse(to)).filter(|to| *to != id);
        let to =
            Teacher::require(tx, viewer.id, to.ok_or(Message::new("class-move-pick"))?).await?;
        to.class.require_active()?;
        let now = tx.site_now();
        let (mut moving, there) =
            (roster::of(tx, &from, now).await?, roster::of(tx, &to, now).await?);
        moving.retain(|pupil| {
            form.contains_key("all") || form.contains_key(&format!("pupil-{}", pupil.id))
        });
        let there: Vec<_> = there.iter().map(|pupil| key_of(pupil, &to)).collect();
        if moving.is_empty() {
            return Err(Message::new("class-move-pick").into());
        } else if moving.len() + there.len() > LARGEST {
            return Err(Message::new("roster-too-many").with("most", LARGEST).into());
        } else if moving.iter().any(|pupil| there.contains(&key_of(pupil, &from))) {
            return Err(Message::new("pupil-twice").into());
        }
        for pupil in moving {
            pupils::move_to(tx, pupil.id, to.class.id).await?;
        }
        Ok(Action::MovePupils.record_named(tx, viewer.id, None, &to.class.name).await?)
    };
    let Err(error) = as_teacher(&app, &viewer, id, move_ticked).await else {
        return Ok(notice::redirect(&id.path(), "notice-pupils-moved"));
    };
    ClassPage::load(&app, layout, &viewer, id).await?.refuse(error, String::new())
}
