//! Keeping one backup for each day. A day's backup is written again as the day goes on.

use std::path::PathBuf;

use anyhow::Result;

use super::{
    BackupFolder, Db,
    postgres_lock::{self, PostgresLock},
};
use crate::config::Database;

pub struct DailyBackups {
    database: Database,
    keep: usize,
    /// Of several nodes, only the one that holds this makes backups.
    lock: Option<PostgresLock>,
}

impl DailyBackups {
    pub fn new(database: &Database, keep: usize) -> Self {
        Self { database: database.clone(), keep, lock: None }
    }

    /// Writes today's backup and gives its path, unless backups are off or another node makes them.
    pub async fn write(&mut self, db: &Db) -> Result<Option<PathBuf>> {
        if self.keep == 0 || !self.is_this_nodes_job().await? {
            return Ok(None);
        }
        let mut source = db.long_read().await?;
        // A copy of a replaced or damaged file must not push out a good backup.
        source.check_files().await?;
        let (folder, today) = (BackupFolder::of(&self.database), db.clock.today());
        let prune = |keep| if db.clock.is_settled() { folder.prune(today, keep) } else { Ok(()) };
        // Room is made first, or a nearly full disk would never get any. The newest backup stays.
        prune((self.keep - 1).max(1))?;
        let path = folder.write_daily(&mut source, today).await?;
        prune(self.keep - 1)?;
        Ok(Some(path))
    }

    async fn is_this_nodes_job(&mut self) -> Result<bool> {
        let Database::Postgres(url) = &self.database else { return Ok(true) };
        if let Some(lock) = &mut self.lock
            && lock.is_held().await
        {
            return Ok(true);
        }
        self.lock = PostgresLock::take(url, postgres_lock::BACKUPS, "100ms").await?;
        Ok(self.lock.is_some())
    }
}
