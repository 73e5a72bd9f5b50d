//! Putting a backup in a SQLite database's place.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{
    Conn, Db, Tx, backup,
    files::{self, Owner},
    lock::FileLock,
    migrate::{self, Schema},
    sqlite,
};
use crate::clock::Clock;

/// Copies `file`, verifies and upgrades the copy, lets `adjust` change it, and only then puts it
/// in the database's place. `adjust` can read the database that is being replaced, unless that
/// is missing or damaged. Returns the path where the replaced database is kept, if there was one.
pub async fn restore(
    file: &Path,
    database: &Path,
    clock: Clock,
    progress: impl Fn(u64),
    adjust: impl AsyncFnOnce(&mut Tx, Option<Conn>) -> super::Result<()>,
) -> Result<Option<PathBuf>> {
    ensure!(file.is_file(), "there is no file {}", file.display());
    let _lock = FileLock::exclusive(database)?;
    let staged = WorkingCopy::of(file, database, progress).await?;
    let unusable = || format!("{} is no usable backup", file.display());
    let copy = Db::on_sqlite(&staged.path, clock.clone()).await.with_context(unusable)?;
    verify(&mut copy.read().await?).await.with_context(unusable)?;
    copy.migrate().await?;

    let (mut kept, mut replaced, mut _working_copy) = (None, None, None);
    if database.exists() {
        let kept = kept.insert(backup::keep_replaced(database, clock.now())?);
        if let Ok((conn, copy)) = read_in_current_schema(kept, database, &clock).await {
            (replaced, _working_copy) = (Some(conn), copy);
        }
    }
    copy.long_transaction(async |tx| adjust(tx, replaced).await).await?;
    copy.close().await;
    files::replace_database(&staged.path, database)?;
    Ok(kept)
}

/// A temporary copy of a file, on the database's disk. SQLite cannot open the original if that
/// has a WAL or has had one, and its folder is read-only.
struct WorkingCopy {
    path: PathBuf,
    _folder: TempDir,
}

impl WorkingCopy {
    async fn of(file: &Path, database: &Path, progress: impl Fn(u64)) -> Result<Self> {
        let database = files::follow_links(database);
        let folder = TempDir::with_prefix_in(".restoring-", files::folder_of(&database))?;
        let path = folder.path().join("copy.db");
        let (from, to, owner) = (file.to_owned(), path.clone(), Owner::of(&database));
        let copying = tokio::task::spawn_blocking(move || files::copy_database(&from, &to, &owner));
        backup::report_growth(copying, &path, progress).await??;
        Ok(Self { path, _folder: folder })
    }
}

/// Opens `file` for reading. One from an earlier version is read through an upgraded copy.
async fn read_in_current_schema(
    file: &Path,
    database: &Path,
    clock: &Clock,
) -> Result<(Conn, Option<WorkingCopy>)> {
    let mut conn = Conn::read_only(file).await?;
    if !matches!(migrate::inspect(&mut conn).await?, Schema::Older { .. }) {
        return Ok((conn, None));
    }
    let copy = WorkingCopy::of(file, database, |_| ()).await?;
    let db = Db::on_sqlite(&copy.path, clock.clone()).await?;
    let migrated = db.migrate().await;
    db.close().await;
    migrated?;
    Ok((Conn::Sqlite(sqlite::immutable(&copy.path).await?), Some(copy)))
}

async fn verify(conn: &mut Conn) -> Result<()> {
    ensure!(migrate::inspect(conn).await? != Schema::Empty, "it is not a cardduel database");
    let damage = conn.damage().await?;
    ensure!(damage.is_empty(), "it is damaged: {}", damage.join("; "));
    Ok(())
}
