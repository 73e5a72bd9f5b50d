//! The log of what admins have done. A line is written in its action's transaction.

use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all},
    player::{Participant, PlayerId},
    web::Message,
};

#[derive(Clone, Copy, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Action {
    Grant,
    Revoke,
    Suspend,
    /// The suspension was lifted.
    #[sqlx(rename = "RESTORE")]
    Reinstate,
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
        let now = tx.now();
        execute!(
            tx,
            "INSERT INTO admin_actions (admin_id, action, player_id, created_at) VALUES ($1, $2, $3, $4)",
            admin,
            self,
            player,
            now,
        )
        .map(drop)
    }

    pub fn label(self) -> Message {
        match self {
            Self::Grant => Message::new("action-grant"),
            Self::Revoke => Message::new("action-revoke"),
            Self::Suspend => Message::new("action-suspend"),
            Self::Reinstate => Message::new("action-restore"),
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
pub struct Line {
    pub id: i64,
    pub action: Action,
    pub created_at: Time,
    admin_id: Option<PlayerId>,
    admin_name: Option<String>,
    player_id: Option<PlayerId>,
    player_name: Option<String>,
}

impl Line {
    pub fn admin(&self) -> Option<Participant> {
        self.admin_id.map(|id| Participant::new(id, self.admin_name.clone()))
    }

    pub fn player(&self) -> Option<Participant> {
        self.player_id.map(|id| Participant::new(id, self.player_name.clone()))
    }
}

/// The newest lines whose ids are below `before`.
pub async fn lines(conn: &mut Conn, before: i64, limit: i64) -> db::Result<Vec<Line>> {
    fetch_all!(
        conn,
        "SELECT l.id, l.action, l.created_at, l.admin_id, a.name AS admin_name,
                l.player_id, p.name AS player_name
         FROM admin_actions l LEFT JOIN players a ON a.id = l.admin_id
         LEFT JOIN players p ON p.id = l.player_id
         WHERE l.id < $1 ORDER BY l.id DESC LIMIT $2",
        before,
        limit,
    )
}
