//! A temporary SQLite copy of a site, which can be changed before it is downloaded or put to use.

use std::{
    fs::File,
    io::{self, Read, Seek},
};

use anyhow::{Result, bail, ensure};

use super::{
    BackupFolder, Conn, Db, NO_PROGRESS, Progress, Tx,
    backup::Partial,
    copy, files,
    migrate::{self, Unusable},
    sqlite,
};
use crate::{clock::Clock, config::Database};

/// How every SQLite file begins.
const HEADER: &[u8] = b"SQLite format 3\0";

/// Each has a clock of its own, which follows the copy's site time.
pub struct WorkingCopy {
    pub db: Db,
    file: Partial,
}

/// A backup that is still arriving.
pub struct Upload(Partial);

impl Upload {
    /// Also gives the file to write it to.
    pub fn begin(database: &Database) -> Result<(Self, File)> {
        let partial = BackupFolder::of(database).new_file()?;
        let file = files::create_private(&partial.path)?;
        Ok((Self(partial), file))
    }

    /// Verifies and upgrades it. If the file is at fault, the error is an [`Unusable`].
    pub async fn open(self, clock: Clock) -> Result<WorkingCopy> {
        let copy = WorkingCopy::verify(self.0, clock, NO_PROGRESS).await?;
        copy.db.migrate().await.map(|()| copy)
    }
}

impl WorkingCopy {
    /// One moment of a running site.
    pub async fn of_site(site: &Db, database: &Database, clock: Clock) -> Result<Self> {
        let (file, mut source) = (BackupFolder::of(database).new_file()?, site.long_read().await?);
        source.check_files().await?;
        file.fill_from(&mut source, NO_PROGRESS).await?;
        let db = Db::on_sqlite(&file.path, clock).await?;
        db.load_site_time().await?;
        Ok(Self { db, file })
    }

    /// Opens a backup of this or any earlier version, and reads all of it.
    pub(super) async fn verify(
        file: Partial,
        clock: Clock,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let mut start = Vec::new();
        File::open(&file.path)?.take(HEADER.len() as u64).read_to_end(&mut start)?;
        ensure!(start == HEADER, Unusable::NotOurs);
        let damaged = |_| Unusable::Damaged("part of it is missing or unreadable".into());
        let mut conn =
            Conn::read_only(&file.path).await.map_err(anyhow::Error::from).map_err(damaged)?;
        let found = find_fault(&mut conn, progress).await;
        conn.close().await?;
        match found {
            Ok(()) => Ok(Self { db: Db::on_sqlite(&file.path, clock).await?, file }),
            Err(error) => bail!(error.downcast().unwrap_or_else(damaged)),
        }
    }

    pub(super) async fn close(self) -> Partial {
        self.db.close().await;
        self.file
    }

    /// A file that has no name, and nothing of the rows that were changed or deleted in the copy.
    pub async fn into_download(self, database: &Database) -> Result<File> {
        let compacted = BackupFolder::of(database).new_file()?;
        compacted.fill_from(&mut self.db.long_read().await?, NO_PROGRESS).await?;
        self.close().await;
        // Windows would keep the temporary folder of a file that is still open.
        let mut nameless = tempfile::tempfile_in(files::folder_of(&database.local_path()))?;
        io::copy(&mut File::open(&compacted.path)?, &mut nameless)?;
        nameless.rewind()?;
        Ok(nameless)
    }

    /// Replaces every row of the site that `tx` belongs to.
    pub async fn load_into(self, tx: &mut Tx) -> Result<()> {
        let file = self.close().await;
        let mut source = Conn::Sqlite(sqlite::immutable(&file.path).await?);
        match **tx {
            Conn::Sqlite(_) => copy::to_sqlite(&mut source, tx, NO_PROGRESS).await?,
            Conn::Postgres(_) => copy::to_postgres(&mut source, tx, NO_PROGRESS).await?,
        }
        Ok(source.close().await?)
    }
}

async fn find_fault(conn: &mut Conn, progress: Progress<'_>) -> Result<()> {
    ensure!(migrate::is_ours(conn).await?, Unusable::NotOurs);
    migrate::inspect(conn).await?;
    let damage = conn.damage_in_tables(progress).await?;
    ensure!(damage.is_empty(), Unusable::Damaged(damage.join("; ")));
    Ok(())
}
