//! A class as its teachers see it, and what all of their actions share.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use crate::{
    db::{Scope, Tx},
    people::{
        Memberships, Teacher,
        classes::{self, Class, ClassMember},
        roster::{self, Pupil},
    },
    player::ClassId,
    tournaments::{self, Tournament},
    web::{App, Error, Layout, Message, Path, QrCode, Result, Viewer, render},
};

#[derive(Template)]
#[template(path = "classes/class.html")]
pub struct ClassPage {
    layout: Layout,
    teacher: Teacher,
    pupils: Vec<Pupil>,
    members: Vec<ClassMember>,
    tournaments: Vec<Tournament>,
    /// Where pupils could be moved to.
    other_classes: Vec<Class>,
    link: Option<(String, QrCode)>,
    /// The name of a teacher that was refused.
    username: String,
    error: Option<Message>,
}

impl ClassPage {
    pub async fn load(app: &App, layout: Layout, viewer: &Viewer, id: ClassId) -> Result<Self> {
        let mut conn = app.db.read().await?;
        let teacher = Teacher::require(&mut conn, viewer.id, id).await?;
        let mine = Memberships::of(&mut conn, Some(viewer)).await?;
        let link = teacher
            .class
            .join_token
            .as_ref()
            .map(|token| layout.absolute(&format!("/class-links/{token}")));
        let mut tournaments = tournaments::open_of_class(&mut conn, id).await?;
        tournaments.retain(|tournament| !tournament.is_rehearsal());
        Ok(Self {
            pupils: roster::of(&mut conn, &teacher, app.clock.site_now()).await?,
            members: classes::members(&mut conn, id).await?,
            other_classes: mine.taught_besides(&mut conn, id).await?,
            link: link.map(|address| QrCode::new(&address).map(|qr| (address, qr))).transpose()?,
            tournaments,
            layout,
            teacher,
            username: String::new(),
            error: None,
        })
    }

    pub fn refuse(self, error: Error, username: String) -> Result<Response> {
        error.show_on_form(|why| Self { error: Some(why), username, ..self })
    }

    fn without_slip(&self) -> usize {
        self.pupils.iter().filter(|pupil| !pupil.has_slip).count()
    }
}

/// Those who are in the class without teaching it are led to its board.
pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path(id): Path<ClassId>,
) -> Result<Response> {
    let mine = Memberships::of(&mut app.db.read().await?, Some(&viewer)).await?;
    if mine.includes(&[id]) && !mine.may_teach(id) && !viewer.is_pupil() {
        return Ok(Redirect::to(&format!("{}/rankings", id.path())).into_response());
    }
    render(&ClassPage::load(&app, layout, &viewer, id).await?)
}

/// Runs a teacher's action, in a transaction that first checks that they teach the class.
pub async fn as_teacher<T>(
    app: &App,
    viewer: &Viewer,
    id: ClassId,
    action: impl AsyncFnOnce(&mut Tx, Teacher) -> Result<T>,
) -> Result<T> {
    // Anyone else is refused without locking the site.
    if !viewer.is_admin && !viewer.has_classes {
        return Err(Error::NotFound);
    }
    let work = async |tx: &mut Tx| {
        let teacher = Teacher::require(tx, viewer.id, id).await?;
        action(tx, teacher).await
    };
    app.db.transaction(Scope::WholeSite, work).await
}
