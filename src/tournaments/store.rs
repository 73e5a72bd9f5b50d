//! The table `tournaments`.

use super::model::{Code, Phase, Tournament, TournamentId};
use crate::{
    clock::{SiteTime, Time},
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional, write_returning_one},
    matches::Kind,
    people::Memberships,
    player::{ClassId, PlayerId},
};

/// What a host chooses.
#[derive(PartialEq)]
pub struct Settings {
    pub name: String,
    pub kind: Kind,
    pub minutes: i64,
    pub move_seconds: i64,
    pub finalists: i64,
    pub teams: i64,
    pub guests: bool,
    pub guests_keep: bool,
    pub generated_names: bool,
    pub starts_at: Option<Time>,
    pub weekly: bool,
    /// They are fixed once the tournament is made.
    pub classes: Vec<ClassId>,
}

impl Settings {
    /// For a copy that waits for its host, and does not repeat.
    pub fn unscheduled(self) -> Self {
        Self { starts_at: None, weekly: false, ..self }
    }

    pub fn of(tournament: &Tournament) -> Self {
        let Tournament {
            kind,
            minutes,
            move_seconds,
            finalists,
            teams,
            guests,
            guests_keep,
            generated_names,
            starts_at,
            ..
        } = *tournament;
        let name = tournament.name.clone();
        Self {
            name,
            kind,
            minutes,
            move_seconds,
            finalists,
            teams,
            guests,
            guests_keep,
            generated_names,
            starts_at,
            weekly: tournament.weekly,
            classes: tournament.classes(),
        }
    }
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
                                  guests_keep, starts_at, stepped_at, created_at, join_key, generated_names, teams,
                                  class_id, other_class_id, weekly)
         VALUES ($1, $2, 'LOBBY', $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17) RETURNING id",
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
        settings.generated_names,
        settings.teams,
        settings.classes.first(),
        settings.classes.get(1),
        settings.weekly,
    )?;
    Ok(id)
}

/// Read the tournament again afterwards.
pub async fn change_settings(tx: &mut Tx, id: TournamentId, settings: &Settings) -> db::Result<()> {
    execute!(
        tx,
        "UPDATE tournaments SET name = $2, kind = $3, minutes = $4, move_seconds = $5, finalists = $6, guests = $7,
                                guests_keep = $8, starts_at = $9, generated_names = $10, teams = $11, weekly = $12
         WHERE id = $1",
        id,
        &settings.name,
        settings.kind.name(),
        settings.minutes,
        settings.move_seconds,
        settings.finalists,
        settings.guests,
        settings.guests_keep,
        settings.starts_at,
        settings.generated_names,
        settings.teams,
        settings.weekly,
    )
    .map(drop)
}

pub async fn note_heard(tx: &mut Tx, id: TournamentId, until: SiteTime) -> db::Result<()> {
    let sql = "UPDATE tournaments SET heard_until = $2 WHERE id = $1 AND heard_until < $2";
    execute!(tx, sql, id, until).map(drop)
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
                                held = $10, starts_at = $11, held_by_silence = $12, heard_until = $13,
                                rehearsal_until = $14, voided = $15, has_simulated_players = $16, next_id = $17,
                                takes_reactions = $18, weekly = $19,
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
        tournament.held_by_silence,
        tournament.heard_until,
        tournament.rehearsal_until,
        tournament.voided,
        tournament.has_simulated_players,
        tournament.next_id,
        tournament.takes_reactions,
        tournament.weekly,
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

/// Like [`open`], for those that someone in these classes is invited to.
pub async fn open_to(conn: &mut Conn, mine: &Memberships) -> db::Result<Vec<Tournament>> {
    let mut open = open(conn).await?;
    open.retain(|tournament| !tournament.is_rehearsal() && mine.includes(&tournament.classes()));
    Ok(open)
}

/// Like [`open`], for one class, and with its rehearsal.
pub async fn open_of_class(conn: &mut Conn, class: ClassId) -> db::Result<Vec<Tournament>> {
    let mut open = open(conn).await?;
    open.retain(|tournament| tournament.classes().contains(&class));
    Ok(open)
}

/// The rehearsals that are to be deleted by this time.
pub async fn rehearsals(conn: &mut Conn, until: SiteTime) -> db::Result<Vec<Tournament>> {
    fetch_all!(conn, "SELECT * FROM tournaments WHERE rehearsal_until <= $1", until)
}

/// Those of a class, or else those of the whole site.
pub async fn count_past(conn: &mut Conn, class: Option<ClassId>, voided: bool) -> db::Result<i64> {
    let sql = "SELECT count(*) FROM tournaments WHERE ended_at IS NOT NULL AND rehearsal_until IS NULL AND voided = $1
                 AND (class_id IS NOT DISTINCT FROM $2 OR other_class_id = $2)";
    fetch_one!(conn, sql, voided, class).map(|(count,)| count)
}

pub async fn past(
    conn: &mut Conn,
    class: Option<ClassId>,
    voided: bool,
    offset: i64,
    limit: i64,
) -> db::Result<Vec<Tournament>> {
    let sql = "SELECT * FROM tournaments WHERE ended_at IS NOT NULL AND rehearsal_until IS NULL AND voided = $3
                 AND (class_id IS NOT DISTINCT FROM $4 OR other_class_id = $4)
               ORDER BY id DESC LIMIT $2 OFFSET $1";
    fetch_all!(conn, sql, offset, limit, voided, class)
}

/// Every tournament that the player has joined, newest first.
pub async fn joined_by(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<Tournament>> {
    let sql = "SELECT t.* FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id
               WHERE e.player_id = $1 ORDER BY e.tournament_id DESC";
    fetch_all!(conn, sql, player)
}

/// A guest's home page: the latest tournament that they are in and is not over, or else their latest.
pub async fn latest_of(conn: &mut Conn, player: PlayerId) -> db::Result<Option<TournamentId>> {
    let sql = "SELECT t.id FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id
               WHERE e.player_id = $1 AND e.rank IS NOT NULL ORDER BY t.ended_at IS NOT NULL, t.id DESC LIMIT 1";
    Ok(fetch_optional!(conn, sql, player)?.map(|(id,)| id))
}
