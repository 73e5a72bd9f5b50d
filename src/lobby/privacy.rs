//! `/privacy`: what this site stores, as its settings make it, and whom to ask.

use askama::Template;
use axum::{extract::State, response::Response};

use crate::{
    accounts::logins,
    clock::DAY,
    web::{App, Layout, Result, render},
};

#[derive(Template)]
#[template(path = "lobby/privacy.html")]
struct PrivacyPage {
    layout: Layout,
    login_days: i64,
    daily_backups: usize,
}

pub async fn show(State(app): State<App>, layout: Layout) -> Result<Response> {
    let daily_backups = app.config.backups_kept;
    render(&PrivacyPage { layout, login_days: logins::LIFETIME / DAY, daily_backups })
}
