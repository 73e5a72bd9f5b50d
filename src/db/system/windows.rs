//! Private and durable files on Windows.

use std::{
    fs::{self, File, Metadata},
    io,
    path::Path,
};

use windows_permissions::{
    LocalBox, SecurityDescriptor,
    constants::{SeObjectType, SecurityInformation},
    utilities::current_process_sid,
    wrappers::SetNamedSecurityInfo,
};

/// Creates a new file that only its owner can read.
pub fn create_private(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // A USB stick often has no permissions.
    make_private(path).ok();
    Ok(file)
}

/// Leaves a folder that exists as it is. What is made in a new one is private too.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    if !folder.is_dir() {
        fs::create_dir_all(folder)?;
        make_private(folder).ok();
    }
    Ok(())
}

/// Admits this user, the system and the administrators, in place of whoever the folder above admits.
pub fn make_private(path: &Path) -> io::Result<()> {
    let inherited = if path.is_dir() { "OICI" } else { "" };
    let trustees = [current_process_sid()?.to_string(), "SY".into(), "BA".into()];
    let rules = trustees.map(|trustee| format!("(A;{inherited};FA;;;{trustee})"));
    let descriptor: LocalBox<SecurityDescriptor> = format!("D:P{}", rules.concat()).parse()?;
    let parts = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
    let kind = SeObjectType::SE_FILE_OBJECT;
    SetNamedSecurityInfo(path.as_os_str(), kind, parts, None, None, descriptor.dacl(), None)
}

pub fn check_writable(file: &Path) -> io::Result<()> {
    File::options().write(true).open(file).map(drop)
}

/// "Run as administrator" is still the same user, so there is nobody to give a file to.
pub fn give_to(_: &Metadata, _: &Path) -> io::Result<()> {
    Ok(())
}

/// Makes a file's new name survive a power cut. Flushing a file writes its name too.
pub fn sync_name(file: &Path) -> io::Result<()> {
    File::options().write(true).open(file)?.sync_all()
}

pub fn explain_denial(folder: &Path) -> String {
    format!(
        "cannot write in {}. Clear \"Read-only\" in the properties of the folder and its files, \
         or use a folder of your own",
        folder.display()
    )
}
