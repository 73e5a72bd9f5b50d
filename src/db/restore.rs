//! Putting a backup in a SQLite database's place.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{
    Conn, Db, Tx, backup,
    files::{self, Lock},
    migrate::{self, Schema},
};

/// Verifies `file`, migrates a copy of it, lets `adjust` change the copy in the light of the
/// old database, and only then swaps it in.
/// Gives the path where the replaced database is kept, if there was one.
pub async fn restore(
    file: &Path,
    database: &Path,
    progress: impl Fn(u64),
    adjust: impl AsyncFnOnce(&mut Tx, Option<&mut Conn>) -> super::Result<()>,
) -> Result<Option<PathBuf>> {
    ensure!(file.is_file(), "there is no file {}", file.display());
    verify(file).await.with_context(|| format!("{} is no usable backup", file.display()))?;
    files::prepare_folder(database)?;
    let _lock = Lock::exclusive(database)?;

    let staged = backup::stage(file, files::folder_of(database), progress).await?;
    let copy = Db::on_sqlite(&staged, None).await?;
    copy.migrate().await?;
    let mut kept = None;
    if database.exists() {
        files::copy_database(database, kept.insert(backup::name_for(database, "replaced")?))?;
    }
    let mut replaced = match &kept {
        Some(kept) => Conn::read_only(kept).await.ok(),
        None => None,
    };
    copy.long_transaction(async |tx| adjust(tx, replaced.as_mut()).await).await?;
    copy.close().await;
    files::replace_database(&staged, database)?;
    Ok(kept)
}

async fn verify(file: &Path) -> Result<()> {
    let mut conn = Conn::read_only(file).await?;
    ensure!(migrate::inspect(&mut conn).await? != Schema::Empty, "it is not a cardduel database");
    let damage = conn.damage().await?;
    ensure!(damage.is_empty(), "it is damaged: {}", damage.join("; "));
    Ok(())
}
