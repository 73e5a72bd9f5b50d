//! The table `players`.

use super::name_index;
use crate::{
    boards,
    clock::Time,
    db::{self, Conn, Tx, bulk, execute, fetch_one, fetch_optional, write_returning_one},
    player::{AccountStatus, Avatar, Name, Participant, PlayerId},
};

/// What it takes to decide whether someone may log in.
#[derive(sqlx::FromRow)]
pub struct Account {
    pub id: PlayerId,
    pub password_hash: Option<String>,
    pub status: AccountStatus,
}

/// An account that has not been deleted.
#[derive(sqlx::FromRow)]
pub struct Member {
    pub id: PlayerId,
    pub name: String,
    pub avatar: Option<Avatar>,
    pub status: AccountStatus,
    pub is_admin: bool,
    /// They may host tournaments, as every admin may too.
    pub is_host: bool,
    pub is_guest: bool,
    pub is_pupil: bool,
    /// Whether only an admin can change the name.
    pub name_locked: bool,
    pub created_at: Time,
    pub active_at: Time,
}

impl Member {
    pub fn may_host(&self) -> bool {
        self.status == AccountStatus::Active && (self.is_admin || self.is_host)
    }

    pub fn participant(&self) -> Participant {
        Participant::new(self.id, Some(self.name.clone()), self.avatar)
    }
}

/// The member with exactly this name, or else the one whose name has the same key.
pub async fn by_name(conn: &mut Conn, name: &Name) -> db::Result<Option<Account>> {
    let sql = "SELECT id, password_hash, status FROM players WHERE name_key = coalesce(
                   (SELECT name_key FROM players WHERE name = $1 AND guest_until IS NULL LIMIT 1), $2)";
    fetch_optional!(conn, sql, name.as_str(), name.key())
}

pub async fn by_id(conn: &mut Conn, player: PlayerId) -> db::Result<Account> {
    fetch_one!(conn, "SELECT id, password_hash, status FROM players WHERE id = $1", player)
}

pub async fn member(conn: &mut Conn, player: PlayerId) -> db::Result<Option<Member>> {
    let sql =
        "SELECT id, name, avatar, status, is_admin, is_host, name_locked, created_at, active_at,
                      guest_until IS NOT NULL AS is_guest, class_id IS NOT NULL AS is_pupil
               FROM players WHERE id = $1 AND status <> 'DELETED'";
    fetch_optional!(conn, sql, player)
}

pub async fn password_hash(conn: &mut Conn, player: PlayerId) -> db::Result<Option<String>> {
    Ok(by_id(conn, player).await?.password_hash)
}

/// Whether anyone has ever signed up.
pub async fn any_players(conn: &mut Conn) -> db::Result<bool> {
    fetch_one!(conn, "SELECT EXISTS (SELECT 1 FROM players)").map(|(any,)| any)
}

/// A suspended admin counts, since the operator can reinstate them.
pub async fn any_admin(conn: &mut Conn) -> db::Result<bool> {
    fetch_one!(conn, "SELECT EXISTS (SELECT 1 FROM players WHERE is_admin)").map(|(any,)| any)
}

/// Returns `None` when the name is taken.
pub(super) async fn create(
    tx: &mut Tx,
    name: &Name,
    password_hash: Option<&str>,
) -> db::Result<Option<Account>> {
    // Checked first, since a refused insert would use up an id on PostgreSQL.
    if name_index::is_taken(tx, name, None).await? {
        return Ok(None);
    }
    let now = tx.now();
    let account: Account = write_returning_one!(
        tx,
        "INSERT INTO players (name, name_key, password_hash, created_at, active_at)
         VALUES ($1, $2, $3, $4, $4) RETURNING id, password_hash, status",
        name.as_str(),
        name.key(),
        password_hash,
        now,
    )?;
    name_index::add(tx, account.id, name).await?;
    boards::add_members(tx, &[account.id], true).await?;
    Ok(Some(account))
}

