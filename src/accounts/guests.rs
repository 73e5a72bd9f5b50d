//! Guests: players who joined a tournament with a nickname alone. Only their login lets them in.
//!
//! A guest becomes a member by adding a way to log in, and is otherwise erased after a week.

use super::{logins, name_index, names, pupils, queries, resets};
use crate::{
    boards,
    clock::{DAY, SiteTime, Time},
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional, write_returning_one},
    player::{AccountStatus, Avatar, Name, PlayerId},
    web::{Error, Message, Result},
};

pub const STAY_DAYS: i64 = 7;

#[derive(sqlx::FromRow)]
pub struct Guest {
    /// When the account is erased.
    pub until: SiteTime,
    pub may_keep: bool,
}

/// `None` for a member.
pub async fn find(conn: &mut Conn, player: PlayerId) -> db::Result<Option<Guest>> {
    let sql = "SELECT guest_until AS until,
                      guest_may_keep OR (SELECT signup FROM site WHERE id = 1) = 'OPEN' AS may_keep
               FROM players WHERE id = $1 AND guest_until IS NOT NULL";
    fetch_optional!(conn, sql, player)
}

/// Refuses the name of a member. Other guests may have it too.
pub async fn create(tx: &mut Tx, name: &Name, avatar: Avatar) -> Result<PlayerId> {
    if name_index::is_taken(tx, name, None).await? {
        return Err(names::taken().into());
    }
    let (now, until) = (tx.now(), tx.site_now().plus(STAY_DAYS * DAY));
    let (id,) = write_returning_one!(
        tx,
        "INSERT INTO players (name, name_key, created_at, active_at, guest_until, avatar)
         VALUES ($1, $2, $3, $3, $4, $5) RETURNING id",
        name.as_str(),
        name_index::key_of_guest(name),
        now,
        until,
        avatar,
    )?;
    name_index::add(tx, id, name).await?;
    Ok(id)
}

/// Counts a guest's week from now, or from a tournament's later `start`. It leaves a member alone.
pub async fn extend_stay(
    tx: &mut Tx,
    player: PlayerId,
    start: Option<Time>,
    may_keep: bool,
) -> db::Result<()> {
    let wait = start.map_or(0, |start| (start.0 - tx.now().0).max(0));
    let until = tx.site_now().plus(wait + STAY_DAYS * DAY);
    let sql =
        "UPDATE players SET guest_until = CASE WHEN guest_until < $2 THEN $2 ELSE guest_until END,
                                  guest_may_keep = guest_may_keep OR $3
               WHERE id = $1 AND guest_until IS NOT NULL";
    if execute!(tx, sql, player, until, may_keep)? == 1 {
        logins::store::keep_until(tx, player, until).await?;
    }
    Ok(())
}

/// Gives every guest this many more seconds.
pub async fn postpone_all(tx: &mut Tx, seconds: i64) -> db::Result<()> {
    let sql = "UPDATE players SET guest_until = guest_until + $1 WHERE guest_until IS NOT NULL";
    execute!(tx, sql, seconds).map(drop)
}

/// Stores whether a host lets the guest become a member. It leaves a member alone.
pub async fn set_may_keep(tx: &mut Tx, player: PlayerId, may_keep: bool) -> db::Result<()> {
    let sql = "UPDATE players SET guest_may_keep = $2 WHERE id = $1 AND guest_until IS NOT NULL";
    execute!(tx, sql, player, may_keep).map(drop)
}

/// Refuses a pupil, or a guest who may not become a member. Call it before adding a way to log in.
pub async fn require_may_keep(conn: &mut Conn, player: PlayerId) -> Result<()> {
    pupils::refuse(conn, player).await?;
    match find(conn, player).await? {
        Some(Guest { may_keep: false, .. }) => {
            Err(Error::Forbidden(Message::new("guest-cannot-keep")))
        }
        _ => Ok(()),
    }
}

/// The name that a guest would have as a member. It gets a number if a member has taken theirs.
pub async fn name_as_member(conn: &mut Conn, nickname: &str) -> db::Result<Name> {
    let (mut name, mut number) = (Name::stored(nickname.into()), 1);
    let start: String = nickname.chars().take(16).collect();
    while name_index::is_taken(conn, &name, None).await? {
        number += 1;
        name = Name::stored(format!("{} {number}", start.trim_end()));
    }
    Ok(name)
}

/// It leaves a member alone. For a guest, the transaction's scope must be the whole site.
pub(super) async fn make_member(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    let Some(guest) = queries::member(tx, player).await?.filter(|found| found.is_guest) else {
        return Ok(());
    };
    let name = name_as_member(tx, &guest.name).await?;
    let sql = "UPDATE players SET guest_until = NULL, guest_may_keep = FALSE WHERE id = $1";
    execute!(tx, sql, player)?;
    queries::set_name(tx, player, &name).await?;
    boards::add_members(tx, &[player], guest.status == AccountStatus::Active).await
}

/// Removes the whole row of a guest who was never a person, once nothing refers to it.
pub async fn remove_simulated(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    name_index::remove(tx, player).await?;
    execute!(tx, "DELETE FROM admin_actions WHERE player_id = $1", player)?;
    logins::store::remove_all_of(tx, player).await?;
    resets::remove_of(tx, player).await?;
    execute!(tx, "DELETE FROM players WHERE id = $1", player).map(drop)
}

/// Some of the guests whose time is up.
pub async fn expired(conn: &mut Conn, now: SiteTime, limit: i64) -> db::Result<Vec<PlayerId>> {
    let sql = "SELECT id FROM players WHERE guest_until <= $1 ORDER BY guest_until, id LIMIT $2";
    let rows: Vec<(PlayerId,)> = fetch_all!(conn, sql, now, limit)?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}
