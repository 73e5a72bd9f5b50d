//! The compiled-in migrations, and how a database's schema compares with them.

use anyhow::{Result, bail};
use sqlx::{Connection, QueryBuilder, migrate::Migrator};

use super::{Conn, Tx, fetch_all, fetch_one, on_both};
use crate::player::{Name, search_terms};

static SQLITE: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES: Migrator = sqlx::migrate!("migrations/postgres");
const INDEXES_NAMES: i64 = 36;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Schema {
    Empty,
    Older { applied: usize },
    Current,
}

/// Why a file cannot be a site's database.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it is not a cardduel database")]
    NotOurs,
    #[error(
        "it is from a newer version of cardduel (migration {0}), and was left untouched. \
         Upgrade cardduel, or restore a backup from before the upgrade"
    )]
    TooNew(i64),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

/// Whether a SQLite database began with our first migration. Other programs use sqlx's table too.
pub async fn is_ours(conn: &mut Conn) -> super::Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations')";
    if fetch_one!(conn, sql).is_ok_and(|(has_history,): (bool,)| !has_history) {
        return Ok(false);
    }
    let sql = "SELECT EXISTS (SELECT 1 FROM _sqlx_migrations WHERE checksum = $1)";
    let first = SQLITE.iter().next().map(|first| first.checksum.to_vec());
    fetch_one!(conn, sql, first).map(|(is_ours,)| is_ours)
}

/// Only reads. A schema from a newer version is an error.
pub async fn inspect(conn: &mut Conn) -> Result<Schema> {
    Ok(match count_applied(conn).await? {
        0 => Schema::Empty,
        applied if applied < SQLITE.iter().len() => Schema::Older { applied },
        _ => Schema::Current,
    })
}

pub async fn count_applied(conn: &mut Conn) -> Result<usize> {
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
        bail!(Unusable::TooNew(*version));
    }
    Ok(applied.len())
}

/// The part of migration [`INDEXES_NAMES`] that SQL cannot do. It gives each name that has no
/// look-alike key that key, its search terms, and today's key unless another name has that.
macro_rules! index_names {
    ($tx:ident) => {
        let sql = "SELECT id, name FROM players WHERE lookalike_key IS NULL ORDER BY id";
        let players: Vec<(i64, String)> = sqlx::query_as(sql).fetch_all(&mut *$tx).await?;
        for (id, name) in players {
            let (terms, name) = (search_terms::terms(&name), Name::stored(name));
            let sql = "UPDATE players SET lookalike_key = $2, name_key = CASE
                           WHEN EXISTS (SELECT 1 FROM players WHERE name_key = $3) THEN name_key ELSE $3 END
                       WHERE id = $1";
            let update = sqlx::query(sql).bind(id).bind(name.lookalike_key()).bind(name.key());
            update.execute(&mut *$tx).await?;
            if !terms.is_empty() {
                let mut insert = QueryBuilder::new("INSERT INTO name_terms (tier, term, player_id) ");
                insert.push_values(terms, |mut row, (tier, term)| {
                    row.push_bind(tier).push_bind(term).push_bind(id);
                });
                insert.build().execute(&mut *$tx).await?;
            }
        }
    };
}

/// Applies every pending migration in one transaction. If the process is killed half way, the
/// database is still as the earlier version left it.
pub async fn run(conn: &mut Conn) -> Result<()> {
    let applied = count_applied(conn).await?;
    let migrator = if matches!(conn, Conn::Postgres(_)) { &POSTGRES } else { &SQLITE };
    let pending = migrator.iter().skip(applied);
    let steps = pending.len();
    // A new database is ready in a moment, so only an upgrade reports its progress.
    let is_upgrade = applied > 0 && steps > 0;
    on_both!(conn, |native| {
        let mut tx = native.begin().await?;
        for (step, migration) in (1..).zip(pending) {
            if is_upgrade {
                tracing::info!("upgrading, step {step} of {steps}: {}", migration.description);
            }
            migrator.run_to(migration.version, &mut *tx).await?;
            if migration.version == INDEXES_NAMES {
                index_names!(tx);
            }
        }
        if steps == 0 {
            // This applies nothing, and fails if an applied migration differs from ours.
            migrator.run(&mut *tx).await?;
        }
        tx.commit().await?;
    });
    if is_upgrade {
        tracing::info!("the upgrade is complete");
    }
    Ok(())
}

/// Like [`run`], as part of a long PostgreSQL transaction, whose connection is not used again.
pub async fn run_inside(tx: &mut Tx) -> Result<()> {
    // sqlx now knows of a transaction, and so makes savepoints where it would begin and commit.
    on_both!(tx, |native| std::mem::forget(native.begin().await?));
    run(tx).await?;
    Ok(tx.finish_bulk_load().await?)
}

/// Gives a new SQLite file the schema that the first `count` migrations make.
pub async fn create_on_sqlite(conn: &mut Conn, count: usize) -> Result<()> {
    let (Conn::Sqlite(pooled), Some(last)) = (conn, SQLITE.iter().take(count).next_back()) else {
        bail!("only SQLite can be given a schema of {count} migrations");
    };
    Ok(SQLITE.run_to(last.version, &mut **pooled).await?)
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
