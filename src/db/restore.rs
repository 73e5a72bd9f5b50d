//! Putting a backup in a SQLite database's place.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::{
    Conn, Db, Tx, backup,
    files::{self, FileLock},
    migrate::{self, Schema},
    sqlite,
};
use crate::clock::Clock;

/// Verifies `file`, upgrades a copy of it, lets `adjust` change that copy, and only then puts it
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
    verify(file).await.with_context(|| format!("{} is no usable backup", file.display()))?;
    files::prepare_folder(database)?;
    let _lock = FileLock::exclusive(database)?;
    let folder = files::folder_of(database);

    let staged = upgraded_copy(file, folder, &clock, progress).await?;
    let (mut kept, mut replaced, mut _temporary_file) = (None, None, None);
    if database.exists() {
        let kept = kept.insert(backup::name_for(database, "replaced", clock.now())?);
        files::copy_database(database, kept)?;
        if let Ok((conn, file)) = read_in_current_schema(kept, folder, &clock).await {
            (replaced, _temporary_file) = (Some(conn), file);
        }
    }
    let copy = Db::on_sqlite(&staged, clock, None).await?;
    copy.long_transaction(async |tx| adjust(tx, replaced).await).await?;
    copy.close().await;
    files::replace_database(&staged, database)?;
    Ok(kept)
}

/// A temporary copy of `file` in `folder`, with every migration applied.
async fn upgraded_copy(
    file: &Path,
    folder: &Path,
    clock: &Clock,
    progress: impl Fn(u64),
) -> Result<TempPath> {
    let staged = backup::stage(file, folder, progress).await?;
    let copy = Db::on_sqlite(&staged, clock.clone(), None).await?;
    let migrated = copy.migrate().await;
    copy.close().await;
    migrated.map(|()| staged)
}

/// Opens `file` for reading. One from an earlier version is read through an upgraded copy.
async fn read_in_current_schema(
    file: &Path,
    folder: &Path,
    clock: &Clock,
) -> Result<(Conn, Option<TempPath>)> {
    let mut conn = Conn::read_only(file).await?;
    if migrate::inspect(&mut conn).await? != Schema::Older {
        return Ok((conn, None));
    }
    let upgraded = upgraded_copy(file, folder, clock, |_| ()).await?;
    Ok((Conn::Sqlite(sqlite::immutable(&upgraded).await?), Some(upgraded)))
}

async fn verify(file: &Path) -> Result<()> {
    let mut conn = Conn::read_only(file).await?;
    ensure!(migrate::inspect(&mut conn).await? != Schema::Empty, "it is not a cardduel database");
    let damage = conn.damage().await?;
    ensure!(damage.is_empty(), "it is damaged: {}", damage.join("; "));
    Ok(())
}
