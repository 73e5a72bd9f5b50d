//! The ways to open a database.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{
    Backend, Conn, Db, backup,
    files::{self, Lock},
    migrate::{self, Schema},
    postgres, sqlite,
};
use crate::config::Database;

impl Db {
    /// Creates the database if need be, and migrates it. SQLite is backed up first.
    pub async fn open(database: &Database) -> Result<Self> {
        let opening = async {
            let (db, schema) = Self::connect(database, Lock::shared).await?;
            if let (Schema::Older, Database::Sqlite(path)) = (schema, database) {
                let copy = backup::name_for(path, "before-migration")?;
                eprintln!("Backing up to {} before migrating.", copy.display());
                backup::write(path, &copy, |_| ()).await?;
            }
            db.migrate().await.map(|()| db)
        };
        opening.await.with_context(|| format!("cannot open {database}"))
    }

    /// For commands on a site's data. It creates and migrates nothing.
    pub async fn open_existing(database: &Database) -> Result<Self> {
        Self::existing(database, Lock::shared).await
    }

    /// Like [`Self::open_existing`], and refuses while a site runs on a SQLite file.
    pub async fn open_alone(database: &Database) -> Result<Self> {
        Self::existing(database, Lock::exclusive).await
    }

    async fn existing(database: &Database, lock: fn(&Path) -> Result<Lock>) -> Result<Self> {
        database.must_exist()?;
        let opening = async {
            let (db, schema) = Self::connect(database, lock).await?;
            ensure!(
                schema == Schema::Current,
                "its schema is not up to date. Run `cardduel migrate`"
            );
            Ok(db)
        };
        opening.await.with_context(|| format!("cannot open {database}"))
    }

    async fn connect(
        database: &Database,
        lock: fn(&Path) -> Result<Lock>,
    ) -> Result<(Self, Schema)> {
        match database {
            Database::Sqlite(path) => {
                files::prepare_folder(path)?;
                let lock = lock(path)?;
                let mut schema = Schema::Empty;
                // Looked at read-only first, since even opening for writing can change the file.
                if path.exists() {
                    schema = migrate::inspect(&mut Conn::read_only(path).await?).await?;
                }
                Ok((Self::on_sqlite(path, Some(lock)).await?, schema))
            }
            Database::Postgres(url) => {
                let db = Self::new(Backend::Postgres(postgres::Pools::connect(url).await?), None);
                let schema = migrate::inspect(&mut db.read().await?).await?;
                Ok((db, schema))
            }
        }
    }

    pub(super) async fn on_sqlite(path: &Path, lock: Option<Lock>) -> Result<Self> {
        Ok(Self::new(Backend::Sqlite(sqlite::Pools::connect(path).await?), lock))
    }

    pub(super) async fn migrate(&self) -> Result<()> {
        migrate::run(&mut self.backend.writer().await?).await.context("a migration failed")
    }
}
