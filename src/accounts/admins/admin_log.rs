//! The log of what admins have done, and of every change of a name. A line is written in its
//! action's transaction.

use serde::Serialize;

use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all},
    player::{Avatar, Participant, PlayerId},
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
    RevokeResetLink,
    Invite,
    RevokeInvitation,
    SignupOpen,
    SignupInvitation,
    SignupClosed,
    SetUp,
    ChangeSite,
    BlackjackOn,
    BlackjackOff,
    LockName,
    UnlockName,
    CreateTournament,
    StartTournament,
    ContinueTournament,
    ExtendTournament,
    EndTournament,
    CancelTournament,
    CloseTournament,
    OpenTournament,
    RemoveFromTournament,
    StartSeason,
    GrantHost,
    RevokeHost,
    ChangeWords,
    EditTournament,
    HoldTournament,
    ReadmitToTournament,
    HideName,
    ShowName,
    SeatLink,
    VoidTournament,
    UnvoidTournament,
    NameTeam,
    MoveToTeam,
    ReactionsOn,
    ReactionsOff,
    DownloadSite,
    UploadSite,
    CreateClass,
    AddTeacher,
    RemoveFromClass,
    AddPupils,
    PrintSlips,
    MovePupils,
    ReleasePupil,
    ErasePupil,
    ArchiveClass,
    ReopenClass,
    EraseClass,
}

impl Action {
    /// With no `admin`, it was the operator at the command line.
    pub async fn record(
        self,
        tx: &mut Tx,
        admin: Option<PlayerId>,
        player: Option<PlayerId>,
    ) -> db::Result<()> {
        self.insert(tx, admin, player, None).await
    }

    /// Like [`Self::record`], for an action on the tournament, season or class with this name.
    pub async fn record_named(
        self,
        tx: &mut Tx,
        admin: PlayerId,
        player: Option<PlayerId>,
        name: &str,
    ) -> db::Result<()> {
        self.insert(tx, Some(admin), player, Some(name)).await
    }

    async fn insert(
        self,
        tx: &mut Tx,
        admin: Option<PlayerId>,
        player: Option<PlayerId>,
        name: Option<&str>,
    ) -> db::Result<()> {
        let now = tx.now();
        execute!(
            tx,
            "INSERT INTO admin_actions (admin_id, action, player_id, created_at, old_name, tournament_name)
             VALUES ($1, $2, $3, $4, (SELECT name FROM players WHERE id = $3), $5)",
            admin,
            self,
            player,
            now,
            name,
        )
        .map(drop)
    }

    pub fn label(self) -> Message {
        match self {
            Self::DownloadSite => Message::new("action-download-site"),
            Self::UploadSite => Message::new("action-upload-site"),
            Self::CreateClass => Message::new("action-create-class"),
            Self::AddTeacher => Message::new("action-add-teacher"),
            Self::RemoveFromClass => Message::new("action-remove-from-class"),
            Self::AddPupils => Message::new("action-add-pupils"),
            Self::PrintSlips => Message::new("action-print-slips"),
            Self::MovePupils => Message::new("action-move-pupils"),
            Self::ReleasePupil => Message::new("action-release-pupil"),
            Self::ErasePupil => Message::new("action-erase-pupil"),
            Self::ArchiveClass => Message::new("action-archive-class"),
            Self::ReopenClass => Message::new("action-reopen-class"),
            Self::EraseClass => Message::new("action-erase-class"),
            Self::Grant => Message::new("action-grant"),
            Self::Revoke => Message::new("action-revoke"),
            Self::Suspend => Message::new("action-suspend"),
            Self::Reinstate => Message::new("action-restore"),
            Self::Rename => Message::new("action-rename"),
            Self::ResetLink => Message::new("action-reset-link"),
            Self::RevokeResetLink => Message::new("action-revoke-reset-link"),
            Self::Invite => Message::new("action-invite"),
            Self::RevokeInvitation => Message::new("action-revoke-invitation"),
            Self::SignupOpen => Message::new("action-signup-open"),
            Self::SignupInvitation => Message::new("action-signup-invitation"),
            Self::SignupClosed => Message::new("action-signup-closed"),
            Self::SetUp => Message::new("action-set-up"),
            Self::ChangeSite => Message::new("action-change-site"),
            Self::BlackjackOn => Message::new("action-blackjack-on"),
            Self::BlackjackOff => Message::new("action-blackjack-off"),
            Self::LockName => Message::new("action-lock-name"),
            Self::CreateTournament => Message::new("action-create-tournament"),
            Self::StartTournament => Message::new("action-start-tournament"),
            Self::ContinueTournament => Message::new("action-continue-tournament"),
            Self::ExtendTournament => Message::new("action-extend-tournament"),
            Self::EndTournament => Message::new("action-end-tournament"),
            Self::CancelTournament => Message::new("action-cancel-tournament"),
            Self::CloseTournament => Message::new("action-close-tournament"),
            Self::OpenTournament => Message::new("action-open-tournament"),
            Self::RemoveFromTournament => Message::new("action-remove-from-tournament"),
            Self::StartSeason => Message::new("action-start-season"),
            Self::GrantHost => Message::new("action-grant-host"),
            Self::RevokeHost => Message::new("action-revoke-host"),
            Self::ChangeWords => Message::new("action-change-words"),
            Self::EditTournament => Message::new("action-edit-tournament"),
            Self::NameTeam => Message::new("action-name-team"),
            Self::MoveToTeam => Message::new("action-move-to-team"),
            Self::ReactionsOn => Message::new("action-reactions-on"),
            Self::ReactionsOff => Message::new("action-reactions-off"),
            Self::HoldTournament => Message::new("action-hold-tournament"),
            Self::ReadmitToTournament => Message::new("action-readmit"),
            Self::HideName => Message::new("action-hide-name"),
            Self::ShowName => Message::new("action-show-name"),
            Self::SeatLink => Message::new("action-seat-link"),
            Self::VoidTournament => Message::new("action-void-tournament"),
            Self::UnvoidTournament => Message::new("action-unvoid-tournament"),
            Self::UnlockName => Message::new("action-unlock-name"),
        }
    }
}

