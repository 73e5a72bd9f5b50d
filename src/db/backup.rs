//! Consistent copies of a SQLite database, made while it is in use.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;
use tokio::time::timeout;

use super::{files, sqlite};
use crate::clock::{Day, Time};

const PARTIAL: &str = ".partial-";

/// Where the automatic backups of this database go.
pub fn folder(database: &Path) -> PathBuf {
    files::folder_of(database).join("backups")
}

/// A new name in that folder, for a copy that is kept for this reason.
pub fn name_for(database: &Path, reason: &str, now: Time) -> Result<PathBuf> {
    files::make_folder(&folder(database))?;
    let stamp = now.timestamp().strftime("%Y%m%dT%H%M%SZ");
    Ok(folder(database).join(format!("{reason}-{stamp}-{:04x}.db", rand::random::<u16>())))
}

/// Writes one moment of `from` to the new file `to`, which appears only once it is whole.
/// `progress` hears how many bytes are written.
pub async fn write(from: &Path, to: &Path, progress: impl Fn(u64)) -> Result<()> {
    ensure!(!to.exists(), "{} already exists. Choose another name", to.display());
    stage(from, files::folder_of(to), progress).await?.persist_noclobber(to)?;
    files::sync_folder(to)
}

/// A copy of `from` under a temporary name in `folder`.
pub async fn stage(from: &Path, folder: &Path, progress: impl Fn(u64)) -> Result<TempPath> {
    let partial = tempfile::Builder::new().prefix(PARTIAL).tempfile_in(folder);
    let partial = partial.with_context(|| format!("cannot write in {}", folder.display()))?;
    let mut source = sqlite::read_only(from).await?;
    let target = partial.path().to_str().context("the path is not UTF-8 text")?;
    let mut copying = Box::pin(sqlx::query("VACUUM INTO $1").bind(target).execute(&mut *source));
    let copied = loop {
        match timeout(Duration::from_millis(200), &mut copying).await {
            Ok(copied) => break copied,
            Err(_) => progress(partial.as_file().metadata()?.len()),
        }
    };
    drop(copying);
    copied.with_context(|| format!("cannot copy {}", from.display()))?;

    let (file, path) = partial.into_parts();
    tokio::task::spawn_blocking(move || file.sync_all()).await??;
    Ok(path)
}

/// Makes today's backup unless there is one, and keeps the newest `keep`. Gives a new one's path.
pub async fn daily(database: &Path, today: Day, keep: usize) -> Result<Option<PathBuf>> {
    let folder = folder(database);
    let path = folder.join(format!("daily-{today}.db"));
    if keep == 0 || path.exists() {
        return Ok(None);
    }
    files::make_folder(&folder)?;
    let prune = |keep| -> Result<()> {
        Ok(named(&folder, "daily-")?.iter().rev().skip(keep).try_for_each(fs::remove_file)?)
    };
    // Room is made first, or a nearly full disk would never get any. The newest backup stays.
    prune((keep - 1).max(1))?;
    for partial in named(&folder, PARTIAL)? {
        // One that is no longer growing was left by a crash.
        if partial.metadata()?.modified()?.elapsed().is_ok_and(|age| age.as_secs() > 3600) {
            fs::remove_file(partial)?;
        }
    }
    write(database, &path, |_| ()).await?;
    prune(keep)?;
    Ok(Some(path))
}

/// The files whose names start so, in order of name.
fn named(folder: &Path, prefix: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.flatten();
    let wanted = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let mut paths: Vec<_> = wanted.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{config::Database, db::Db};

    #[tokio::test]
    async fn daily_backups_are_made_once_and_only_the_newest_are_kept() {
        let (db, data) = Db::temporary().await;
        let path = data.path().join("test.db");
        let kept = name_for(&path, "before-migration", Time(0)).unwrap();
        fs::write(&kept, "").unwrap();
        let crashed = fs::File::create(folder(&path).join(".partial-crashed")).unwrap();
        crashed.set_modified(std::time::UNIX_EPOCH).unwrap();

        assert!(daily(&path, Day(0), 0).await.unwrap().is_none());
        for day in 0..4 {
            assert!(daily(&path, Day(day), 2).await.unwrap().is_some());
            assert!(daily(&path, Day(day), 2).await.unwrap().is_none());
        }
        let [third, fourth] =
            ["03", "04"].map(|day| folder(&path).join(format!("daily-1970-01-{day}.db")));
        assert_eq!(named(&folder(&path), "").unwrap(), [kept, third, fourth.clone()]);
        Db::open_existing(&Database::Sqlite(fourth), db.clock().clone()).await.unwrap();
    }
}
