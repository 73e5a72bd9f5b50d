//! The files around a SQLite database: its folder, its companions and their owner.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};

use super::system;
pub use super::system::{create_private, sync_name};

/// The most symbolic links that Linux follows in a row. It ends a circle of links.
const LINKS: usize = 40;

/// The file that a symbolic link leads to, even if it does not exist. Any other path stays as it is.
pub fn follow_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.into()), follow).take(LINKS).last().unwrap_or_default()
}

/// A file such as the `-wal`. SQLite keeps those beside the real file, and not beside a link to it.
pub fn companion(database: &Path, suffix: &str) -> PathBuf {
    let mut name = follow_links(database).into_os_string();
    name.push(suffix);
    name.into()
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub fn has_content(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.len() > 0)
}

/// Makes the database's folder, and fails at once where SQLite would fail later and less clearly.
pub fn prepare_folder(database: &Path) -> Result<()> {
    let database = follow_links(database);
    let folder = folder_of(&database);
    make_folder(folder, &database)?;
    tempfile::tempfile_in(folder).map_err(|error| unwritable(folder, &error))?;
    if database.exists() {
        system::check_writable(&database).map_err(|error| unwritable(folder, &error))?;
    }
    Ok(())
}

/// Keeps other users out of a database's files. SQLite gives a new companion the database's mode,
/// or on Windows the permissions of its folder.
pub fn make_private(database: &Path) {
    for suffix in ["", "-wal", "-shm", ".lock", ".site.lock"] {
        // This fails for a missing file, another user's, and on a disk that has no permissions.
        system::make_private(&companion(database, suffix)).ok();
    }
}

/// Only the database's owner can enter it, since a database holds the rule of every waiting game.
pub fn make_folder(folder: &Path, database: &Path) -> Result<()> {
    let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    let owner = Owner::of(database);
    system::create_private_folder(folder).map_err(|error| unwritable(folder, &error))?;
    missing.iter().for_each(|folder| owner.receive(folder));
    Ok(())
}

/// The user that the site runs as. What root creates is given to them, so that they can open it.
pub struct Owner(Option<fs::Metadata>);

impl Owner {
    /// The owner of the database, or of the nearest folder if there is no database yet.
    pub fn of(database: &Path) -> Self {
        Self(follow_links(database).ancestors().find_map(|path| path.metadata().ok()))
    }

    /// Only root can give a file away. Anyone else keeps it, which is not an error.
    pub fn receive(&self, path: &Path) {
        if let Some(owner) = &self.0 {
            system::give_to(owner, path).ok();
        }
    }
}

/// Copies a database that nobody is using, with its WAL: after a crash that holds the last moves.
pub fn copy_database(from: &Path, to: &Path) -> Result<()> {
    for suffix in ["", "-wal"].into_iter().filter(|suffix| companion(from, suffix).exists()) {
        let (from, to) = (companion(from, suffix), companion(to, suffix));
        copy_file(&from, &to)
            .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))?;
    }
    Ok(())
}

/// `fs::copy` would make the copy of a read-only file read-only too.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let (mut original, mut copy) = (File::open(from)?, create_private(to)?);
    io::copy(&mut original, &mut copy).map(drop)
}

/// The WAL of a database that has been replaced would corrupt the new file.
pub fn remove_journals(database: &Path) -> io::Result<()> {
    let journals = ["-wal", "-shm", "-journal"].map(|suffix| companion(database, suffix));
    journals.iter().filter(|file| file.exists()).try_for_each(fs::remove_file)
}

pub fn unwritable(folder: &Path, error: &io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::PermissionDenied => anyhow!(system::explain_denial(folder)),
        _ => anyhow!("cannot write in {}: {error}", folder.display()),
    }
}

/// The files whose names start with `prefix`, each with the rest of its name, in order of name.
pub fn starting_with(folder: &Path, prefix: &str) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let split = |entry: fs::DirEntry| {
        Some((entry.file_name().to_str()?.strip_prefix(prefix)?.into(), entry.path()))
    };
    let mut found: Vec<_> = entries.filter_map(split).collect();
    found.sort();
    found
}
