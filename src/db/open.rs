//! The ways to open a database.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};

use url::Url;

use super::{
    Backend, BackupFolder, Conn, Db, Writer,
    files::{self, Owner},
    lock::FileLock,
    migrate::{self, Schema},
    postgres,
    postgres_lock::{self, PostgresLock},
    sqlite,
};
use crate::{clock::Clock, config::Database};

type TakeLock = fn(&Path) -> Result<FileLock>;

impl Db {
    /// Creates the database if need be, and migrates it after a backup.
    pub async fn open(database: &Database, clock: Clock) -> Result<Self> {
        let opening = async {
            if let Database::Sqlite(path) = database {
                create_or_upgrade(path, &clock).await?;
            }
            let (db, schema) = Self::connect(database, clock, FileLock::shared).await?;
            match database {
                Database::Postgres(url) if schema != Schema::Current => {
                    db.upgrade_postgres(url).await?
                }
                _ => db.migrate().await?,
            }
            anyhow::Ok(db)
        };
        opening.await.with_context(|| format!("cannot open {database}"))
    }

    /// Like [`Self::open`], for a PostgreSQL database whose rows are about to be replaced.
    pub async fn open_to_fill(url: &Url, clock: Clock) -> Result<Self> {
        let opening = async {
            let db = Self::alone_on_postgres(url, clock).await?;
            db.migrate().await.map(|()| db)
        };
        opening.await.with_context(|| format!("cannot open {}", Database::Postgres(url.clone())))
    }

    /// Opens a database of any version, and changes nothing.
    pub(super) async fn open_as_it_is(database: &Database, clock: Clock) -> Result<Self> {
        Ok(Self::connect(database, clock, FileLock::shared).await?.0)
    }

    /// Like [`Self::open`], and refuses a SQLite file that another site serves or that is cut short.
    pub async fn open_to_serve(database: &Database, clock: Clock) -> Result<Self> {
        let Database::Sqlite(path) = database else { return Self::open(database, clock).await };
        let cannot_open = || format!("cannot open {database}");
        let lock = FileLock::serving(path).with_context(cannot_open)?;
        let mut db = Self::open(database, clock).await?;
        db.read().await?.read_every_table().await.with_context(cannot_open)?;
        db.locks.push(Arc::new(lock));
        Ok(db)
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
            db.load_site_time().await?;
            Ok(db)
        };
        opening.await.with_context(|| format!("cannot open {database}"))
    }

    async fn connect(database: &Database, clock: Clock, lock: TakeLock) -> Result<(Self, Schema)> {
        match database {
            Database::Sqlite(path) => {
                let lock = lock(path)?;
                let schema = inspect_file(path).await?;
                let mut db = Self::on_sqlite(path, clock).await?;
                db.locks.push(Arc::new(lock));
                Ok((db, schema))
            }
            Database::Postgres(url) => {
                let db = Self::on_postgres(url, clock).await?;
                let mut conn = db.long_read().await?;
                postgres_lock::refuse_during_restore(&mut conn).await?;
                let schema = migrate::inspect(&mut conn).await?;
                Ok((db, schema))
            }
        }
    }

    async fn on_postgres(url: &Url, clock: Clock) -> Result<Self> {
        let backend = Backend::Postgres(postgres::Pools::connect(url).await?);
        Ok(Self { backend, clock, wakeups: Arc::default(), locks: Vec::new() })
    }

    /// Refuses while a node or a command uses the database, and keeps them out from then on.
    pub(super) async fn alone_on_postgres(url: &Url, clock: Clock) -> Result<Self> {
        // This explains a server that cannot be used at all.
        postgres::Pools::connect(url).await?.close().await;
        let lock = PostgresLock::take(url, postgres::IN_USE, "2s").await?;
        let lock = lock.context(
            "the site or another command is running on it. Stop the site first, on every node",
        )?;
        let mut db = Self::on_postgres(url, clock).await?;
        db.locks.push(Arc::new(lock));
        Ok(db)
    }

    async fn upgrade_postgres(&self, url: &Url) -> Result<()> {
        // Nodes that start together take turns, and the later ones find nothing left to do.
        let _turn = PostgresLock::take(url, postgres_lock::UPGRADE, "0").await?;
        let folder = BackupFolder::of(&Database::Postgres(url.clone()));
        let mut conn = self.long_read().await?;
        match migrate::inspect(&mut conn).await? {
            Schema::Current => {}
            Schema::Empty => refuse_after_loss(folder.find_any())?,
            Schema::Older { applied } => match folder.new_file() {
                Ok(_) => back_up_before_migration(&mut conn, &folder, applied).await?,
                // A node needs no disk of its own, and the upgrade is one transaction.
                Err(error) => tracing::error!(%error, "cannot back up before the upgrade"),
            },
        }
        drop(conn);
        self.migrate().await
    }

    pub(super) async fn on_sqlite(path: &Path, clock: Clock) -> Result<Self> {
        files::make_private(path);
        let (pools, wakeups) = (sqlite::Pools::connect(path).await?, Arc::default());
        let writer = Writer::start(pools.clone(), clock.clone(), Arc::clone(&wakeups));
        Ok(Self { backend: Backend::Sqlite(pools, writer), clock, wakeups, locks: Vec::new() })
    }

    pub(super) async fn migrate(&self) -> Result<()> {
        let mut writer = match &self.backend {
            Backend::Sqlite(pools, _) => Conn::Sqlite(pools.writer().await?),
            Backend::Postgres(pools) => Conn::Postgres(pools.writer().await?),
        };
        writer.prepare_for_long_work().await?;
        migrate::run(&mut writer).await.context("the upgrade failed, and has changed nothing")?;
        Ok(self.load_site_time().await?)
    }

    /// A new SQLite database named `test.db`, which lasts as long as its folder.
    #[cfg(test)]
    pub async fn temporary() -> (Self, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let clock = crate::config::Config::from_pairs([]).unwrap().new_clock();
        (Self::open(&Database::Sqlite(folder.path().join("test.db")), clock).await.unwrap(), folder)
    }
}

