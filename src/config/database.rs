//! `DATABASE_URL`.

use std::{
    fmt,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, bail};
use url::Url;

#[derive(Clone)]
pub enum Database {
    /// An absolute path, so that every message shows which file is meant.
    Sqlite(PathBuf),
    Postgres(Url),
}

impl Database {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(rest) = text.strip_prefix("sqlite:") {
            let path = rest.strip_prefix("//").unwrap_or(rest).split('?').next()?;
            return path::absolute(path).ok().filter(|_| path != ":memory:").map(Self::Sqlite);
        }
        let url = Url::parse(text).ok()?;
        matches!(url.scheme(), "postgres" | "postgresql").then_some(Self::Postgres(url))
    }

    /// Stops a path that was probably meant as another, where a new, empty site would start.
    pub(super) fn refuse_mistyped_path(&self) -> Result<()> {
        let Self::Sqlite(path) = self else { return Ok(()) };
        if path.is_file() {
            return Ok(());
        }
        // Only the part that does not exist yet can be mistyped.
        let missing = path.ancestors().take_while(|path| !path.exists());
        for name in missing.filter_map(Path::file_name) {
            if let Some(mistake) = mistake_in(&name.to_string_lossy()) {
                bail!("DATABASE_URL has {mistake}. Set it to sqlite:// and the file's full path");
            }
        }
        if path.is_dir() || path.as_os_str().to_string_lossy().ends_with('/') {
            bail!(
                "DATABASE_URL names a folder. Add a file's name, as in sqlite://data/cardduel.db"
            );
        }
        Ok(())
    }

    /// Stops a command that was run from the wrong folder.
    pub fn must_exist(&self) -> Result<()> {
        match self {
            Self::Sqlite(path) if !path.exists() => bail!(
                "there is no database at {self}. Run this in the site's folder, or set DATABASE_URL"
            ),
            _ => Ok(()),
        }
    }

    /// The SQLite file. For PostgreSQL, a path in `data` that its backups are named after.
    pub fn local_path(&self) -> PathBuf {
        match self {
            Self::Sqlite(path) => path.clone(),
            Self::Postgres(url) => {
                let name = url.path().trim_matches('/').replace(['/', '.'], "_");
                let path = Path::new("data").join(if name.is_empty() { "postgres" } else { &name });
                path::absolute(&path).unwrap_or(path)
            }
        }
    }
}

/// What is wrong with the name of a new file or folder.
fn mistake_in(name: &str) -> Option<&'static str> {
    let is_invisible =
        |c: char| c.is_control() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}');
    Some(match name {
        _ if name.starts_with('~') => "a ~, which only a shell replaces with the home folder",
        _ if name.contains('$') || name.starts_with('%') => "a variable that was not replaced",
        _ if name.contains('#') => "a # in its path, which does not start a comment there",
        _ if name.contains(['"', '\'', '`', '“', '”', '‘', '’']) => {
            "a quotation mark in its path"
        }
        _ if name.contains(is_invisible) => "an invisible character in its path",
        _ if name.trim() != name || name.ends_with([';', ',']) => "a stray space or separator",
        _ if name.starts_with("file:") || name == "sqlite:" => "a second scheme in its path",
        _ => return None,
    })
}

/// Never shows a password.
impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => {
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                write!(f, "postgres://{}{port}{}", url.host_str().unwrap_or_default(), url.path())
            }
        }
    }
}
