//! The table `bluff_seeks`: members who wait for a live match with whoever comes.

use crate::{
    clock::SiteTime,
    db::{self, Conn, Topic, Tx, execute, fetch_all, write_returning_optional},
    player::{Avatar, Participant, PlayerId},
};

/// A seek ends this many seconds after its page last asked, in case the page could not say goodbye.
const LIFETIME: i64 = 10;
const MOST_LISTED: i64 = 20;

/// It is woken when a seek begins or is ended.
pub fn topic() -> Topic {
    Topic::new("seeks", 1)
}

/// Those whom the viewer could play now, the longest waiting first.
pub struct Seekers(pub Vec<Participant>);

impl Seekers {
    pub async fn load(conn: &mut Conn, viewer: PlayerId, now: SiteTime) -> db::Result<Self> {
        let sql = "SELECT p.id, p.name, p.avatar FROM (SELECT player_id, began_at FROM bluff_seeks WHERE expires_at > $2) AS s
                   JOIN visible_players p ON p.id = s.player_id
                   WHERE p.viewer_id = $1 ORDER BY s.began_at, s.player_id LIMIT $3";
        let found: Vec<(PlayerId, String, Option<Avatar>)> =
            fetch_all!(conn, sql, viewer, now, MOST_LISTED)?;
        Ok(Self(
            found
                .into_iter()
                .map(|(id, name, avatar)| Participant::new(id, Some(name), avatar))
                .collect(),
        ))
    }

    pub fn ids(&self) -> impl Iterator<Item = PlayerId> {
        self.0.iter().filter_map(Participant::id)
    }

    /// The lobby offers the first, so its poll answers when this number changes. It is 0 for nobody.
    pub fn first_id(&self) -> i64 {
        self.ids().next().map_or(0, |id| id.0)
    }
}

/// A second tap keeps the seek's place in the queue.
pub(super) async fn begin(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    let now = tx.site_now();
    execute!(tx, "DELETE FROM bluff_seeks WHERE expires_at <= $1", now)?;
    let sql = "INSERT INTO bluff_seeks VALUES ($1, $2, $3) ON CONFLICT (player_id) DO UPDATE SET expires_at = $3";
    execute!(tx, sql, player, now, now.plus(LIFETIME))?;
    tx.wake(topic());
    Ok(())
}

/// Gives the time at which the seek began, unless it has ended.
pub(super) async fn keep(tx: &mut Tx, player: PlayerId) -> db::Result<Option<SiteTime>> {
    let now = tx.site_now();
    let sql = "UPDATE bluff_seeks SET expires_at = $3 WHERE player_id = $1 AND expires_at > $2 RETURNING began_at";
    Ok(write_returning_optional!(tx, sql, player, now, now.plus(LIFETIME))?.map(|(began,)| began))
}

pub(super) async fn end(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    if execute!(tx, "DELETE FROM bluff_seeks WHERE player_id = $1", player)? > 0 {
        tx.wake(topic());
    }
    Ok(())
}

pub(super) async fn end_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM bluff_seeks").map(drop)
}
