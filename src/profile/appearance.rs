//! How a player appears to others: their avatar, and whether the lobby shows that they are here.

use axum::{extract::State, response::Response};
use serde::Deserialize;

use crate::{
    accounts::{SETTINGS, queries},
    db::Tx,
    people::presence,
    player::Avatar,
    web::{App, Form, Message, Result, Viewer, notice},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct AppearanceForm {
    avatar: String,
    presence: String,
}

pub async fn choose_avatar(
    State(app): State<App>,
    viewer: Viewer,
    Form(form): Form<AppearanceForm>,
) -> Result<Response> {
    let avatar = Avatar::parse(&form.avatar).ok_or(Message::new("avatar-unknown"))?;
    let work = async |tx: &mut Tx| queries::set_avatar(tx, viewer.id, avatar).await;
    app.db.transaction([viewer.id], work).await?;
    Ok(notice::redirect(SETTINGS, "notice-avatar-chosen"))
}

pub async fn set_presence(
    State(app): State<App>,
    viewer: Viewer,
    Form(form): Form<AppearanceForm>,
) -> Result<Response> {
    let (hidden, done) = match form.presence.trim() {
        "hidden" => (true, "notice-presence-hidden"),
        "shown" => (false, "notice-presence-shown"),
        _ => return Err(Message::new("presence-unknown").into()),
    };
    let work = async |tx: &mut Tx| presence::set_hidden(tx, viewer.id, hidden).await;
    app.db.transaction([viewer.id], work).await?;
    Ok(notice::redirect(SETTINGS, done))
}
