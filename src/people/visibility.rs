//! Who may see a player, and who may see what belongs to a class.

use super::classes::{self, Class};
use crate::{
    accounts::queries::Member,
    db::{self, Conn, fetch_optional},
    player::{ClassId, PlayerId},
    web::{Error, Result, Viewer},
};

/// Whether the viewer may know that this player exists. A block makes no difference to that.
pub async fn may_see(
    conn: &mut Conn,
    viewer: Option<&Viewer>,
    member: &Member,
) -> db::Result<bool> {
    let Some(viewer) = viewer.filter(|viewer| viewer.is_pupil() || member.is_pupil) else {
        return Ok(!member.is_pupil);
    };
    let sql = "SELECT are_peers OR has_staff FROM player_pairs WHERE viewer_id = $1 AND id = $2";
    Ok(fetch_optional!(conn, sql, viewer.id, member.id)? == Some((true,)))
}

/// The classes that a viewer is in. A visitor is in none.
#[derive(Default)]
pub struct Memberships {
    is_admin: bool,
    pupil_of: Option<ClassId>,
    /// Each with whether they teach it.
    joined: Vec<(ClassId, bool)>,
}

impl Memberships {
    /// It takes a query only for a teacher, or a member who has joined a class.
    pub async fn of(conn: &mut Conn, viewer: Option<&Viewer>) -> db::Result<Self> {
        let Some(&Viewer { id, is_admin, pupil_of, has_classes, .. }) = viewer else {
            return Ok(Self::default());
        };
        let joined = if has_classes { classes::joined_by(conn, id).await? } else { Vec::new() };
        Ok(Self { is_admin, pupil_of, joined })
    }

    /// Whether something that is for these classes is for the viewer. What is for no class is for
    /// everyone but pupils.
    pub fn includes(&self, classes: &[ClassId]) -> bool {
        let is_mine =
            |class| self.pupil_of == Some(class) || self.joined.iter().any(|(id, _)| *id == class);
        if classes.is_empty() {
            self.pupil_of.is_none()
        } else {
            classes.iter().copied().any(is_mine)
        }
    }

    pub fn may_see(&self, classes: &[ClassId]) -> bool {
        self.is_admin || self.includes(classes)
    }

    /// An admin may do all that a teacher may, in every class.
    pub fn may_teach(&self, class: ClassId) -> bool {
        self.is_admin || self.joined.contains(&(class, true))
    }

    /// The other active classes that the viewer may teach.
    pub async fn taught_besides(&self, conn: &mut Conn, class: ClassId) -> db::Result<Vec<Class>> {
        let mut all = classes::all(conn).await?;
        all.retain(|other| other.is_active() && other.id != class && self.may_teach(other.id));
        Ok(all)
    }
}

/// The proof that a player teaches this class, or is an admin. Real names can be read only with it.
pub struct Teacher {
    pub id: PlayerId,
    pub class: Class,
    /// It keeps other modules from making one.
    _checked: (),
}

impl Teacher {
    pub async fn find(conn: &mut Conn, id: PlayerId, class: ClassId) -> db::Result<Option<Self>> {
        let sql = "SELECT c.* FROM classes c, players p
                   WHERE c.id = $2 AND c.status <> 'ERASED' AND p.id = $1 AND p.status = 'ACTIVE'
                     AND (p.is_admin OR (SELECT is_teacher FROM class_members WHERE player_id = $1 AND class_id = $2))";
        let found: Option<Class> = fetch_optional!(conn, sql, id, class)?;
        Ok(found.map(|class| Self { id, class, _checked: () }))
    }

    /// For anyone else, the class does not exist.
    pub async fn require(conn: &mut Conn, id: PlayerId, class: ClassId) -> Result<Self> {
        Self::find(conn, id, class).await?.ok_or(Error::NotFound)
    }
}
