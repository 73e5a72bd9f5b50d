//! The table `roster`: each pupil's real name, number and slip.

use super::visibility::Teacher;
use crate::{
    accounts::{logins, pupils},
    clock::SiteTime,
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional},
    player::{Avatar, ClassId, Name, Participant, PlayerId},
};

/// Who a pupil really is. It has no `Display`, `Debug` or `Serialize`, so a page, an alert or a log
/// line cannot show it without a [`Teacher`].
#[derive(sqlx::FromRow)]
pub struct RealName {
    number: String,
    real_name: String,
}

impl RealName {
    pub fn name(&self, _: &Teacher) -> &str {
        &self.real_name
    }

    /// It is empty if the roster had none.
    pub fn number(&self, _: &Teacher) -> &str {
        &self.number
    }
}

#[derive(sqlx::FromRow)]
pub struct Pupil {
    pub id: PlayerId,
    pub nickname: String,
    avatar: Option<Avatar>,
    #[sqlx(flatten)]
    pub real: RealName,
    pub has_slip: bool,
    /// It rises with each new slip.
    pub slip_number: i64,
    pub is_logged_in: bool,
}

impl Pupil {
    pub fn participant(&self) -> Participant {
        Participant::new(self.id, Some(self.nickname.clone()), self.avatar)
    }
}

/// By number, and without numbers in the order that they were added.
pub async fn of(conn: &mut Conn, teacher: &Teacher, now: SiteTime) -> db::Result<Vec<Pupil>> {
    let sql = "SELECT p.id, p.name AS nickname, p.avatar, r.number, r.real_name, r.slip_hash IS NOT NULL AS has_slip, r.slip_number,
                      (SELECT count(*) FROM logins WHERE player_id = p.id AND expires_at > $2) > 0 AS is_logged_in
               FROM players p JOIN roster r ON r.player_id = p.id WHERE p.class_id = $1";
    let mut pupils: Vec<Pupil> = fetch_all!(conn, sql, teacher.class.id, now)?;
    pupils.sort_by_cached_key(|Pupil { id, real: RealName { number, .. }, .. }| {
        (number.is_empty(), format!("{number:0>20}"), *id)
    });
    Ok(pupils)
}

pub async fn ids(conn: &mut Conn, class: ClassId) -> db::Result<Vec<PlayerId>> {
    let sql = "SELECT id FROM players WHERE class_id = $1";
    Ok(fetch_all!(conn, sql, class)?.into_iter().map(|(id,)| id).collect())
}

pub async fn add(
    tx: &mut Tx,
    teacher: &Teacher,
    nickname: &Name,
    number: &str,
    name: &str,
) -> db::Result<()> {
    let pupil = pupils::create(tx, teacher.class.id, nickname).await?;
    let sql = "INSERT INTO roster (player_id, number, real_name) VALUES ($1, $2, $3)";
    execute!(tx, sql, pupil, number, name).map(drop)
}

pub async fn correct(tx: &mut Tx, pupil: PlayerId, number: &str, name: &str) -> db::Result<()> {
    let sql = "UPDATE roster SET number = $2, real_name = $3 WHERE player_id = $1";
    execute!(tx, sql, pupil, number, name).map(drop)
}

/// Returns whether this changed anything.
pub async fn set_slip(tx: &mut Tx, pupil: PlayerId, hash: Option<&[u8]>) -> db::Result<bool> {
    let sql = "UPDATE roster SET slip_hash = $2, slip_number = slip_number + 1
               WHERE player_id = $1 AND slip_hash IS DISTINCT FROM $2";
    Ok(execute!(tx, sql, pupil, hash)? == 1)
}

/// Whom a slip logs in.
#[derive(sqlx::FromRow)]
pub struct SlipHolder {
    pub id: PlayerId,
    pub class_id: ClassId,
    name: String,
    avatar: Option<Avatar>,
}

impl SlipHolder {
    pub fn participant(&self) -> Participant {
        Participant::new(self.id, Some(self.name.clone()), self.avatar)
    }
}

pub async fn slip_holder(conn: &mut Conn, hash: &[u8]) -> db::Result<Option<SlipHolder>> {
    let sql = "SELECT p.id, p.class_id, p.name, p.avatar
               FROM roster r JOIN players p ON p.id = r.player_id JOIN classes c ON c.id = p.class_id
               WHERE r.slip_hash = $1 AND p.status = 'ACTIVE' AND c.status = 'ACTIVE' AND NOT p.is_admin AND NOT p.is_host";
    fetch_optional!(conn, sql, hash)
}

pub async fn log_out_all(tx: &mut Tx, class: ClassId) -> db::Result<()> {
    for pupil in ids(tx, class).await? {
        logins::remove_all_of(tx, pupil).await?;
    }
    Ok(())
}

/// Makes the pupil an ordinary member, of whom no real name is kept.
pub async fn release(tx: &mut Tx, pupil: PlayerId) -> db::Result<()> {
    remove(tx, pupil).await?;
    pupils::release(tx, pupil).await
}

pub(super) async fn remove(tx: &mut Tx, pupil: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM roster WHERE player_id = $1", pupil).map(drop)
}

/// A pupil's own number and real name, for their export.
pub(super) async fn export(
    conn: &mut Conn,
    pupil: PlayerId,
) -> db::Result<Option<(String, String)>> {
    fetch_optional!(conn, "SELECT number, real_name FROM roster WHERE player_id = $1", pupil)
}

/// The pupils of those among some classes that a player teaches.
#[derive(Default)]
pub struct Rosters(pub Vec<(Teacher, Vec<Pupil>)>);

impl Rosters {
    pub async fn load(
        conn: &mut Conn,
        player: PlayerId,
        classes: &[ClassId],
        now: SiteTime,
    ) -> db::Result<Self> {
        let mut rosters = Vec::new();
        for class in classes {
            if let Some(teacher) = Teacher::find(conn, player, *class).await? {
                let pupils = of(conn, &teacher, now).await?;
                rosters.push((teacher, pupils));
            }
        }
        Ok(Self(rosters))
    }

    pub fn pupils(&self) -> impl Iterator<Item = (&Teacher, &Pupil)> {
        self.0.iter().flat_map(|(teacher, pupils)| pupils.iter().map(move |pupil| (teacher, pupil)))
    }

    pub fn find(&self, player: PlayerId) -> Option<(&Teacher, &Pupil)> {
        self.pupils().find(|(_, pupil)| pupil.id == player)
    }
}
