//! Carrying over what has happened to each account since a backup was made.

use super::BATCH;
use crate::{
    accounts::{
        admin_log::Action,
        admins, guests, name_index, queries,
        social::identities::{self, Identity},
    },
    db::{self, Conn, Tx, execute, fetch_all},
    feature::{AccountChange, Restore},
    player::{AccountStatus, Name, PlayerId},
};

/// All that decides who gets into an account, and what they may do there.
#[derive(PartialEq, sqlx::FromRow)]
struct Access {
    id: PlayerId,
    created_at: i64,
    name: Option<String>,
    name_locked: bool,
    status: AccountStatus,
    is_admin: bool,
    is_host: bool,
    is_guest: bool,
    guest_may_keep: bool,
    password_hash: Option<String>,
    password_changes: i64,
    /// Each linked provider's id for the player.
    google: Option<String>,
    kakao: Option<String>,
    naver: Option<String>,
}

async fn read(conn: &mut Conn, after: PlayerId, last: PlayerId) -> db::Result<Vec<Access>> {
    let sql = "SELECT id, created_at, name, name_locked, status, is_admin, is_host, guest_until IS NOT NULL AS is_guest,
                      guest_may_keep, password_hash, password_changes,
                      (SELECT subject FROM identities WHERE player_id = id AND provider = 'google') AS google,
                      (SELECT subject FROM identities WHERE player_id = id AND provider = 'kakao') AS kakao,
                      (SELECT subject FROM identities WHERE player_id = id AND provider = 'naver') AS naver
               FROM players WHERE id > $1 AND id <= $2 ORDER BY id LIMIT $3";
    fetch_all!(conn, sql, after, last, BATCH)
}

pub async fn carry_over(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    let (mut after, mut links) = (PlayerId(0), Vec::new());
    loop {
        let batch = read(tx, after, PlayerId(i64::MAX)).await?;
        let Some(last) = batch.last().map(|player| player.id) else { break };
        let later = restore.ask_later(async |later| read(later, after, last).await).await;
        let later = later.unwrap_or_default();
        // An earlier restore has gone back to before these players joined.
        if later.len() < batch.len() {
            restore.note_doubt();
        }
        for later in later {
            let found = batch.binary_search_by_key(&later.id, |player| player.id);
            let Some(old) = found.ok().and_then(|index| batch.get(index)) else { continue };
            if later.status == AccountStatus::Deleted && old.status != AccountStatus::Deleted {
                identities::remove_all_of(tx, old.id).await?;
                restore.account_changes.push((old.id, AccountChange::Deleted));
                restore.count("Accounts that stay deleted", 1);
            // Earlier releases gave an id to a second person after a restore.
            } else if later != *old && later.created_at == old.created_at {
                carry_over_rights(tx, restore, old, &later).await?;
                links.extend(carry_over_ways_in(tx, restore, old, &later).await?);
            }
        }
        after = last;
    }
    // These come last, since an identity may have moved from one player to another.
    for (player, identity) in links {
        let sql = "INSERT INTO identities (provider, subject, player_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        execute!(tx, sql, identity.provider, &identity.subject, player)?;
    }
    Ok(())
}

async fn carry_over_rights(
    tx: &mut Tx,
    restore: &mut Restore,
    old: &Access,
    later: &Access,
) -> db::Result<()> {
    let (id, name) = (old.id, old.name.as_deref().unwrap_or_default());
    if old.status == AccountStatus::Active && later.status == AccountStatus::Suspended {
        restore.account_changes.push((id, AccountChange::Suspended));
        Action::Suspend.record(tx, None, Some(id)).await?;
        restore.name("Still suspended", name);
    }
    if !later.is_admin && admins::set_admin(tx, id, false).await? {
        Action::Revoke.record(tx, None, Some(id)).await?;
        restore.name("No longer an admin", name);
    }
    if !later.is_host && admins::set_host(tx, id, false).await? {
        Action::RevokeHost.record(tx, None, Some(id)).await?;
        restore.name("No longer a host", name);
    }
    if later.is_guest && !later.guest_may_keep && old.guest_may_keep {
        guests::set_may_keep(tx, id, false).await?;
        restore.name("Guests who may no longer become members", name);
    }
    if later.name_locked && (!old.name_locked || later.name != old.name) {
        queries::set_name_locked(tx, id, true).await?;
        let locked = Name::stored(later.name.clone().unwrap_or_default());
        if !name_index::is_taken(tx, &locked, Some(id)).await? {
            queries::set_name(tx, id, &locked).await?;
        }
        restore.name("Names that stay locked", locked.as_str());
    }
    Ok(())
}

/// The old ways in may be in other hands, so the new ones replace them. Gives the identities to link.
async fn carry_over_ways_in(
    tx: &mut Tx,
    restore: &mut Restore,
    old: &Access,
    later: &Access,
) -> db::Result<Vec<(PlayerId, Identity)>> {
    let (id, name) = (old.id, old.name.as_deref().unwrap_or_default());
    if later.password_hash.is_some()
        && later.password_hash != old.password_hash
        && later.password_changes >= old.password_changes
    {
        let sql = "UPDATE players SET password_hash = $2, password_changes = $3 WHERE id = $1";
        execute!(tx, sql, id, &later.password_hash, later.password_changes)?;
        restore.name("Newer passwords kept", name);
    }
    if !later.is_guest {
        guests::make_member(tx, id).await?;
    }
    if [&later.google, &later.kakao, &later.naver] == [&old.google, &old.kakao, &old.naver] {
        return Ok(Vec::new());
    }
    identities::remove_all_of(tx, id).await?;
    restore.name("Newer links to providers kept", name);
    let linked = restore.ask_later(async |later| identities::of(later, id).await).await;
    Ok(linked.into_iter().flatten().map(|identity| (id, identity)).collect())
}
