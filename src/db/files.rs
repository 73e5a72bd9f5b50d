//! The files around a SQLite database: its folder, its companions and their owner.

use std::{
    fs::{self, DirBuilder, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};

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
///
/// It must not open the database. Closing any descriptor of a file drops all of the process's
/// POSIX locks on it, and SQLite would go on as if it held them.
pub fn prepare_folder(database: &Path) -> Result<()> {
    let database = follow_links(database);
    let folder = folder_of(&database);
    make_folder(folder, &database)?;
    tempfile::tempfile_in(folder).map_err(|error| unwritable(folder, &error))?;
    #[cfg(unix)]
    if database.exists() {
        let access = rustix::fs::access(&database, rustix::fs::Access::WRITE_OK);
        access.map_err(|error| unwritable(folder, &error.into()))?;
    }
    Ok(())
}

/// Creates a new file that only its owner can read.
pub fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// Keeps other users out of a database's files. SQLite gives a new companion the database's mode.
pub fn make_private(database: &Path) {
    #[cfg(unix)]
    for suffix in ["", "-wal", "-shm", ".lock", ".site.lock"] {
        use std::os::unix::fs::PermissionsExt;

        // This fails for a missing file, another user's, and on a disk that has no modes.
        fs::set_permissions(companion(database, suffix), fs::Permissions::from_mode(0o600)).ok();
    }
}

/// Only the database's owner can enter it, since a database holds the rule of every waiting game.
pub fn make_folder(folder: &Path, database: &Path) -> Result<()> {
    let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    let owner = Owner::of(database);
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|error| unwritable(folder, &error))?;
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
        #[cfg(unix)]
        if let Some(owner) = &self.0 {
            use std::os::unix::fs::{MetadataExt, lchown};

            lchown(path, Some(owner.uid()), Some(owner.gid())).ok();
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

/// Makes a new name survive a power cut.
pub fn sync_folder(file: &Path) -> Result<()> {
    if cfg!(unix) {
        File::open(folder_of(file))?.sync_all()?;
    }
    Ok(())
}

pub fn unwritable(folder: &Path, error: &io::Error) -> anyhow::Error {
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
