//! The locks that say which processes may use a SQLite database at the same time.

use std::{
    fs::{File, TryLockError},
    path::Path,
};

use anyhow::{Context, Result, bail};

use super::files::{self, Owner};

/// Held until it is dropped. The system frees it after a crash.
pub struct FileLock(File);

impl FileLock {
    /// For the site, and for commands that can run beside it.
    pub fn shared(database: &Path) -> Result<Self> {
        let busy = "an upgrade, a restore or a copy is running. Try again after it";
        Self::take(database, ".lock", File::try_lock_shared, busy)
    }

    /// For work that nothing else may run beside.
    pub fn exclusive(database: &Path) -> Result<Self> {
        let busy = "the site or another command is running on it. Stop the site first";
        Self::take(database, ".lock", File::try_lock, busy)
    }

    /// For the one site that serves the database. Two sites would not wake each other's polls.
    pub fn serving(database: &Path) -> Result<Self> {
        let busy = "another site is already running on it. \
                    Stop that site, or give this one its own DATABASE_URL";
        Self::take(database, ".site.lock", File::try_lock, busy)
    }

    fn take(
        database: &Path,
        suffix: &str,
        lock: fn(&File) -> Result<(), TryLockError>,
        busy: &str,
    ) -> Result<Self> {
        files::prepare_folder(database)?;
        let path = files::companion(database, suffix);
        if files::create_private(&path).is_ok() {
            Owner::of(database).receive(&path);
        }
        let file = File::open(&path);
        let file = file.map_err(|error| files::unwritable(files::folder_of(&path), &error))?;
        match lock(&file) {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => bail!("{busy}"),
            Err(TryLockError::Error(error)) => Err(error).context("cannot lock it"),
        }
    }
}

/// Closing the file would not free the lock while a child process that is starting shares it.
impl Drop for FileLock {
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}
