//! The ways to open a database.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};

use super::{
    Backend, Conn, Db, Writer, backup,
    files::{self, FileLock},
    migrate::{self, Schema},
    postgres, sqlite,
};
use crate::{clock::Clock, config::Database};

type TakeLock = fn(&Path) -> Result<FileLock>;

impl Db {
    /// Creates the database if need be, and migrates it. SQLite is backed up first.
    pub async fn open(database: &Database, clock: Clock) -> Result<Self> {
        let opening = async {
            let (db, schema) = Self::connect(database, clock, FileLock::shared).await?;
            if let (Schema::Older, Database::Sqlite(path)) = (schema, database) {
                let copy = backup::name_for(path, "before-migration", db.clock.now())?;
                tracing::info!("backing up to {} before the upgrade", copy.display());
                backup::write(path, &copy, |_| ()).await?;
            }
            db.migrate().await.map(|()| db)
        };
        opening.await.with_context(|| format!("cannot open {database}"))
    }

    /// For commands on a site's data. It creates and migrates nothing.
    pub async fn open_existing(database: &Database, clock: Clock) -> Result<Self> {
        Self::existing(database, clock, FileLock::shared).await
    }

    /// Like [`Self::open_existing`], and refuses while a site runs on a SQLite file.
    pub async fn open_exclusively(database: &Database, clock: Clock) -> Result<Self> {
        Self::existing(database, clock, FileLock::exclusive).await
    }

    async fn existing(database: &Database, clock: Clock, lock: TakeLock) -> Result<Self> {
        database.must_exist()?;
        let opening = async {
            let (db, schema) = Self::connect(database, clock, lock).await?;
            ensure!(
                schema == Schema::Current,
                "its schema is not up to date. Run `cardduel migrate`"
            );
            Ok(db)
        };
        opening.await.with_context(|| format!("cannot open {database}"))
    }

    async fn connect(database: &Database, clock: Clock, lock: TakeLock) -> Result<(Self, Schema)> {
        match database {
            Database::Sqlite(path) => {
                files::prepare_folder(path)?;
                let lock = lock(path)?;
                let mut schema = Schema::Empty;
                // Looked at read-only first, since even opening for writing can change the file.
                if path.exists() {
                    schema = migrate::inspect(&mut Conn::read_only(path).await?).await?;
                }
                Ok((Self::on_sqlite(path, clock, Some(lock)).await?, schema))
            }
            Database::Postgres(url) => {
                let backend = Backend::Postgres(postgres::Pools::connect(url).await?);
                let db = Self { backend, clock, wakeups: Arc::default(), _file_lock: None };
                let schema = migrate::inspect(&mut db.read().await?).await?;
                Ok((db, schema))
            }
        }
    }

    pub(super) async fn on_sqlite(
        path: &Path,
        clock: Clock,
        lock: Option<FileLock>,
    ) -> Result<Self> {
        let (pools, wakeups) = (sqlite::Pools::connect(path).await?, Arc::default());
        let writer = Writer::start(pools.clone(), clock.clone(), Arc::clone(&wakeups));
        let backend = Backend::Sqlite(pools, writer);
        Ok(Self { backend, clock, wakeups, _file_lock: lock.map(Arc::new) })
    }

    pub(super) async fn migrate(&self) -> Result<()> {
        let mut writer = match &self.backend {
            Backend::Sqlite(pools, _) => Conn::Sqlite(pools.writer().await?),
            Backend::Postgres(pools) => Conn::Postgres(pools.writer().await?),
        };
        migrate::run(&mut writer).await.context("the upgrade failed, and has changed nothing")
    }

    /// A new SQLite database named `test.db`, which lasts as long as its folder.
    #[cfg(test)]
    pub async fn temporary() -> (Self, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let clock = crate::config::Config::from_pairs([]).unwrap().new_clock();
        (Self::open(&Database::Sqlite(folder.path().join("test.db")), clock).await.unwrap(), folder)
    }
}
