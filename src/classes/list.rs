//! The classes that someone is in, and making one.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use crate::{
    accounts::{Admin, admin_log::Action},
    db::{Scope, Tx},
    people::{
        Memberships,
        classes::{self, Class},
    },
    player,
    site_settings::{self, InUse},
    web::{App, Error, Form, Layout, Message, Result, Viewer, render},
};

const NAME_CHARACTERS: usize = 40;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ClassForm {
    name: String,
}

#[derive(Template)]
#[template(path = "classes/list.html")]
struct ListPage {
    layout: Layout,
    classes: Vec<Class>,
    name: String,
    error: Option<Message>,
}

impl ListPage {
    async fn load(app: &App, layout: Layout, name: String) -> Result<Self> {
        let mut conn = app.db.read().await?;
        let mine = Memberships::of(&mut conn, layout.viewer.as_ref()).await?;
        let mut classes = classes::all(&mut conn).await?;
        classes.retain(|class| mine.may_see(&[class.id]));
        Ok(Self { layout, classes, name, error: None })
    }
}

pub async fn show(State(app): State<App>, _: Viewer, layout: Layout) -> Result<Response> {
    render(&ListPage::load(&app, layout, String::new()).await?)
}

pub async fn create(
    State(app): State<App>,
    Admin(admin): Admin,
    layout: Layout,
    Form(form): Form<ClassForm>,
) -> Result<Response> {
    let Some(name) = player::visible_title(&form.name, NAME_CHARACTERS) else {
        let page = ListPage::load(&app, layout, form.name).await?;
        let why = Message::new("class-bad-name").with("most", NAME_CHARACTERS);
        return Error::from(why).show_on_form(|why| ListPage { error: Some(why), ..page });
    };
    let work = async |tx: &mut Tx| -> Result<_> {
        Action::CreateClass.record_named(tx, admin, None, &name).await?;
        Ok((classes::create(tx, &name).await?, site_settings::note_use(tx, InUse::Classes).await?))
    };
    let (id, settings) = app.db.transaction(Scope::WholeSite, work).await?;
    app.site_settings.update(settings);
    Ok(Redirect::to(&id.path()).into_response())
}
