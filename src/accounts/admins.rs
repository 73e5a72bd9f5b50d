//! The site's admins as a group: whether it has any, and that it keeps one.

use super::queries::Member;
use crate::db::{self, Conn, Tx, fetch_one};

/// A suspended admin counts, since the operator can reinstate them.
pub async fn any(conn: &mut Conn) -> db::Result<bool> {
    fetch_one!(conn, "SELECT EXISTS (SELECT 1 FROM players WHERE is_admin)").map(|(any,)| any)
}

/// Whether this member's going would leave no admin who can log in.
pub async fn is_last(tx: &mut Tx, member: &Member) -> db::Result<bool> {
    tx.require_whole_site()?;
    if !member.is_admin {
        return Ok(false);
    }
    let sql = "SELECT NOT EXISTS (SELECT 1 FROM players WHERE is_admin AND status = 'ACTIVE' AND id <> $1)";
    fetch_one!(tx, sql, member.id).map(|(is_last,)| is_last)
}
