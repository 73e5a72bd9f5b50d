//! The table `tournaments`.

use super::model::{Code, Phase, Tournament, TournamentId};
use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional, write_returning_one},
    matches::Kind,
    player::PlayerId,
};

/// What a host chooses.
pub struct Settings {
    pub name: String,
    pub kind: Kind,
    pub minutes: i64,
    pub move_seconds: i64,
    pub finalists: i64,
    pub guests: bool,
    pub guests_keep: bool,
    pub starts_at: Option<Time>,
}

pub async fn insert(tx: &mut Tx, settings: &Settings) -> db::Result<TournamentId> {
    tx.require_whole_site()?;
    let mut code = Code::random();
    while by_code(tx, code).await?.is_some_and(|other| !other.is_over()) {
        code = Code::random();
    }
    let (now, site_now) = (tx.now(), tx.site_now());
    let (id,) = write_returning_one!(
        tx,
        "INSERT INTO tournaments (name, kind, status, code, minutes, move_seconds, finalists, guests,
                                  guests_keep, starts_at, stepped_at, created_at, join_key)
         VALUES ($1, $2, 'LOBBY', $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING id",
        &settings.name,
        settings.kind.name(),
        code,
        settings.minutes,
        settings.move_seconds,
        settings.finalists,
        settings.guests,
        settings.guests_keep,
        settings.starts_at,
        site_now,
        now,
        hex::encode(rand::random::<[u8; 6]>()),
    )?;
    Ok(id)
}

/// Stores a change. While the tournament runs, the next step tells the polls, so that they hear
/// once a second at most. At other times there are no steps, and they are told at once.
pub async fn save_change(tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    tournament.unpublished = true;
    match tournament.phase {
        Phase::Running | Phase::Final if !tournament.held => save(tx, tournament).await,
        _ => save_and_publish(tx, tournament).await,
    }
}

pub async fn save_and_publish(tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    if std::mem::take(&mut tournament.unpublished) {
        tournament.version += 1;
        tx.wake(tournament.id.topic());
    }
    save(tx, tournament).await
}

/// The transaction must have read the tournament with [`lock`], or have the whole site.
pub async fn save(tx: &mut Tx, tournament: &Tournament) -> db::Result<()> {
    execute!(
        tx,
        "UPDATE tournaments SET status = $2, minutes = $3, door_closed = $4, version = $5,
                                unpublished = $6, due_at = $7, stepped_at = $8, ended_at = $9,
                                held = $10, starts_at = $11,
                                season_id = CASE WHEN ended_at IS NULL THEN (SELECT max(id) FROM seasons)
                                                 ELSE season_id END
         WHERE id = $1",
        tournament.id,
        tournament.phase,
        tournament.minutes,
        tournament.door_closed,
        tournament.version,
        tournament.unpublished,
        tournament.due_at,
        tournament.stepped_at,
        tournament.ended_at,
        tournament.held,
        tournament.starts_at,
    )
    .map(drop)
}

/// Reads the tournament, and keeps other nodes' steps away from it until the commit.
pub async fn lock(tx: &mut Tx, id: TournamentId) -> db::Result<Tournament> {
    write_returning_one!(
        tx,
        "UPDATE tournaments SET version = version WHERE id = $1 RETURNING *",
        id
    )
}

pub async fn find(conn: &mut Conn, id: TournamentId) -> db::Result<Option<Tournament>> {
    fetch_optional!(conn, "SELECT * FROM tournaments WHERE id = $1", id)
}

/// The latest tournament that had this code.
pub async fn by_code(conn: &mut Conn, code: Code) -> db::Result<Option<Tournament>> {
    fetch_optional!(
        conn,
        "SELECT * FROM tournaments WHERE code = $1 ORDER BY id DESC LIMIT 1",
        code
    )
}

/// The tournaments that are coming or running, newest first.
pub async fn open(conn: &mut Conn) -> db::Result<Vec<Tournament>> {
    let sql = "SELECT * FROM tournaments WHERE ended_at IS NULL ORDER BY code";
    let mut open: Vec<Tournament> = fetch_all!(conn, sql)?;
    // Ordering by id in SQL would read every past tournament too.
    open.sort_by_key(|tournament| -tournament.id.0);
    Ok(open)
}

pub async fn count_past(conn: &mut Conn) -> db::Result<i64> {
    let sql = "SELECT count(*) FROM tournaments WHERE ended_at IS NOT NULL";
    fetch_one!(conn, sql).map(|(count,)| count)
}

pub async fn past(conn: &mut Conn, offset: i64, limit: i64) -> db::Result<Vec<Tournament>> {
    let sql =
        "SELECT * FROM tournaments WHERE ended_at IS NOT NULL ORDER BY id DESC LIMIT $2 OFFSET $1";
    fetch_all!(conn, sql, offset, limit)
}

/// Every tournament that the player has joined, newest first.
pub async fn joined_by(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<Tournament>> {
    let sql = "SELECT t.* FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id
               WHERE e.player_id = $1 ORDER BY e.tournament_id DESC";
    fetch_all!(conn, sql, player)
}

/// A guest's home page: their latest tournament that is not over, or else their latest.
pub async fn latest_of(conn: &mut Conn, player: PlayerId) -> db::Result<Option<TournamentId>> {
    let joined = joined_by(conn, player).await?;
    Ok(joined.iter().min_by_key(|tournament| tournament.is_over()).map(|tournament| tournament.id))
}
