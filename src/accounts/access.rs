//! Changing who can get into an account.

use super::{guests, invitations, logins, resets};
use crate::{
    db::{self, Tx, execute},
    player::PlayerId,
};

/// Also ends every login that the old password opened, and makes a guest a member.
pub async fn set_password(tx: &mut Tx, player: PlayerId, hash: &str) -> db::Result<()> {
    let sql = "UPDATE players SET password_hash = $2, password_changes = password_changes + 1
               WHERE id = $1 AND status <> 'DELETED'";
    execute!(tx, sql, player, hash)?;
    guests::make_member(tx, player).await?;
    revoke_access(tx, player).await
}

/// Ends the player's logins and their reset link.
pub(super) async fn revoke_access(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    resets::remove_of(tx, player).await?;
    logins::store::remove_all_of(tx, player).await
}

pub(super) async fn end_links_made_by(tx: &mut Tx, admin: PlayerId) -> db::Result<()> {
    resets::remove_made_by(tx, admin).await?;
    invitations::revoke_made_by(tx, admin).await
}
