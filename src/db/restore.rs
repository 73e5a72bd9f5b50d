//! Putting a backup in a database's place.
//!
//! All the work is done on a SQLite copy of the backup. The database changes only in the last step,
//! which is one rename on SQLite and one transaction on PostgreSQL.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{
    BackupFolder, Conn, Db, Progress, Tx, WorkingCopy,
    backup::Partial,
    copy, files, ids,
    lock::FileLock,
    migrate::{self, Schema},
    sqlite,
};
use crate::{clock::Clock, config::Database};

const KEEPING: &str = "Keeping the old database";

/// The database that a restore is about to replace.
pub struct Replaced {
    pub conn: Conn,
    /// It has given out every id that the backup has, so it may be the same site at a later time.
    pub is_later: bool,
}

/// Verifies and upgrades a copy of `file`, lets `adjust` change it, and puts it in the database's
/// place. `adjust` gets no replaced database if that is missing or cannot be opened. Returns what
/// `adjust` did, and the path where the replaced database is kept.
pub async fn restore<T>(
    file: &Path,
    database: &Database,
    clock: Clock,
    progress: Progress<'_>,
    adjust: impl AsyncFnOnce(&mut Tx, Option<Replaced>) -> super::Result<T>,
) -> Result<(T, Option<PathBuf>)> {
    ensure!(file.is_file(), "there is no file {}", file.display());
    let (target, folder) = (Target::lock(database, &clock).await?, BackupFolder::of(database));
    let workspace = Workspace::new(database);
    let staged = workspace.new_file()?;
    staged.fill_from_file(file, "Copying", progress).await?;
    let unusable = || format!("{} is no usable backup", file.display());
    let copy = WorkingCopy::verify(staged, clock.clone(), progress).await.with_context(unusable)?;

    let kept = target.keep(&folder, &clock, progress).await?;
    let opened = match &kept {
        Some(kept) => open_upgraded(kept, &workspace, &clock, progress).await.ok(),
        None => None,
    };
    let (replaced, _upgraded_copy) = opened.unzip();
    // This also sets the clock to the backup's site time, so it comes after opening the old database.
    copy.db.migrate().await?;
    let work = async |tx: &mut Tx| -> super::Result<_> {
        let replaced = match replaced {
            Some(conn) => take_over_ids(tx, conn).await?,
            None => None,
        };
        let is_later = replaced.as_ref().is_some_and(|replaced| replaced.is_later);
        Ok((adjust(tx, replaced).await?, is_later))
    };
    let (adjusted, is_later) = copy.db.long_transaction(work).await?;
    let staged = copy.close().await;

    let todays = folder.daily(clock.today());
    if !is_later && todays.is_file() {
        // It may be all that is left of the latest games, and the restored site would write over it.
        let spare = folder.new_file()?;
        spare.fill_from_file(&todays, "Keeping today's backup", progress).await?;
        spare.rename(&folder.replaced(clock.now())).await?;
    }
    target.replace(staged, progress).await?;
    Ok((adjusted, kept))
}

/// A database that nothing else can use meanwhile.
enum Target {
    Sqlite { path: PathBuf, _lock: FileLock },
    Postgres(Db),
}

impl Target {
    async fn lock(database: &Database, clock: &Clock) -> Result<Self> {
        Ok(match database {
            Database::Sqlite(path) => {
                Self::Sqlite { _lock: FileLock::exclusive(path)?, path: files::follow_links(path) }
            }
            Database::Postgres(url) => {
                Self::Postgres(Db::alone_on_postgres(url, clock.clone()).await?)
            }
        })
    }

