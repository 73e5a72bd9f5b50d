//! The files that outlast a restart. Only the site's own user can read them.

use std::{
    fs::{self, DirBuilder},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Result;
use instant_acme::Key;
use tempfile::NamedTempFile;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use super::{attempts::Attempts, certificate::Certificate};
use crate::{config::Https, db::unwritable};

pub struct Store {
    folder: PathBuf,
    account_key: PathBuf,
    attempts: PathBuf,
    certificate: PathBuf,
}

impl Store {
    /// Each authority has a folder, so that a trial authority's certificate is not kept in use.
    pub fn open(settings: &Https) -> Result<Self> {
        let folder = settings.folder.join(settings.directory.authority().replace(':', "-"));
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(&folder);
        made.and_then(|()| tempfile::tempfile_in(&folder))
            .map_err(|error| unwritable(&folder, &error))?;
        Ok(Self {
            account_key: folder.join("account.key"),
            attempts: folder.join(format!("{}.attempts.json", settings.domain)),
            certificate: folder.join(format!("{}.pem", settings.domain)),
            folder,
        })
    }

    pub fn certificate(&self) -> Option<Certificate> {
        read(&self.certificate, |pem| Certificate::from_pem(&pem))
    }

    pub fn save_certificate(&self, pem: &str) -> Result<()> {
        self.write(&self.certificate, pem.as_bytes())
    }

    pub fn attempts(&self) -> Attempts {
        read(&self.attempts, |json| Ok(serde_json::from_slice(&json)?)).unwrap_or_default()
    }

    pub fn save_attempts(&self, attempts: &Attempts) -> Result<()> {
        self.write(&self.attempts, &serde_json::to_vec(attempts)?)
    }

    /// The key that the authority knows this site by. It is made at its first use.
    pub fn account_key(&self) -> Result<(Key, PrivatePkcs8KeyDer<'static>)> {
        let stored = read(&self.account_key, |bytes| {
            let der = PrivatePkcs8KeyDer::from(bytes);
            Ok((Key::from_pkcs8_der(der.clone_key())?, der))
        });
        if let Some(stored) = stored {
            return Ok(stored);
        }
        let (key, der) = Key::generate_pkcs8()?;
        self.write(&self.account_key, der.secret_pkcs8_der())?;
        Ok((key, der))
    }

    /// A crash leaves either the old file or the new one.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let replace = || -> io::Result<()> {
            let mut file = NamedTempFile::new_in(&self.folder)?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            Ok(())
        };
        replace().map_err(|error| unwritable(&self.folder, &error))
    }
}

/// Each of these files can be made again, so a damaged one counts as missing.
fn read<T>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Option<T> {
    let parsed = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
        bytes => bytes.map_err(Into::into).and_then(parse),
    };
    let path = path.display();
    parsed
        .inspect_err(|error| tracing::warn!(%error, "cannot read {path}, and will replace it"))
        .ok()
}
