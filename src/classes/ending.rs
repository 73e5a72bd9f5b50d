//! The end of a class, or of a pupil's time in it: archiving, erasing and releasing.

use askama::Template;
use axum::{extract::State, response::Response};

use super::{page::as_teacher, pupils};
use crate::{
    accounts::{admin_log::Action, resets},
    db::{self, Tx},
    feature::AccountChange,
    lifecycle, matches,
    people::{
        Teacher,
        classes::{self, ClassStatus},
        roster,
    },
    player::{ClassId, PlayerId},
    tournaments,
    web::{
        App, Confirmation, Form, Layout, Path, QrCode, Result, Viewer, form_id::FormSecret, notice,
        render,
    },
};

/// How many pupils one transaction erases, so that players' moves get a turn between.
const BATCH: usize = 10;

#[derive(Template)]
#[template(path = "classes/released.html")]
struct ReleasedPage {
    layout: Layout,
    class: ClassId,
    address: String,
    qr: QrCode,
}

pub async fn archive(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<ClassId>,
) -> Result<Response> {
    as_teacher(&app, &viewer, id, async |tx, teacher| Ok(close(tx, teacher).await?)).await?;
    Ok(notice::redirect(&id.path(), "notice-class-archived"))
}

async fn close(tx: &mut Tx, Teacher { id, mut class, .. }: Teacher) -> db::Result<()> {
    if std::mem::replace(&mut class.status, ClassStatus::Archived) == ClassStatus::Active {
        classes::save(tx, &class).await?;
        roster::log_out_all(tx, class.id).await?;
        tournaments::cancel_all_of(tx, class.id).await?;
        Action::ArchiveClass.record_named(tx, id, None, &class.name).await?;
    }
    Ok(())
}

pub async fn reopen(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<ClassId>,
) -> Result<Response> {
    let reopen = async |tx: &mut Tx, Teacher { mut class, .. }| {
        if std::mem::replace(&mut class.status, ClassStatus::Active) == ClassStatus::Archived {
            classes::save(tx, &class).await?;
            Action::ReopenClass.record_named(tx, viewer.id, None, &class.name).await?;
        }
        Ok(notice::redirect(&id.path(), "notice-saved"))
    };
    as_teacher(&app, &viewer, id, reopen).await
}

/// If it is interrupted, the class is left archived, and can be erased again.
pub async fn erase_class(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<ClassId>,
    Form(confirmation): Form<Confirmation>,
) -> Result<Response> {
    let erase_some = async |tx: &mut Tx, teacher: Teacher| {
        let name = teacher.class.name.clone();
        confirmation.require(&name)?;
        close(tx, teacher).await?;
        let pupils = roster::ids(tx, id).await?;
        for pupil in pupils.iter().take(BATCH) {
            erase(tx, *pupil).await?;
        }
        if pupils.is_empty() {
            classes::erase(tx, id).await?;
            Action::EraseClass.record_named(tx, viewer.id, None, &name).await?;
        }
        Ok(pupils.is_empty())
    };
    while !as_teacher(&app, &viewer, id, erase_some).await? {}
    Ok(notice::redirect("/classes", "notice-class-erased"))
}

pub async fn erase_pupil(
    State(app): State<App>,
    viewer: Viewer,
    Path((id, player)): Path<(ClassId, PlayerId)>,
    Form(confirmation): Form<Confirmation>,
) -> Result<Response> {
    let erase = async |tx: &mut Tx, teacher| {
        let now = tx.site_now();
        confirmation.require(&pupils::find(tx, &teacher, player, now).await?.nickname)?;
        let is_done = erase(tx, player).await?;
        if is_done {
            Action::ErasePupil
                .record_named(tx, viewer.id, Some(player), &teacher.class.name)
                .await?;
        }
        Ok(is_done)
    };
    while !as_teacher(&app, &viewer, id, erase).await? {}
    Ok(notice::redirect(&id.path(), "notice-pupil-erased"))
}

/// Gives `false` if it has only shortened a backlog of matches, and must be called again.
async fn erase(tx: &mut Tx, pupil: PlayerId) -> db::Result<bool> {
    if matches::shorten_backlog(tx, pupil, AccountChange::Deleted).await? {
        return Ok(false);
    }
    lifecycle::change_account(tx, pupil, AccountChange::Deleted).await.map(|()| true)
}

/// Answers with the link by which the new member sets a password. It can be shown only now.
pub async fn release(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    FormSecret(secret): FormSecret,
    Path((id, player)): Path<(ClassId, PlayerId)>,
) -> Result<Response> {
    let release = async |tx: &mut Tx, teacher| {
        if let Some(token) = resets::issued_from(tx, player, &secret).await? {
            return Ok(token);
        }
        let now = tx.site_now();
        pupils::find(tx, &teacher, player, now).await?;
        roster::release(tx, player).await?;
        Action::ReleasePupil.record_named(tx, viewer.id, Some(player), &teacher.class.name).await?;
        Ok(resets::issue(tx, None, player, &secret).await?)
    };
    let token = as_teacher(&app, &viewer, id, release).await?;
    let address = layout.absolute(&format!("/accounts/reset/{token}"));
    render(&ReleasedPage { qr: QrCode::new(&address)?, layout, class: id, address })
}
