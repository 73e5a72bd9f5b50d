//! The tables `classes` and `class_members`.

use crate::{
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional, write_returning_one},
    player::{Avatar, ClassId, Participant, PlayerId},
    token::Token,
    web::{Message, Result},
};

/// The most pupils that a class holds, and also the most members who can join it.
pub const LARGEST: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum ClassStatus {
    Active,
    /// Its teachers can still look at it, but its pupils cannot log in.
    Archived,
    Erased,
}

#[derive(sqlx::FromRow)]
pub struct Class {
    pub id: ClassId,
    pub name: String,
    pub status: ClassStatus,
    pub join_token: Option<Token>,
}

impl Class {
    pub fn is_active(&self) -> bool {
        self.status == ClassStatus::Active
    }

    pub fn require_active(&self) -> Result<()> {
        if self.is_active() { Ok(()) } else { Err(Message::new("class-is-archived").into()) }
    }
}

/// A teacher, or a member who has joined by the link.
#[derive(sqlx::FromRow)]
pub struct ClassMember {
    pub id: PlayerId,
    name: Option<String>,
    avatar: Option<Avatar>,
    pub is_teacher: bool,
}

impl ClassMember {
    pub fn participant(&self) -> Participant {
        Participant::new(self.id, self.name.clone(), self.avatar)
    }
}

pub async fn create(tx: &mut Tx, name: &str) -> db::Result<ClassId> {
    let sql = "INSERT INTO classes (name) VALUES ($1) RETURNING id";
    write_returning_one!(tx, sql, name).map(|(id,)| id)
}

pub async fn find(conn: &mut Conn, id: ClassId) -> db::Result<Option<Class>> {
    fetch_optional!(conn, "SELECT * FROM classes WHERE id = $1 AND status <> 'ERASED'", id)
}

pub async fn by_link(conn: &mut Conn, token: &Token) -> db::Result<Option<Class>> {
    fetch_optional!(
        conn,
        "SELECT * FROM classes WHERE join_token = $1 AND status = 'ACTIVE'",
        token
    )
}

/// The active ones first, and then by name.
pub async fn all(conn: &mut Conn) -> db::Result<Vec<Class>> {
    fetch_all!(conn, "SELECT * FROM classes WHERE status <> 'ERASED' ORDER BY status, name, id")
}

pub async fn save(tx: &mut Tx, class: &Class) -> db::Result<()> {
    let sql = "UPDATE classes SET name = $2, status = $3, join_token = $4 WHERE id = $1";
    execute!(tx, sql, class.id, &class.name, class.status, &class.join_token).map(drop)
}

/// Erase its pupils too.
pub async fn erase(tx: &mut Tx, id: ClassId) -> db::Result<()> {
    execute!(tx, "DELETE FROM class_members WHERE class_id = $1", id)?;
    save(tx, &Class { id, name: String::new(), status: ClassStatus::Erased, join_token: None })
        .await
}

pub async fn members(conn: &mut Conn, id: ClassId) -> db::Result<Vec<ClassMember>> {
    let sql = "SELECT p.id, p.name, p.avatar, m.is_teacher FROM class_members m JOIN players p ON p.id = m.player_id
               WHERE m.class_id = $1 ORDER BY m.player_id";
    fetch_all!(conn, sql, id)
}

/// A teacher who opens the link stays a teacher.
pub async fn add_member(
    tx: &mut Tx,
    id: ClassId,
    player: PlayerId,
    is_teacher: bool,
) -> db::Result<()> {
    let sql = "INSERT INTO class_members AS m (class_id, player_id, is_teacher) VALUES ($1, $2, $3)
               ON CONFLICT (player_id, class_id) DO UPDATE SET is_teacher = m.is_teacher OR $3";
    execute!(tx, sql, id, player, is_teacher).map(drop)
}

/// Returns whether they were in it.
pub async fn remove_member(tx: &mut Tx, id: ClassId, player: PlayerId) -> db::Result<bool> {
    let sql = "DELETE FROM class_members WHERE class_id = $1 AND player_id = $2";
    Ok(execute!(tx, sql, id, player)? == 1)
}

/// Each class that the member is in, and whether they teach it.
pub(super) async fn joined_by(
    conn: &mut Conn,
    player: PlayerId,
) -> db::Result<Vec<(ClassId, bool)>> {
    let sql =
        "SELECT class_id, is_teacher FROM class_members WHERE player_id = $1 ORDER BY class_id";
    fetch_all!(conn, sql, player)
}

pub(super) async fn remove_from_all(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM class_members WHERE player_id = $1", player).map(drop)
}
