//! Where settings come from: the environment first, then `.env`.

use std::{collections::HashMap, env, fs, io};

use anyhow::{Context, Result, anyhow, bail};

pub struct Source {
    file: HashMap<String, String>,
}

impl Source {
    pub fn load() -> Result<Self> {
        let bytes = match fs::read(".env") {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.context("cannot read .env")?,
        };
        let text = String::from_utf8(bytes)
            .map_err(|_| anyhow!(".env is not UTF-8 text. Save it again as UTF-8"))?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        // The parser's own error quotes the line, which may hold a secret.
        let file = dotenvy::from_read_iter(text.as_bytes())
            .collect::<Result<_, _>>()
            .map_err(|_| anyhow!(".env has a line that does not read NAME=value"))?;
        Ok(Self { file })
    }

    /// The setting's text. An empty value means unset.
    pub fn text(&self, name: &str) -> Result<Option<String>> {
        let from_environment = match env::var(name) {
            Err(env::VarError::NotUnicode(_)) => bail!("{name} is not UTF-8 text"),
            value => value.ok(),
        };
        let values = [from_environment.as_ref(), self.file.get(name)];
        Ok(values.into_iter().flatten().map(|v| v.trim()).find(|v| !v.is_empty()).map(Into::into))
    }

    /// The setting, if set. A value that `parse` refuses stops the start, with `fix` as advice.
    pub fn optional<T>(
        &self,
        name: &str,
        fix: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let parse = |text: String| parse(&text).ok_or_else(|| invalid(name, fix));
        self.text(name)?.map(parse).transpose()
    }

    /// Like [`Self::optional`], with a default that is written as the operator would write it.
    pub fn or<T>(
        &self,
        name: &str,
        default: &str,
        fix: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        parse(self.text(name)?.as_deref().unwrap_or(default)).ok_or_else(|| invalid(name, fix))
    }
}

/// Leaves the value out, since it may hold a password.
fn invalid(name: &str, fix: &str) -> anyhow::Error {
    anyhow!("{name} is not valid. Set it to {fix}")
}
