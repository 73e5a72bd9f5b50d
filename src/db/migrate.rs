//! The compiled-in migrations.

use anyhow::{Context, Result};
use sqlx::migrate::Migrator;

use super::Backend;

static SQLITE: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES: Migrator = sqlx::migrate!("migrations/postgres");

pub async fn run(backend: &Backend) -> Result<()> {
    match backend {
        Backend::Sqlite(pools) => SQLITE.run(&pools.writer).await,
        Backend::Postgres(pools) => POSTGRES.run(&pools.readers).await,
    }
    .context("cannot migrate the database")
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
