//! The log of admin actions. An entry is written in its action's transaction.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::guard::Admin;
use crate::{
    clock::Time,
    db::{self, Tx, execute, fetch_all},
    player::{Participant, PlayerId},
    web::{App, Layout, Message, Query, Result, render, whole_number},
};

const PAGE_SIZE: i64 = 30;

#[derive(Clone, Copy, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Action {
    Grant,
    Revoke,
    Suspend,
    Restore,
    Rename,
    ResetLink,
    Invite,
    RevokeInvitation,
    SignupOpen,
    SignupInvitation,
    SignupClosed,
}

impl Action {
    /// With no `admin`, it was the operator at the command line.
    pub async fn record(
        self,
        tx: &mut Tx,
        admin: Option<PlayerId>,
        player: Option<PlayerId>,
    ) -> db::Result<()> {
        execute!(
            tx,
            "INSERT INTO admin_actions (admin_id, action, player_id, created_at) VALUES ($1, $2, $3, $4)",
            admin,
            self,
            player,
            Time::now(),
        )
        .map(drop)
    }

    fn label(self) -> Message {
        match self {
            Self::Grant => Message::new("action-grant"),
            Self::Revoke => Message::new("action-revoke"),
            Self::Suspend => Message::new("action-suspend"),
            Self::Restore => Message::new("action-restore"),
            Self::Rename => Message::new("action-rename"),
            Self::ResetLink => Message::new("action-reset-link"),
            Self::Invite => Message::new("action-invite"),
            Self::RevokeInvitation => Message::new("action-revoke-invitation"),
            Self::SignupOpen => Message::new("action-signup-open"),
            Self::SignupInvitation => Message::new("action-signup-invitation"),
            Self::SignupClosed => Message::new("action-signup-closed"),
        }
    }
}

#[derive(sqlx::FromRow)]
struct Line {
    id: i64,
    action: Action,
    created_at: Time,
    admin_id: Option<PlayerId>,
    admin_name: Option<String>,
    player_id: Option<PlayerId>,
    player_name: Option<String>,
}

impl Line {
    fn admin(&self) -> Option<Participant> {
        self.admin_id.map(|id| Participant::new(id, self.admin_name.clone()))
    }

    fn player(&self) -> Option<Participant> {
        self.player_id.map(|id| Participant::new(id, self.player_name.clone()))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct LogQuery {
    before: String,
}

#[derive(Template)]
#[template(path = "admin/log.html")]
struct LogPage {
    layout: Layout,
    lines: Vec<Line>,
}

pub(super) async fn show(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Query(query): Query<LogQuery>,
) -> Result<Response> {
    let lines = fetch_all!(
        &mut app.db.read().await?,
        "SELECT l.id, l.action, l.created_at, l.admin_id, a.name AS admin_name,
                l.player_id, p.name AS player_name
         FROM admin_actions l LEFT JOIN players a ON a.id = l.admin_id
         LEFT JOIN players p ON p.id = l.player_id
         WHERE l.id < $1 ORDER BY l.id DESC LIMIT $2",
        whole_number(&query.before).unwrap_or(i64::MAX),
        PAGE_SIZE,
    )?;
    render(&LogPage { layout, lines })
}
