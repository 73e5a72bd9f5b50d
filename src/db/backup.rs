//! Consistent copies of a SQLite database, and the folder of those that are made automatically.

use std::{
    fs,
    path::{Path, PathBuf},
    pin::pin,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use jiff::civil::Date;
use tempfile::TempPath;
use tokio::time::timeout;

use super::{
    files::{self, Owner},
    sqlite, watch,
};
use crate::clock::{Day, Time};

const DAILY: &str = "daily-";
const BEFORE_MIGRATION: &str = "before-migration-";
const REPLACED: &str = "replaced-";
const PARTIAL: &str = ".partial-";

/// Writes one moment of `database` to the new file `to`, which appears only once it is whole.
/// `progress` hears how many bytes are written.
pub async fn write(database: &Path, to: &Path, progress: impl Fn(u64)) -> Result<()> {
    ensure!(!to.exists(), "{} already exists. Choose another name", to.display());
    stage(database, files::folder_of(to), progress).await?.persist_noclobber(to)?;
    files::sync_folder(to)
}

/// Makes today's backup unless there is one, and keeps the newest `keep`. Gives a new one's path.
pub(super) async fn daily(database: &Path, today: Day, keep: usize) -> Result<Option<PathBuf>> {
    let today = today.to_string();
    let path = path_for(database, DAILY, &today);
    if keep == 0 || path.exists() {
        return Ok(None);
    }
    // A date after today means that the clock is wrong or was wrong. Those backups are left alone.
    let mut earlier = list(database, DAILY);
    earlier.retain(|(date, _)| date.parse::<Date>().is_ok() && date.len() == 10 && *date < today);
    let mut prune = |keep: usize| {
        let excess = earlier.len().saturating_sub(keep);
        earlier.drain(..excess).try_for_each(|(_, path)| fs::remove_file(path))
    };
    // Room is made first, or a nearly full disk would never get any. The newest backup stays.
    prune((keep - 1).max(1))?;
    remove_abandoned(database)?;
    write(database, &path, |_| ()).await?;
    prune(keep - 1)?;
    Ok(Some(path))
}

/// Replaces any earlier copy of this schema version, so that a start which keeps failing does not
/// fill the disk, and the copy still has every move.
pub(super) async fn before_migration(database: &Path, version: usize) -> Result<()> {
    let path = path_for(database, BEFORE_MIGRATION, &format!("schema-{version}"));
    tracing::info!("backing up to {} before the upgrade", path.display());
    remove_abandoned(database)?;
    stage(database, &folder(database), |_| ()).await?.persist(&path)?;
    files::sync_folder(&path)
}

/// Copies the files of a database that a restore is about to replace, even if they are damaged.
pub(super) fn keep_replaced(database: &Path, now: Time) -> Result<PathBuf> {
    let stamp = now.timestamp().strftime("%Y%m%dT%H%M%SZ");
    let path = path_for(database, REPLACED, &format!("{stamp}-{:04x}", rand::random::<u16>()));
    files::make_folder(&folder(database), database)?;
    files::copy_database(database, &path, &Owner::of(database))?;
    Ok(path)
}

/// One of this database's automatic backups: the last daily one, if there is any.
pub(super) fn find_any(database: &Path) -> Option<PathBuf> {
    let last = |kind| list(database, kind).pop().map(|(_, path)| path);
    [DAILY, BEFORE_MIGRATION, REPLACED].into_iter().find_map(last)
}

/// Awaits `work`, and meanwhile tells `progress` how large `file` has grown.
pub(super) async fn report_growth<T>(
    work: impl Future<Output = T>,
    file: &Path,
    progress: impl Fn(u64),
) -> T {
    let mut work = pin!(work);
    loop {
        match timeout(Duration::from_millis(200), &mut work).await {
            Ok(outcome) => return outcome,
            Err(_) => progress(file.metadata().map_or(0, |file| file.len())),
        }
    }
}

/// A copy of `database` under a temporary name in `folder`.
async fn stage(database: &Path, folder: &Path, progress: impl Fn(u64)) -> Result<TempPath> {
    let cannot_copy = || format!("cannot copy {}", database.display());
    if !files::has_content(database) {
        return Err(watch::damaged("it is empty")).with_context(cannot_copy);
    }
    let mut source = sqlite::read_only(database).await.with_context(cannot_copy)?;
    files::make_folder(folder, database)?;
    let partial = tempfile::Builder::new().prefix(PARTIAL).tempfile_in(folder);
    let (file, path) = partial.map_err(|error| files::unwritable(folder, &error))?.into_parts();
    let target = path.to_str().context("the path is not UTF-8 text")?;
    let copying = sqlx::query("VACUUM INTO $1").bind(target).execute(&mut *source);
    let copied = report_growth(copying, &path, progress).await;
    source.explain(copied).with_context(cannot_copy)?;

    tokio::task::spawn_blocking(move || file.sync_all()).await??;
    Owner::of(database).receive(&path);
    Ok(path)
}

/// Removes the unfinished copies that are no longer growing, which a crash has left.
fn remove_abandoned(database: &Path) -> Result<()> {
    for (_, partial) in starting_with(&folder(database), PARTIAL) {
        if partial.metadata()?.modified()?.elapsed().is_ok_and(|age| age.as_secs() > 3600) {
            fs::remove_file(partial)?;
        }
    }
    Ok(())
}

fn folder(database: &Path) -> PathBuf {
    files::folder_of(database).join("backups")
}

/// Databases in one folder share the folder of backups, so all but the default add their name.
fn prefix(database: &Path, kind: &str) -> String {
    match database.file_name().unwrap_or_default().to_string_lossy().as_ref() {
        "cardduel.db" => kind.into(),
        name => format!("{name}-{kind}"),
    }
}

fn path_for(database: &Path, kind: &str, label: &str) -> PathBuf {
    folder(database).join(format!("{}{label}.db", prefix(database, kind)))
}

/// The labels and paths of this database's backups of one kind, in order of name.
fn list(database: &Path, kind: &str) -> Vec<(String, PathBuf)> {
    let found = starting_with(&folder(database), &prefix(database, kind)).into_iter();
    found.filter_map(|(rest, path)| Some((rest.strip_suffix(".db")?.into(), path))).collect()
}

/// The files whose names start with `prefix`, each with the rest of its name, in order of name.
fn starting_with(folder: &Path, prefix: &str) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let split = |entry: fs::DirEntry| {
        Some((entry.file_name().to_str()?.strip_prefix(prefix)?.into(), entry.path()))
    };
    let mut found: Vec<_> = entries.filter_map(split).collect();
    found.sort();
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{config::Database, db::Db};

    #[tokio::test]
    async fn daily_backups_are_made_once_and_only_the_newest_are_kept() {
        let (db, data) = Db::temporary().await;
        let path = data.path().join("test.db");
        before_migration(&path, 1).await.unwrap();
        let crashed = fs::File::create(folder(&path).join(".partial-crashed")).unwrap();
        crashed.set_modified(std::time::UNIX_EPOCH).unwrap();

        assert!(daily(&path, Day(0), 0).await.unwrap().is_none());
        for day in 0..4 {
            assert!(daily(&path, Day(day), 2).await.unwrap().is_some());
            assert!(daily(&path, Day(day), 2).await.unwrap().is_none());
        }
        let (names, mut paths): (Vec<_>, Vec<_>) =
            starting_with(&folder(&path), "").into_iter().unzip();
        let kept = ["before-migration-schema-1", "daily-1970-01-03", "daily-1970-01-04"];
        assert_eq!(names, kept.map(|name| format!("test.db-{name}.db")));
        let newest = Database::Sqlite(paths.pop().unwrap());
        Db::open_existing(&newest, db.clock().clone()).await.unwrap();
    }
}
