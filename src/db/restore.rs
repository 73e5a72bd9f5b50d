//! Putting a backup in a SQLite database's place.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{
    Conn, Db, Tx, backup,
    conn::Held,
    files::{self, Lock},
    migrate::{self, Schema},
    sqlite,
};

/// Verifies `file`, migrates a copy of it, lets `adjust` change the copy, and only then swaps it
/// in. Gives the path where the replaced database is kept, if there was one.
pub async fn restore(
    file: &Path,
    database: &Path,
    progress: impl Fn(u64),
    adjust: impl AsyncFnOnce(&mut Tx) -> super::Result<()>,
) -> Result<Option<PathBuf>> {
    ensure!(file.is_file(), "there is no file {}", file.display());
    verify(file).await.with_context(|| format!("{} is no usable backup", file.display()))?;
    files::prepare_folder(database)?;
    let _lock = Lock::exclusive(database)?;

    let staged = backup::stage(file, files::folder_of(database), progress).await?;
    let copy = Db::on_sqlite(&staged, None).await?;
    copy.migrate().await?;
    let mut tx = copy.write().await?;
    adjust(&mut tx).await?;
    tx.commit().await?;
    copy.close().await;

    // A WAL left by a crash goes with the old file. Beside the new one it would corrupt it.
    let kept = backup::name_for(database, "replaced")?;
    files::move_database(database, &kept)?;
    files::move_database(&staged, database)?;
    Ok(kept.exists().then_some(kept))
}

async fn verify(file: &Path) -> Result<()> {
    let pool = sqlite::read_only(file).await?;
    let mut conn = Conn::Sqlite(Held::Pooled(pool.acquire().await?));
    ensure!(migrate::inspect(&mut conn).await? != Schema::Empty, "it is not a cardduel database");
    let damage = conn.damage().await?;
    ensure!(damage.is_empty(), "it is damaged: {}", damage.join("; "));
    drop(conn);
    pool.close().await;
    Ok(())
}
