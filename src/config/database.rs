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

    /// Stops a command that was run from the wrong folder.
    pub fn must_exist(&self) -> Result<()> {
        match self {
            Self::Sqlite(path) if !path.exists() => bail!(
                "there is no database at {self}. Run this in the site's folder, or set DATABASE_URL"
            ),
            _ => Ok(()),
        }
    }

    /// The file, for the commands that work on SQLite alone.
    pub fn file(&self) -> Result<&Path> {
        match self {
            Self::Sqlite(path) => Ok(path),
            Self::Postgres(_) => {
                bail!("this command is for SQLite. On PostgreSQL, use pg_dump and pg_restore")
            }
        }
    }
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
