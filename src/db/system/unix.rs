//! Private and durable files on Linux and macOS.

use std::{
    fs::{self, DirBuilder, File, Metadata, Permissions},
    io,
    os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, lchown},
    path::Path,
};

/// Creates a new file that only its owner can read.
pub fn create_private(path: &Path) -> io::Result<File> {
    File::options().mode(0o600).write(true).create_new(true).open(path)
}

/// Leaves a folder that exists as it is.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(folder)
}

pub fn make_private(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o600))
}

/// It must not open the file. Closing any descriptor of a file drops all of the process's POSIX
/// locks on it, and SQLite would go on as if it held them.
pub fn check_writable(file: &Path) -> io::Result<()> {
    Ok(rustix::fs::access(file, rustix::fs::Access::WRITE_OK)?)
}

pub fn give_to(owner: &Metadata, path: &Path) -> io::Result<()> {
    lchown(path, Some(owner.uid()), Some(owner.gid()))
}

/// Makes a file's new name survive a power cut.
pub fn sync_name(file: &Path) -> io::Result<()> {
    File::open(file.parent().unwrap_or(file))?.sync_all()
}

pub fn explain_denial(folder: &Path) -> String {
    let (uid, folder) = (rustix::process::geteuid().as_raw(), folder.display());
    format!("uid {uid} cannot write in {folder}. As root, run: chown -R {uid} {folder}")
}
