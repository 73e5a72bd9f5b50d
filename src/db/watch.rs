//! Noticing that an open SQLite database has been deleted, moved, replaced or damaged.
//!
//! SQLite goes on writing to the files that it opened, even when the next start will not find them.

use std::{
    io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
};

use file_id::{FileId, get_file_id};
use sqlx::SqliteConnection;

use super::{Result, files};

pub struct Watch {
    database: PathBuf,
    /// The database and its companions, and which file each name meant when it was opened.
    opened: Vec<(PathBuf, FileId)>,
    last_size: AtomicU64,
    /// It stays set until the next start, since a later write that works does not repair the file.
    damaged: AtomicBool,
}

impl Watch {
    pub fn start(database: &Path) -> io::Result<Self> {
        let [wal, shm] = ["-wal", "-shm"].map(|suffix| files::companion(database, suffix));
        let identify = |path: PathBuf| get_file_id(&path).map(|id| (path, id));
        let opened = [database.into(), wal, shm].into_iter().map(identify);
        Ok(Self {
            database: database.into(),
            opened: opened.collect::<io::Result<_>>()?,
            last_size: database.metadata()?.len().into(),
            damaged: false.into(),
        })
    }

    /// Fails if the next start would not find what `conn` writes. It must not open the files on
    /// Unix, where closing one would release SQLite's own locks on it.
    pub async fn check(&self, conn: &mut SqliteConnection) -> Result<()> {
        for (path, id) in &self.opened {
            if !get_file_id(path).is_ok_and(|found| found == *id) {
                return Err(moved(path));
            }
        }
        // Read first, or a larger size that another connection sees meanwhile would look like a loss.
        let last_size = self.last_size.load(SeqCst);
        let size = self.database.metadata()?.len();
        self.last_size.store(size, SeqCst);
        if size < last_size {
            // An operator's `VACUUM` also shrinks the file, and leaves all of its pages in it.
            let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
            let needed = sqlx::query_scalar::<_, u64>(sql).fetch_one(conn).await;
            if !needed.is_ok_and(|needed| (1..=size).contains(&needed)) {
                self.note_damage();
            }
        }
        match self.is_damaged() {
            true => Err(damaged("part of it is missing or unreadable")),
            false => Ok(()),
        }
    }

    pub fn is_damaged(&self) -> bool {
        self.damaged.load(SeqCst)
    }

    pub fn note_damage(&self) {
        self.damaged.store(true, SeqCst);
    }
}

pub fn damaged(cause: &str) -> sqlx::Error {
    let advice = "With the site stopped, run `cardduel restore FILE` on a good backup";
    io::Error::other(format!("the file is damaged: {cause}. {advice}")).into()
}

fn moved(path: &Path) -> sqlx::Error {
    io::Error::other(format!(
        "{} was deleted, moved or replaced while it was in use, so nothing more is written. \
         Move it back, or restart the site. If the data is gone, run `cardduel restore FILE`",
        path.display()
    ))
    .into()
}
