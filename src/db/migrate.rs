//! The compiled-in migrations, and how a database's schema compares with them.

use anyhow::{Result, bail};
use sqlx::migrate::Migrator;

use super::{Conn, fetch_all, fetch_one, on_both};

static SQLITE: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES: Migrator = sqlx::migrate!("migrations/postgres");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Schema {
    Empty,
    Older,
    Current,
}

/// Only reads. A schema from a newer version is an error.
pub async fn inspect(conn: &mut Conn) -> Result<Schema> {
    let has_history = match conn {
        Conn::Sqlite(_) => {
            "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations')"
        }
        Conn::Postgres(_) => "SELECT to_regclass('_sqlx_migrations') IS NOT NULL",
    };
    let (has_history,): (bool,) = fetch_one!(conn, has_history)?;
    let applied: Vec<(i64,)> = match has_history {
        true => fetch_all!(conn, "SELECT version FROM _sqlx_migrations")?,
        false => Vec::new(),
    };
    if let Some((version,)) = applied.iter().find(|(version,)| !SQLITE.version_exists(*version)) {
        bail!(
            "it is from a newer version of cardduel (migration {version}), and was left untouched. \
             Upgrade cardduel, or restore a backup from before the upgrade"
        );
    }
    Ok(match applied.len() {
        0 => Schema::Empty,
        count if count < SQLITE.iter().len() => Schema::Older,
        _ => Schema::Current,
    })
}

/// On PostgreSQL this takes a lock, so nodes can start together.
pub async fn run(conn: &mut Conn) -> Result<()> {
    let migrator = if matches!(conn, Conn::Sqlite(_)) { &SQLITE } else { &POSTGRES };
    Ok(on_both!(conn, |native| migrator.run(native).await)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_databases_have_the_same_migrations() {
        let names = |migrator: &Migrator| -> Vec<_> {
            migrator.iter().map(|step| (step.version, step.description.clone())).collect()
        };
        assert_eq!(names(&SQLITE), names(&POSTGRES));
    }
}
