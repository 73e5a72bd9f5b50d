//! Mistakes that only a site in a container can make.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::config::{Config, Database};

/// Refuses an address that nobody could reach, and data that would not last.
pub fn check(config: &Config) -> Result<()> {
    ensure!(
        !config.listen.ip().is_loopback(),
        "HOST is {}, which nothing outside this container can reach. Run it with `-e HOST=0.0.0.0`, \
         and keep the port private with `-p 127.0.0.1:{port}:{port}`. If the container shares its \
         network with the host or with a proxy, set IN_CONTAINER=off",
        config.listen.ip(),
        port = config.listen.port()
    );
    let path = config.database.local_path();
    if config.throwaway || !is_on_root_filesystem(&path) {
        return Ok(());
    }
    match config.database {
        Database::Sqlite(_) => bail!(
            "{} is not on a volume, so every game would be lost when this container is replaced. \
             Mount a volume at /app/data, as with `-v cardduel_data:/app/data`, and keep the \
             database there. For a site that you will throw away, set THROWAWAY=on",
            path.display()
        ),
        Database::Postgres(_) if config.backups_kept > 0 => tracing::warn!(
            "the backups will be lost when this container is replaced. Mount a volume at /app/data, \
             or set BACKUPS_KEPT=0 if PostgreSQL is backed up in another way"
        ),
        Database::Postgres(_) => {}
    }
    Ok(())
}

#[cfg(unix)]
fn is_on_root_filesystem(database: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let device = |folder: &Path| folder.metadata().ok().map(|folder| folder.dev());
    database.ancestors().skip(1).find_map(device) == device(Path::new("/"))
}

#[cfg(not(unix))]
fn is_on_root_filesystem(_: &Path) -> bool {
    false
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn only_a_path_below_a_mount_counts_as_on_a_volume() {
        assert!(is_on_root_filesystem(Path::new("/not-made-yet/cardduel.db")));
        assert!(!is_on_root_filesystem(Path::new("/proc/not-made-yet/cardduel.db")));
    }
}