/// Fills an empty table with `player1`, `player2` and so on, one for each time of last activity.
pub async fn create_demo_players(
    tx: &mut Tx,
    password_hash: &str,
    created_at: Time,
    active_at: &[Time],
) -> db::Result<()> {
    let rows = (1..).zip(active_at).map(|(id, active_at)| {
        let name = format!("player{id}");
        let mut row = bulk::integers([id, created_at.0, active_at.0]);
        row.extend([name.as_str(), &name, password_hash].map(bulk::Value::from));
        row
    });
    let table = "players (id, created_at, active_at, name, name_key, password_hash)";
    bulk::insert(tx, table, rows).await?;
    for (id, _) in (1..).zip(active_at) {
        name_index::add(tx, PlayerId(id), &Name::stored(format!("player{id}"))).await?;
    }
    let players: Vec<_> = (1..).map(PlayerId).take(active_at.len()).collect();
    boards::add_members(tx, &players, true).await?;
    bulk::resume_ids(tx, "players").await
}

/// Notes that the player is here, which makes them a suggested opponent.
pub async fn mark_active(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    tx.require_in_scope(player)?;
    let now = tx.now();
    let sql =
        "UPDATE players SET active_at = $2 WHERE id = $1 AND status = 'ACTIVE' AND active_at <> $2";
    execute!(tx, sql, player, now).map(drop)
}

/// Returns whether this changed anything.
pub async fn set_name_locked(tx: &mut Tx, player: PlayerId, locked: bool) -> db::Result<bool> {
    let sql = "UPDATE players SET name_locked = $2 WHERE id = $1 AND name_locked <> $2";
    Ok(execute!(tx, sql, player, locked)? == 1)
}

pub async fn set_avatar(tx: &mut Tx, player: PlayerId, avatar: Avatar) -> db::Result<()> {
    let sql = "UPDATE players SET avatar = $2 WHERE id = $1 AND status <> 'DELETED'";
    execute!(tx, sql, player, avatar).map(drop)
}

pub(super) async fn set_name(tx: &mut Tx, player: PlayerId, name: &Name) -> db::Result<()> {
    let sql =
        "UPDATE players SET name = $2, name_key = CASE WHEN guest_until IS NULL THEN $3 ELSE $4 END
               WHERE id = $1 AND status <> 'DELETED'";
    if execute!(tx, sql, player, name.as_str(), name.key(), name_index::key_of_guest(name))? == 1 {
        name_index::remove(tx, player).await?;
        name_index::add(tx, player, name).await?;
    }
    Ok(())
}

pub(super) async fn set_status(
    tx: &mut Tx,
    player: PlayerId,
    status: AccountStatus,
) -> db::Result<()> {
    execute!(tx, "UPDATE players SET status = $2 WHERE id = $1", player, status)?;
    update_ranked(tx, player).await
}

/// The site's boards list neither a suspended player nor a pupil.
pub(super) async fn update_ranked(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    let sql = "SELECT status = 'ACTIVE' AND class_id IS NULL FROM players WHERE id = $1";
    let (ranked,) = fetch_one!(tx, sql, player)?;
    boards::set_ranked(tx, player, ranked).await
}

/// Leaves the row with its id, and nothing that names or admits a person.
pub(super) async fn erase(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    let sql = "UPDATE players SET status = 'DELETED', name = NULL, name_key = NULL, avatar = NULL,
                                  password_hash = NULL, is_admin = FALSE, is_host = FALSE, name_locked = FALSE,
                                  created_at = 0, active_at = 0,
                                  guest_until = NULL, guest_may_keep = FALSE, class_id = NULL
               WHERE id = $1";
    execute!(tx, sql, player)?;
    name_index::remove(tx, player).await
}

/// For a transaction, since a suspension may have come after the request's login was read.
pub async fn active_member(tx: &mut Tx, player: PlayerId) -> db::Result<Option<Member>> {
    Ok(member(tx, player).await?.filter(|member| member.status == AccountStatus::Active))
}
