//! The site's admins as a group: whether it has any, and that it keeps one.

use super::queries::Member;
use crate::{
    db::{self, Conn, Tx, fetch_one},
    web::{Message, Result},
};

/// A suspended admin counts, since the operator can reinstate them.
pub async fn any(conn: &mut Conn) -> db::Result<bool> {
    fetch_one!(conn, "SELECT EXISTS (SELECT 1 FROM players WHERE is_admin)").map(|(any,)| any)
}

/// Refuses to let this member go if that would leave no admin who can log in.
pub async fn require_not_last(tx: &mut Tx, member: &Member) -> Result<()> {
    tx.require_whole_site()?;
    if !member.is_admin {
        return Ok(());
    }
    let sql =
        "SELECT EXISTS (SELECT 1 FROM players WHERE is_admin AND status = 'ACTIVE' AND id <> $1)";
    let (has_another,): (bool,) = fetch_one!(tx, sql, member.id)?;
    if has_another { Ok(()) } else { Err(Message::new("admin-last").into()) }
}
