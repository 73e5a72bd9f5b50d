//! The folder `backups`, which holds the backups that are made without being asked for.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use jiff::civil::Date;

use super::{
    Conn, NO_PROGRESS,
    backup::{PARTIAL, Partial},
    files,
};
use crate::{
    clock::{Day, Time},
    config::Database,
};

const DAILY: &str = "daily-";
const EARLIER: &str = "earlier-";
const BEFORE_MIGRATION: &str = "before-migration-";
const REPLACED: &str = "replaced-";

const EARLIER_KEPT: usize = 3;

pub struct BackupFolder {
    database: PathBuf,
    path: PathBuf,
}

impl BackupFolder {
    pub fn of(database: &Database) -> Self {
        let database = database.local_path();
        Self { path: files::folder_of(&database).join("backups"), database }
    }

    pub(super) fn daily(&self, day: Day) -> PathBuf {
        self.path_for(DAILY, &day.to_string())
    }

    /// A start that keeps failing uses the same name each time, so it does not fill the disk.
    pub(super) fn before_migration(&self, version: usize) -> PathBuf {
        self.path_for(BEFORE_MIGRATION, &format!("schema-{version}"))
    }

    pub(super) fn replaced(&self, now: Time) -> PathBuf {
        let stamp = now.timestamp().strftime("%Y%m%dT%H%M%SZ");
        self.path_for(REPLACED, &format!("{stamp}-{:04x}", rand::random::<u16>()))
    }

    pub(super) fn new_file(&self) -> Result<Partial> {
        self.remove_abandoned()?;
        Partial::new(&self.path, &self.database)
    }

    /// Writes the day's backup, and gives its path. The last few that it replaces are kept, since
    /// it may hold the very mistake that the operator has stopped the site to undo.
    pub(super) async fn write_daily(&self, source: &mut Conn, day: Day) -> Result<PathBuf> {
        let partial = self.new_file()?;
        partial.fill_from(source, NO_PROGRESS).await?;
        let path = self.daily(day);
        if path.exists() {
            let earlier = |age: usize| self.path_for(EARLIER, &age.to_string());
            for age in (1..EARLIER_KEPT).rev().filter(|age| earlier(*age).exists()) {
                fs::rename(earlier(age), earlier(age + 1))?;
            }
            fs::rename(&path, earlier(1))?;
        }
        partial.rename(&path).await.map(|()| path)
    }

    /// Replaces any file at `to`.
    pub(super) async fn write(&self, source: &mut Conn, to: &Path) -> Result<()> {
        let partial = self.new_file()?;
        partial.fill_from(source, NO_PROGRESS).await?;
        partial.rename(to).await
    }

    /// Keeps this many of the daily backups from before `today`.
    pub(super) fn prune(&self, today: Day, keep: usize) -> Result<()> {
        // A date after today means that the clock is wrong or was wrong. Those backups are left alone.
        let (today, mut earlier) = (today.to_string(), self.list(DAILY));
        earlier
            .retain(|(date, _)| date.parse::<Date>().is_ok() && date.len() == 10 && *date < today);
        Ok(earlier.iter().rev().skip(keep).try_for_each(|(_, path)| fs::remove_file(path))?)
    }

    /// When the newest daily backup was written.
    pub fn last_daily(&self) -> Option<Time> {
        let written = |(_, path): (_, PathBuf)| path.metadata().ok()?.modified().ok();
        let last = self.list(DAILY).into_iter().filter_map(written).max()?;
        jiff::Timestamp::try_from(last).ok().map(|time| Time(time.as_second()))
    }

    /// One of this database's backups: the last daily one, if there is any.
    pub(super) fn find_any(&self) -> Option<PathBuf> {
        let last = |kind| self.list(kind).pop().map(|(_, path)| path);
        [DAILY, EARLIER, BEFORE_MIGRATION, REPLACED].into_iter().find_map(last)
    }

    /// Removes the unfinished copies that a crash has left.
    fn remove_abandoned(&self) -> Result<()> {
        for (_, partial) in files::starting_with(&self.path, PARTIAL) {
            if partial.metadata()?.modified()?.elapsed().is_ok_and(|age| age.as_secs() > 3600) {
                fs::remove_dir_all(&partial).or_else(|_| fs::remove_file(&partial))?;
            }
        }
        Ok(())
    }

    /// Databases in one folder share the folder of backups, so all but the default add their name.
    fn prefix(&self, kind: &str) -> String {
        match self.database.file_name().unwrap_or_default().to_string_lossy().as_ref() {
            "cardduel.db" => kind.into(),
            name => format!("{name}-{kind}"),
        }
    }

    fn path_for(&self, kind: &str, label: &str) -> PathBuf {
        self.path.join(format!("{}{label}.db", self.prefix(kind)))
    }

    /// The labels and paths of this database's backups of one kind, in order of name.
    fn list(&self, kind: &str) -> Vec<(String, PathBuf)> {
        let found = files::starting_with(&self.path, &self.prefix(kind)).into_iter();
        found.filter_map(|(rest, path)| Some((rest.strip_suffix(".db")?.into(), path))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::Db;

    #[tokio::test]
    async fn only_the_newest_backups_and_no_abandoned_copy_are_kept() {
        let (db, data) = Db::temporary().await;
        let folder = BackupFolder::of(&Database::Sqlite(data.path().join("test.db")));
        let mut source = db.read().await.unwrap();
        folder.write(&mut source, &folder.before_migration(1)).await.unwrap();
        let crashed = fs::File::create(folder.path.join(".partial-crashed")).unwrap();
        crashed.set_modified(std::time::UNIX_EPOCH).unwrap();

        for day in (0..4).map(Day) {
            for _ in 0..3 {
                folder.write_daily(&mut source, day).await.unwrap();
            }
            folder.prune(day, 1).unwrap();
        }
        let names: Vec<_> =
            files::starting_with(&folder.path, "").into_iter().map(|(name, _)| name).collect();
        let kept = [
            "before-migration-schema-1",
            "daily-1970-01-03",
            "daily-1970-01-04",
            "earlier-1",
            "earlier-2",
            "earlier-3",
        ];
        assert_eq!(names, kept.map(|name| format!("test.db-{name}.db")));
    }
}
