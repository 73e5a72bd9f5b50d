//! Pupils: accounts that a class's roster has made. Only a slip logs one in, so a pupil has no
//! password, no provider and no rights, and is on none of the site's boards.

use super::{logins, name_index, queries};
use crate::{
    boards,
    db::{self, Conn, Tx, execute, fetch_one, write_returning_one},
    player::{ClassId, Name, PlayerId},
    web::{Error, Message, Result},
};

/// The caller has found the name free. It is locked, or pupils would type their real ones.
pub async fn create(tx: &mut Tx, class: ClassId, name: &Name) -> db::Result<PlayerId> {
    let sql = "INSERT INTO players (name, name_key, created_at, active_at, class_id, name_locked)
               VALUES ($1, $2, $3, $3, $4, TRUE) RETURNING id";
    let now = tx.now();
    let (id,) = write_returning_one!(tx, sql, name.as_str(), name.key(), now, class)?;
    name_index::add(tx, id, name).await?;
    boards::add_members(tx, &[id], false).await?;
    Ok(id)
}

pub async fn class_of(conn: &mut Conn, player: PlayerId) -> db::Result<Option<ClassId>> {
    let sql = "SELECT (SELECT class_id FROM players WHERE id = $1)";
    fetch_one!(conn, sql, player).map(|(class,)| class)
}

/// Call it before giving an account a right, or a way to log in.
pub async fn refuse(conn: &mut Conn, player: PlayerId) -> Result<()> {
    match class_of(conn, player).await? {
        Some(_) => Err(Error::Forbidden(Message::new("pupil-slip-only"))),
        None => Ok(()),
    }
}

pub async fn move_to(tx: &mut Tx, pupil: PlayerId, class: ClassId) -> db::Result<()> {
    let sql = "UPDATE players SET class_id = $2 WHERE id = $1 AND class_id IS NOT NULL";
    execute!(tx, sql, pupil, class).map(drop)
}

/// Makes the pupil an ordinary member. Their logins end, since those may be on the class's tablets.
pub async fn release(tx: &mut Tx, pupil: PlayerId) -> db::Result<()> {
    execute!(tx, "UPDATE players SET class_id = NULL, name_locked = FALSE WHERE id = $1", pupil)?;
    queries::update_ranked(tx, pupil).await?;
    logins::remove_all_of(tx, pupil).await
}
