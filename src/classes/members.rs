//! A class's teachers, and the members who join it by its link.

use askama::Template;
use axum::{extract::State, http::StatusCode, response::Response};
use serde::Deserialize;

use super::page::{ClassPage, as_teacher};
use crate::{
    accounts::{Admin, admin_log::Action, pupils, queries},
    db::{Conn, Scope, Tx},
    people::{
        Teacher,
        classes::{self, Class, LARGEST},
    },
    player::{ClassId, Name, PlayerId},
    token::Token,
    web::{App, Error, Form, Layout, Message, Path, Problem, Result, Viewer, notice, render},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MembersForm {
    username: String,
    /// `on` makes a link, and anything else ends it.
    link: String,
}

#[derive(Template)]
#[template(path = "classes/link.html")]
struct LinkPage {
    layout: Layout,
    class: Class,
}

pub async fn add_teacher(
    State(app): State<App>,
    (_, viewer): (Admin, Viewer),
    layout: Layout,
    Path(id): Path<ClassId>,
    Form(form): Form<MembersForm>,
) -> Result<Response> {
    let add = async |tx: &mut Tx, admin: Teacher| {
        let unknown = || Message::new("class-teacher-unknown");
        let name = Name::parse(&form.username).or(Err(unknown()))?;
        let teacher = queries::by_name(tx, &name).await?.ok_or_else(unknown)?.id;
        if pupils::class_of(tx, teacher).await?.is_some() {
            return Err(unknown().into());
        }
        classes::add_member(tx, id, teacher, true).await?;
        Ok(Action::AddTeacher.record_named(tx, admin.id, Some(teacher), &admin.class.name).await?)
    };
    let Err(error) = as_teacher(&app, &viewer, id, add).await else {
        return Ok(notice::redirect(&id.path(), "notice-teacher-added"));
    };
    ClassPage::load(&app, layout, &viewer, id).await?.refuse(error, form.username)
}

/// A member may leave, a teacher may remove a member, and only an admin may remove a teacher.
pub async fn remove(
    State(app): State<App>,
    viewer: Viewer,
    Path((id, player)): Path<(ClassId, PlayerId)>,
) -> Result<Response> {
    if player == viewer.id {
        app.db
            .transaction([player], async |tx| classes::remove_member(tx, id, player).await)
            .await?;
        return Ok(notice::redirect("/classes", "notice-class-left"));
    }
    let remove = async |tx: &mut Tx, teacher: Teacher| {
        let members = classes::members(tx, id).await?;
        if !viewer.is_admin && members.iter().any(|member| member.id == player && member.is_teacher)
        {
            return Err(Error::Forbidden(Message::new("admin-only")));
        }
        if classes::remove_member(tx, id, player).await? {
            Action::RemoveFromClass
                .record_named(tx, teacher.id, Some(player), &teacher.class.name)
                .await?;
        }
        Ok(notice::redirect(&id.path(), "notice-saved"))
    };
    as_teacher(&app, &viewer, id, remove).await
}

pub async fn set_link(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<ClassId>,
    Form(form): Form<MembersForm>,
) -> Result<Response> {
    let set = async |tx: &mut Tx, Teacher { mut class, .. }| {
        class.join_token =
            (form.link == "on").then(|| class.join_token.take().unwrap_or_else(Token::random));
        Ok(classes::save(tx, &class).await?)
    };
    as_teacher(&app, &viewer, id, set).await?;
    Ok(notice::redirect(&format!("{}#members", id.path()), "notice-saved"))
}

pub async fn show_link(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path(token): Path<String>,
) -> Result<Response> {
    let class = follow(&mut app.db.read().await?, &token, &viewer).await?;
    render(&LinkPage { layout, class })
}

pub async fn join(
    State(app): State<App>,
    viewer: Viewer,
    Path(token): Path<String>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| -> Result<_> {
        let id = follow(tx, &token, &viewer).await?.id;
        queries::active_member(tx, viewer.id).await?.ok_or(Error::NotFound)?;
        if classes::members(tx, id).await?.len() >= LARGEST {
            return Err(Message::new("class-full").with("most", LARGEST).into());
        }
        classes::add_member(tx, id, viewer.id, false).await?;
        Ok(notice::redirect(&format!("{}/rankings", id.path()), "notice-class-joined"))
    };
    app.db.transaction(Scope::WholeSite, work).await
}

async fn follow(conn: &mut Conn, token: &str, viewer: &Viewer) -> Result<Class> {
    let dead = || Problem::refused(StatusCode::NOT_FOUND, Message::new("class-link-dead"));
    let token = Token::parse(token).filter(|_| !viewer.is_pupil()).ok_or_else(dead)?;
    Ok(classes::by_link(conn, &token).await?.ok_or_else(dead)?)
}
