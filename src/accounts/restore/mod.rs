//! Keeping away the access that was taken away after a backup was made.

mod players;

use super::{admins::setup_links, admission, logins::flows, resets};
use crate::{
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    feature::Restore,
    site_settings::{self, Signup},
    token::Token,
};

const BATCH: i64 = 1_000;

/// Whether the two databases are one site at two times. A backup of the first release has no cookie
/// suffix of its own, so a player whom both have counts too.
pub async fn is_same_site(backup: &mut Conn, other: &mut Conn) -> db::Result<bool> {
    let (ours, Ok(theirs)) = (identity(backup).await?, identity(other).await) else {
        return Ok(false);
    };
    Ok(ours.0 == theirs.0 || ours.1.iter().any(|player| theirs.1.contains(player)))
}

/// The cookie suffix, and the id, time of joining and salted hash of the first players.
async fn identity(conn: &mut Conn) -> db::Result<(String, Vec<(i64, i64, Option<String>)>)> {
    let (suffix,) = fetch_one!(conn, "SELECT cookie_suffix FROM site WHERE id = 1")?;
    let sql =
        "SELECT id, created_at, password_hash FROM players WHERE id <= $1 AND status <> 'DELETED'";
    Ok((suffix, fetch_all!(conn, sql, BATCH)?))
}

pub(super) async fn adjust(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    // These work once, and may have been used since the backup.
    resets::remove_all(tx).await?;
    setup_links::remove_all(tx).await?;
    flows::remove_all(tx).await?;
    if restore.options.exact {
        return Ok(());
    }
    end_logins(tx, restore).await?;
    end_invitations(tx, restore).await?;
    narrow_signup(tx, restore).await?;
    players::carry_over(tx, restore).await
}

/// Keeps only the logins that are known to have lasted.
async fn end_logins(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    let mut after = Vec::new();
    loop {
        let sql = "SELECT id_hash FROM logins WHERE id_hash > $1 ORDER BY id_hash LIMIT $2";
        let logins: Vec<(Vec<u8>,)> = fetch_all!(tx, sql, &after, BATCH)?;
        if logins.is_empty() {
            return Ok(());
        }
        for (login,) in logins {
            let sql = "SELECT EXISTS (SELECT 1 FROM logins WHERE id_hash = $1)";
            if restore.ask_later(async |later| fetch_one!(later, sql, &login)).await
                != Some((true,))
            {
                execute!(tx, "DELETE FROM logins WHERE id_hash = $1", &login)?;
                restore.count("Logins ended", 1);
            }
            after = login;
        }
    }
}

/// An invitation keeps the uses that it has had since, and is revoked unless it is known to have lasted.
async fn end_invitations(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    let sql = "SELECT id, token FROM invitations WHERE expires_at > $1 AND NOT revoked";
    let now = tx.now();
    let open: Vec<(i64, Token)> = fetch_all!(tx, sql, now)?;
    for (id, token) in open {
        let sql = "SELECT uses FROM invitations WHERE token = $1 AND NOT revoked";
        let later: Option<(i64,)> =
            restore.ask_later(async |later| fetch_optional!(later, sql, &token)).await.flatten();
        if let Some((uses,)) = later {
            execute!(tx, "UPDATE invitations SET uses = $2 WHERE id = $1 AND uses < $2", id, uses)?;
        } else {
            super::invitations::revoke(tx, id).await?;
            restore.count("Invitations revoked", 1);
        }
    }
    Ok(())
}

async fn narrow_signup(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    let Some(later) = restore.ask_later(site_settings::signup).await else { return Ok(()) };
    if later > site_settings::signup(tx).await? {
        admission::set_signup(tx, None, later).await?;
        restore
            .name("Sign-up is", if later == Signup::Closed { "closed" } else { "by invitation" });
    }
    Ok(())
}