/// The schema changes only under the exclusive lock, so never under a site of an earlier version.
async fn create_or_upgrade(path: &Path, clock: &Clock) -> Result<()> {
    let shared = FileLock::shared(path)?;
    if inspect_file(path).await? == Schema::Current {
        return Ok(());
    }
    drop(shared);
    let _exclusive = FileLock::exclusive(path)?;
    let owner = Owner::of(path);
    match inspect_file(path).await? {
        Schema::Current => return Ok(()),
        Schema::Empty => tracing::info!("creating a new, empty database at {}", path.display()),
        Schema::Older { applied } => {
            let folder = BackupFolder::of(&Database::Sqlite(path.into()));
            back_up_before_migration(&mut Conn::read_only(path).await?, &folder, applied).await?;
        }
    }
    if !path.exists() {
        files::create_private(&files::follow_links(path))?;
    }
    let db = Db::on_sqlite(path, clock.clone()).await?;
    let migrated = db.migrate().await;
    db.close().await;
    owner.receive(&files::follow_links(path));
    migrated
}

async fn back_up_before_migration(
    conn: &mut Conn,
    folder: &BackupFolder,
    version: usize,
) -> Result<()> {
    let path = folder.before_migration(version);
    tracing::info!("backing up to {} before the upgrade", path.display());
    folder.write(conn, &path).await.context("cannot back it up before the upgrade")
}

/// Only reads, since even opening a file for writing can change it.
async fn inspect_file(path: &Path) -> Result<Schema> {
    let wal = files::companion(path, "-wal");
    // SQLite would delete the WAL of a file that has no content.
    let (schema, lone_wal) = match files::has_content(path) {
        true => (migrate::inspect(&mut Conn::read_only(path).await?).await?, None),
        false => (Schema::Empty, files::has_content(&wal).then_some(wal)),
    };
    if schema == Schema::Empty {
        refuse_after_loss(
            BackupFolder::of(&Database::Sqlite(path.into())).find_any().or(lone_wal),
        )?;
    }
    Ok(schema)
}

/// An empty database is an error where a site has had data. The new site's backups would push out
/// the good ones.
fn refuse_after_loss(evidence: Option<PathBuf>) -> Result<()> {
    let Some(evidence) = evidence else { return Ok(()) };
    bail!(
        "it is missing or empty, but {} shows that a site has had data here. To get the data \
         back, run `cardduel restore FILE` on a backup. To start afresh, move this database's \
         files and its backups out of the data folder",
        evidence.display(),
    )
}
