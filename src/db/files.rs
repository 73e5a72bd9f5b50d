//! The files around a SQLite database: its folder, its lock and its companions.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};

/// PooledConnection for as long as a process uses the database. The system frees it after a crash.
pub struct FileLock {
    _file: File,
}

impl FileLock {
    /// For the site, and for commands that can run beside it.
    pub fn shared(database: &Path) -> Result<Self> {
        Self::take(
            database,
            File::try_lock_shared,
            "a restore or a copy is running. Try again after it",
        )
    }

    pub fn exclusive(database: &Path) -> Result<Self> {
        Self::take(database, File::try_lock, "the site is running on it. Stop the site first")
    }

    fn take(
        database: &Path,
        lock: fn(&File) -> Result<(), TryLockError>,
        busy: &str,
    ) -> Result<Self> {
        let path = beside(database, ".lock");
        // Reading is enough to lock it, so it does not matter which user made the file.
        let file = File::open(&path).or_else(|_| File::create(&path));
        let file = file.map_err(|error| unwritable(folder_of(database), &error))?;
        match lock(&file) {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::WouldBlock) => bail!("{busy}"),
            Err(TryLockError::Error(error)) => Err(error).context("cannot lock it"),
        }
    }
}

/// Makes the database's folder, and fails at once where SQLite would fail later and less clearly.
pub fn prepare_folder(database: &Path) -> Result<()> {
    let folder = folder_of(database);
    make_folder(folder)?;
    tempfile::tempfile_in(folder).map_err(|error| unwritable(folder, &error))?;
    match File::options().append(true).open(database) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(unwritable(folder, &error)),
        _ => Ok(()),
    }
}

/// For its owner alone, since a database holds the rule of every waiting game.
pub fn make_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|error| unwritable(folder, &error))
}

/// Copies a database that nobody is using, with its WAL: after a crash that holds the last moves.
pub fn copy_database(from: &Path, to: &Path) -> Result<()> {
    for suffix in ["", "-wal"].into_iter().filter(|suffix| beside(from, suffix).exists()) {
        let to = beside(to, suffix);
        fs::copy(beside(from, suffix), &to)
            .and_then(|_| File::options().append(true).open(&to)?.sync_all())
            .with_context(|| format!("cannot write {}", to.display()))?;
    }
    sync_folder(to)
}

/// Puts a cleanly closed database in another's place. There is never a moment with none.
pub fn replace_database(new: &Path, database: &Path) -> Result<()> {
    ensure!(!beside(new, "-wal").exists(), "{} did not close cleanly", new.display());
    // The old WAL would corrupt the new file.
    for companion in ["-wal", "-shm", "-journal"].map(|suffix| beside(database, suffix)) {
        if companion.exists() {
            fs::remove_file(companion)?;
        }
    }
    fs::rename(new, database)?;
    sync_folder(database)
}

/// Makes a new name survive a power cut.
pub fn sync_folder(file: &Path) -> Result<()> {
    if cfg!(unix) {
        File::open(folder_of(file))?.sync_all()?;
    }
    Ok(())
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn unwritable(folder: &Path, error: &io::Error) -> anyhow::Error {
    let folder = folder.display();
    #[cfg(unix)]
    if error.kind() == io::ErrorKind::PermissionDenied {
        let uid = rustix::process::geteuid().as_raw();
        return anyhow!(
            "uid {uid} cannot write in {folder}. As root, run: chown -R {uid} {folder}"
        );
    }
    anyhow!("cannot write in {folder}: {error}")
}
