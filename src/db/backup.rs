//! Writing a backup. It is a SQLite file, whichever database the site runs on.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    pin::pin,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tokio::time::timeout;

use super::{
    Conn, Db, Progress, copy, execute_unchecked, fetch_one,
    files::{self, Owner},
    watch,
};
use crate::{clock::Clock, config::Database};

/// The start of the name of each folder that holds an unfinished file.
pub(super) const PARTIAL: &str = ".partial-";

/// Writes one moment of `database` to the new file `to`.
pub async fn write(
    database: &Database,
    clock: Clock,
    to: &Path,
    progress: Progress<'_>,
) -> Result<()> {
    database.must_exist()?;
    ensure!(!to.exists(), "{} already exists. Choose another name", to.display());
    let writing = async {
        let mut source = match database {
            Database::Sqlite(path) if !files::has_content(path) => {
                return Err(watch::damaged("it is empty").into());
            }
            Database::Sqlite(path) => Conn::read_only(path).await?,
            Database::Postgres(_) => Db::open_as_it_is(database, clock).await?.long_read().await?,
        };
        let partial = Partial::new(files::folder_of(to), &database.local_path())?;
        partial.fill_from(&mut source, progress).await?;
        partial.rename(to).await
    };
    writing.await.with_context(|| format!("cannot copy {database}"))
}

/// A database file in a temporary folder. It gets its real name only once it is whole.
pub(super) struct Partial {
    pub path: PathBuf,
    owner: Owner,
    _folder: TempDir,
}

impl Partial {
    /// The file will belong to whoever owns `database`.
    pub fn new(folder: &Path, database: &Path) -> Result<Self> {
        files::make_folder(folder, database)?;
        let temporary = TempDir::with_prefix_in(PARTIAL, folder);
        let temporary = temporary.map_err(|error| files::unwritable(folder, &error))?;
        let owner = Owner::of(database);
        owner.receive(temporary.path());
        Ok(Self { path: temporary.path().join("copy.db"), owner, _folder: temporary })
    }

    /// Copies one moment of a database that may be in use.
    pub async fn fill_from(&self, source: &mut Conn, progress: Progress<'_>) -> Result<()> {
        files::create_private(&self.path)?;
        if let Conn::Postgres(_) = source {
            return copy::from_postgres(source, &self.path, progress).await;
        }
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let (bytes,): (i64,) = fetch_one!(source, sql)?;
        let target = self.path.to_str().context("the path is not UTF-8 text")?;
        let copying = async { execute_unchecked!(source, "VACUUM INTO $1", target) };
        let report = |done| progress("Backing up", done, bytes.unsigned_abs());
        Ok(self.report_growth(copying, report).await?)
    }

    /// Copies the bytes of a SQLite database that nobody is using, even a damaged one.
    pub async fn fill_from_file(
        &self,
        file: &Path,
        step: &'static str,
        progress: Progress<'_>,
    ) -> Result<()> {
        let (from, to, bytes) = (file.to_owned(), self.path.clone(), file.metadata()?.len());
        let copying = tokio::task::spawn_blocking(move || files::copy_database(&from, &to));
        self.report_growth(copying, |done| progress(step, done, bytes)).await?
    }

    /// Replaces any file at `to`. There is never a moment with none.
    pub async fn rename(self, to: &Path) -> Result<()> {
        // Only the copy of a damaged database still has a WAL.
        for suffix in ["-wal", ""] {
            let from = files::companion(&self.path, suffix);
            if from.exists() {
                let file = File::options().write(true).open(&from)?;
                tokio::task::spawn_blocking(move || file.sync_all()).await??;
                self.owner.receive(&from);
                fs::rename(from, files::companion(to, suffix))?;
            }
        }
        Ok(files::sync_name(&files::follow_links(to))?)
    }

    async fn report_growth<T>(&self, work: impl Future<Output = T>, report: impl Fn(u64)) -> T {
        let mut work = pin!(work);
        loop {
            match timeout(Duration::from_millis(200), &mut work).await {
                Ok(outcome) => return outcome,
                Err(_) => report(self.path.metadata().map_or(0, |file| file.len())),
            }
        }
    }
}
