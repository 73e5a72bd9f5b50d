//! `/admin/site`: the site's name, its games, who may sign up, and its privacy page.

use askama::Template;
use axum::{extract::State, response::Response};

use super::site_form::{Fields, SiteForm};
use crate::{
    accounts::Admin,
    db::{Scope, Tx},
    site_settings::Signup,
    web::{App, Form, Layout, Message, Result, notice, render, render_refusal},
};

#[derive(Template)]
#[template(path = "admin/site.html")]
struct SitePage {
    layout: Layout,
    site: Fields,
    error: Option<Message>,
}

pub async fn show(State(app): State<App>, _: Admin, layout: Layout) -> Result<Response> {
    let site = SiteForm::default().into_fields(&mut app.db.read().await?).await?;
    render(&SitePage { layout, site, error: None })
}

pub async fn save(
    State(app): State<App>,
    Admin(admin): Admin,
    layout: Layout,
    Form(form): Form<SiteForm>,
) -> Result<Response> {
    let choices = match form.validate() {
        Ok(choices) => choices,
        Err(why) => {
            let site = form.into_fields(&mut app.db.read().await?).await?;
            return render_refusal(&SitePage { layout, site, error: Some(why) });
        }
    };
    let work = async |tx: &mut Tx| choices.save(tx, admin).await;
    app.site_settings.update(app.db.transaction(Scope::WholeSite, work).await?);
    Ok(notice::redirect("/admin/site", "notice-saved"))
}