    /// Makes a backup of the database, unless there is none.
    async fn keep(
        &self,
        folder: &BackupFolder,
        clock: &Clock,
        progress: Progress<'_>,
    ) -> Result<Option<PathBuf>> {
        let kept = match self {
            Self::Sqlite { path, .. } if !path.exists() => return Ok(None),
            Self::Sqlite { path, .. } => {
                let kept = folder.new_file()?;
                kept.fill_from_file(path, KEEPING, progress).await?;
                fold_wal_if_possible(&kept.path).await;
                kept
            }
            Self::Postgres(db) => {
                let advice =
                    "cannot keep a backup of it. Restore into a new, empty database instead";
                let mut conn = db.long_read().await?;
                if migrate::inspect(&mut conn).await.context(advice)? == Schema::Empty {
                    return Ok(None);
                }
                let kept = folder.new_file()?;
                kept.fill_from(&mut conn, progress).await.context(advice)?;
                kept
            }
        };
        let path = folder.replaced(clock.now());
        kept.rename(&path).await.map(|()| Some(path))
    }

    async fn replace(self, staged: Partial, progress: Progress<'_>) -> Result<()> {
        ensure!(!has_wal(&staged.path), "{} did not close cleanly", staged.path.display());
        match &self {
            Self::Sqlite { path, .. } => {
                // A kill between the next two steps then leaves the old database with all its moves.
                fold_wal_if_possible(path).await;
                files::remove_journals(path)?;
                staged.rename(path).await
            }
            Self::Postgres(db) => {
                let mut source = Conn::Sqlite(sqlite::immutable(&staged.path).await?);
                let work = async |tx: &mut Tx| {
                    migrate::run_inside(tx).await?;
                    copy::to_postgres(&mut source, tx, progress).await
                };
                db.long_transaction(work).await
            }
        }
    }
}

/// A temporary folder on the database's disk, since a rename cannot cross disks. A restore that was
/// killed leaves it behind, and the next one clears it.
struct Workspace {
    folder: PathBuf,
    database: PathBuf,
}

impl Workspace {
    fn new(database: &Database) -> Self {
        let database = database.local_path();
        let folder = files::companion(&database, ".restoring");
        fs::remove_dir_all(&folder).ok();
        Self { folder, database }
    }

    fn new_file(&self) -> Result<Partial> {
        Partial::new(&self.folder, &self.database)
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.folder).ok();
    }
}

/// Opens `file` for reading. One from an earlier version is read through an upgraded copy.
async fn open_upgraded(
    file: &Path,
    workspace: &Workspace,
    clock: &Clock,
    progress: Progress<'_>,
) -> Result<(Conn, Option<Partial>)> {
    ensure!(!has_wal(file), "its latest moves cannot be read");
    let mut conn = Conn::Sqlite(sqlite::immutable(file).await?);
    match migrate::inspect(&mut conn).await {
        Ok(Schema::Older { .. }) => {}
        _ => return Ok((conn, None)),
    }
    let copy = workspace.new_file()?;
    copy.fill_from_file(file, "Reading the old database", progress).await?;
    let db = Db::on_sqlite(&copy.path, clock.clone()).await?;
    let migrated = db.migrate().await;
    db.close().await;
    migrated?;
    Ok((Conn::Sqlite(sqlite::immutable(&copy.path).await?), Some(copy)))
}

/// Links and open pages still name the ids that were given out since the backup.
async fn take_over_ids(tx: &mut Tx, mut conn: Conn) -> super::Result<Option<Replaced>> {
    let Ok(theirs) = ids::highest(&mut conn).await else { return Ok(None) };
    let ours = ids::highest(tx).await?;
    let is_later = ours.iter().all(|(table, id)| theirs.get(table) >= Some(id));
    ids::raise(tx, &theirs).await?;
    Ok(Some(Replaced { conn, is_later }))
}

/// A damaged database keeps its WAL. SQLite would delete that of a file with no content.
async fn fold_wal_if_possible(database: &Path) {
    if has_wal(database) && files::has_content(database) {
        sqlite::fold_wal(database).await.ok();
    }
}

fn has_wal(database: &Path) -> bool {
    files::has_content(&files::companion(database, "-wal"))
}
