//! What a player may do: be an admin, host tournaments, and change their own name.

use axum::{extract::State, http::StatusCode, response::Response};

use super::players::{back_to, member};
use crate::{
    accounts::pupils,
    accounts::{Admin, admin_log::Action, admins, queries},
    db::{Scope, Tx},
    player::{AccountStatus, PlayerId},
    web::{App, Message, Path, Problem, Result, notice},
};

pub async fn grant_admin(
    State(app): State<App>,
    admin: Admin,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| {
        admin.require_still_admin(tx).await?;
        let member = member(tx, id).await?;
        if member.status == AccountStatus::Suspended {
            return Err(Message::new("admin-grant-suspended").into());
        }
        pupils::refuse(tx, id).await?;
        if member.is_guest {
            return Err(Message::new("admin-grant-guest").into());
        }
        if admins::set_admin(tx, id, true).await? {
            Action::Grant.record(tx, Some(admin.0), Some(id)).await?;
        }
        Ok(back_to(id, "notice-admin-granted"))
    };
    app.db.transaction(Scope::WholeSite, work).await
}

pub async fn revoke_admin(
    State(app): State<App>,
    admin: Admin,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| {
        admin.require_still_admin(tx).await?;
        let member = member(tx, id).await?;
        if admins::is_last(tx, &member).await? {
            let problem =
                Problem::refused(StatusCode::UNPROCESSABLE_ENTITY, Message::new("admin-last"));
            return Err(problem
                .with_recovery_link(Message::new("admin-pick-player"), "/admin/players")
                .into());
        }
        if admins::set_admin(tx, id, false).await? {
            Action::Revoke.record(tx, Some(admin.0), Some(id)).await?;
        }
        Ok(match id == admin.0 {
            true => notice::redirect("/", "notice-admin-stepped-down"),
            false => back_to(id, "notice-admin-revoked"),
        })
    };
    app.db.transaction(Scope::WholeSite, work).await
}

pub async fn grant_host(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    set_host(&app, admin, id, true).await?;
    Ok(back_to(id, "notice-host-granted"))
}

pub async fn revoke_host(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    set_host(&app, admin, id, false).await?;
    Ok(back_to(id, "notice-host-revoked"))
}

async fn set_host(app: &App, admin: PlayerId, id: PlayerId, is_host: bool) -> Result<()> {
    let work = async |tx: &mut Tx| {
        pupils::refuse(tx, id).await?;
        if member(tx, id).await?.is_guest {
            return Err(Message::new("admin-host-guest").into());
        }
        if admins::set_host(tx, id, is_host).await? {
            let action = if is_host { Action::GrantHost } else { Action::RevokeHost };
            action.record(tx, Some(admin), Some(id)).await?;
        }
        Ok(())
    };
    app.db.transaction(Scope::WholeSite, work).await
}

pub async fn lock_name(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    set_name_locked(&app, admin, id, true).await?;
    Ok(back_to(id, "notice-name-locked"))
}

pub async fn unlock_name(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    set_name_locked(&app, admin, id, false).await?;
    Ok(back_to(id, "notice-name-unlocked"))
}

async fn set_name_locked(app: &App, admin: PlayerId, id: PlayerId, locked: bool) -> Result<()> {
    let work = async |tx: &mut Tx| {
        member(tx, id).await?;
        if queries::set_name_locked(tx, id, locked).await? {
            let action = if locked { Action::LockName } else { Action::UnlockName };
            action.record(tx, Some(admin), Some(id)).await?;
        }
        Ok(())
    };
    app.db.transaction(Scope::WholeSite, work).await
}