/// Logs that the player no longer has `old_name`, if that is so. `by` is an admin or the player.
pub async fn record_rename(
    tx: &mut Tx,
    by: PlayerId,
    player: PlayerId,
    old_name: &str,
) -> db::Result<()> {
    let now = tx.now();
    execute!(
        tx,
        "INSERT INTO admin_actions (admin_id, action, player_id, created_at, old_name, new_name)
         SELECT $1, $2, id, $4, $5, name FROM players WHERE id = $3 AND name <> $5",
        by,
        Action::Rename,
        player,
        now,
        old_name,
    )
    .map(drop)
}

#[derive(sqlx::FromRow)]
pub struct Line {
    pub id: i64,
    pub action: Action,
    pub created_at: Time,
    admin_id: Option<PlayerId>,
    admin_name: Option<String>,
    admin_avatar: Option<Avatar>,
    player_id: Option<PlayerId>,
    player_name: Option<String>,
    player_avatar: Option<Avatar>,
    /// The player's name before the action.
    pub old_name: Option<String>,
    /// The name that a rename gave.
    pub new_name: Option<String>,
    /// The name of the tournament, season or class that the action was about.
    pub tournament_name: Option<String>,
}

impl Line {
    /// The name that the player had then, if they have another now.
    pub fn former_name(&self) -> Option<&str> {
        self.old_name.as_deref().filter(|_| self.old_name != self.player_name)
    }

    pub fn is_own_rename(&self) -> bool {
        matches!(self.action, Action::Rename) && self.admin_id == self.player_id
    }

    pub fn admin(&self) -> Option<Participant> {
        self.admin_id.map(|id| Participant::new(id, self.admin_name.clone(), self.admin_avatar))
    }

    pub fn player(&self) -> Option<Participant> {
        self.player_id.map(|id| Participant::new(id, self.player_name.clone(), self.player_avatar))
    }
}

/// The newest lines whose ids are below `before`.
pub async fn lines(conn: &mut Conn, before: i64, limit: i64) -> db::Result<Vec<Line>> {
    fetch_all!(
        conn,
        "SELECT l.id, l.action, l.created_at, l.admin_id, a.name AS admin_name, a.avatar AS admin_avatar,
                l.player_id, p.name AS player_name, p.avatar AS player_avatar,
                l.old_name, l.new_name, l.tournament_name
         FROM admin_actions l LEFT JOIN players a ON a.id = l.admin_id
         LEFT JOIN players p ON p.id = l.player_id
         WHERE l.id < $1 ORDER BY l.id DESC LIMIT $2",
        before,
        limit,
    )
}

/// A line as the export of the player whom it is about shows it.
#[derive(Serialize, sqlx::FromRow)]
pub struct ExportedLine {
    action: String,
    created_at: Time,
    old_name: Option<String>,
    new_name: Option<String>,
}

pub async fn about(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<ExportedLine>> {
    let sql = "SELECT action, created_at, old_name, new_name FROM admin_actions
               WHERE player_id = $1 ORDER BY id";
    fetch_all!(conn, sql, player)
}

pub async fn erase_names_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    let sql = "UPDATE admin_actions SET old_name = NULL, new_name = NULL WHERE player_id = $1";
    execute!(tx, sql, player).map(drop)
}

pub async fn last_time(conn: &mut Conn, action: Action) -> db::Result<Option<Time>> {
    let sql = "SELECT created_at FROM admin_actions WHERE action = $1 ORDER BY id DESC LIMIT 1";
    Ok(db::fetch_optional!(conn, sql, action)?.map(|(time,)| time))
}
