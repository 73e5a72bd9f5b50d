//! Where settings come from: the environment first, then `.env`.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    env,
    ffi::OsString,
    fs, io,
};

use anyhow::{Context, Result, anyhow, bail, ensure};

pub struct Source {
    environment: BTreeMap<OsString, OsString>,
    file: BTreeMap<String, String>,
    asked: RefCell<BTreeSet<String>>,
}

impl Source {
    pub fn load() -> Result<Self> {
        let bytes = match fs::read(".env") {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.context("cannot read .env")?,
        };
        let environment = env::vars_os().collect();
        Ok(Self { environment, file: parse(&bytes)?, asked: RefCell::default() })
    }

    pub fn with_defaults(mut self, defaults: &[(&str, &str)]) -> Self {
        for &(name, value) in defaults {
            self.file.entry(name.into()).or_insert_with(|| value.into());
        }
        self
    }

    /// Takes a value out of the environment if it was not meant for the site, and returns it.
    pub fn ignore_in_environment(
        &mut self,
        name: &str,
        is_foreign: fn(&str) -> bool,
    ) -> Option<String> {
        let name = OsString::from(name);
        let value =
            self.environment.get(&name)?.to_str().filter(|value| is_foreign(value))?.to_owned();
        self.environment.remove(&name);
        Some(value)
    }

    pub fn from_pairs(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let file = pairs.into_iter().collect();
        Self { environment: BTreeMap::new(), file, asked: RefCell::default() }
    }

    /// The setting's text. An empty value means unset. A secret can also be in the file that
    /// `NAME_FILE` names.
    pub fn text(&self, name: &str) -> Result<Option<String>> {
        let value = self.value(name)?;
        let file_setting = format!("{name}_FILE");
        let path = if is_secret(name) { self.value(&file_setting)? } else { None };
        let Some(path) = path else { return Ok(value) };
        ensure!(value.is_none(), "{name} and {file_setting} are both set. Remove one of them");
        // The path is left out, since it may be the secret itself, put in the wrong setting.
        read_secret(&path)
            .map(Some)
            .with_context(|| format!("cannot use the file in {file_setting}"))
    }

    fn value(&self, name: &str) -> Result<Option<String>> {
        self.asked.borrow_mut().insert(name.into());
        let from_environment = self.environment.get(&OsString::from(name));
        let from_environment = from_environment
            .map(|value| value.to_str().with_context(|| format!("{name} is not UTF-8 text")))
            .transpose()?;
        ensure!(
            !from_environment.is_some_and(has_comment),
            "{name} has a # comment in its value, as `docker run --env-file` passes it on. \
             Move the comment to a line of its own"
        );
        let from_environment = from_environment.map(|value| unquote(value.trim()));
        let mut values =
            from_environment.into_iter().chain(self.file.get(name).map(String::as_str));
        Ok(values.find(|value| !value.is_empty()).map(Into::into))
    }

    /// The setting, if set. A value that `parse` refuses stops the start, with `fix` as advice.
    pub fn optional<T>(
        &self,
        name: &'static str,
        fix: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let parse = |text: String| parse(&text).ok_or_else(|| invalid(name, fix));
        self.text(name)?.map(parse).transpose()
    }

    /// Like [`Self::optional`], with a default that is written as the operator would write it.
    pub fn or<T>(
        &self,
        name: &'static str,
        default: &str,
        fix: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        parse(self.text(name)?.as_deref().unwrap_or(default)).ok_or_else(|| invalid(name, fix))
    }

    /// The names in `.env` that nothing has asked for, which are likely to be misspelt.
    pub fn unknown_names(&self) -> impl Iterator<Item = &String> {
        let for_compose = |name: &str| name.starts_with("COMPOSE_") || name == "POSTGRES_PASSWORD";
        self.file
            .keys()
            .filter(move |name| !self.asked.borrow().contains(name.as_str()) && !for_compose(name))
    }
}

pub fn port(text: &str) -> Option<u16> {
    text.parse().ok().filter(|port| *port > 0)
}

/// The database's URL and the login providers' keys.
fn is_secret(name: &str) -> bool {
    name == "DATABASE_URL" || ["_ID", "_KEY", "_SECRET"].iter().any(|end| name.ends_with(end))
}

fn read_secret(path: &str) -> Result<String> {
    let bytes = fs::read(path)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let secret = unquote(text.trim());
    ensure!(!is_malformed, "it is not UTF-8 text");
    ensure!(secret.lines().count() == 1, "it must hold the value alone, on one line");
    Ok(secret.into())
}

/// Whether a word outside quotes starts with `#`. A secret may start with one, so the first word
/// counts only if more words follow.
fn has_comment(value: &str) -> bool {
    let value = value.trim();
    let words: Vec<_> = value.split_whitespace().collect();
    unquote(value) == value && words.len() > 1 && words.iter().any(|word| word.starts_with('#'))
}

/// Leaves the value out, since it may hold a password.
fn invalid(name: &str, fix: &str) -> anyhow::Error {
    anyhow!("{name} is not valid. Set it to {fix}")
}

/// `docker run --env-file` passes quotes on as part of the value.
fn unquote(value: &str) -> &str {
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(value).trim()
}

/// dotenvy would replace `$word` with a variable, and so change a password in silence. It gets this
/// character, which Unicode keeps out of text, in place of each `$`.
const DOLLAR: &str = "\u{FFFF}";

fn parse(bytes: &[u8]) -> Result<BTreeMap<String, String>> {
    // Bytes that are not UTF-8 are refused only in values, since comments may be in CP949.
    let text = encoding_rs::UTF_8.decode(bytes).0.replace('$', DOLLAR) + "\n";
    // This names the line that holds `part` without quoting it, since it may hold a secret.
    let complaint = |part: &str, what: &str| {
        let part = part.lines().next().unwrap_or_default();
        let index = text.lines().position(|line| !line.starts_with('#') && line.contains(part));
        anyhow!(".env, line {}, {what}", index.unwrap_or(0) + 1)
    };
    let malformed = "does not read NAME=value. Put quotes around a value that has spaces";
    let mut settings = BTreeMap::new();
    for parsed in dotenvy::from_read_iter(text.replace('\r', "\n").as_bytes()) {
        let (name, value) = match parsed {
            Err(dotenvy::Error::LineParse(part, _)) => bail!(complaint(&part, malformed)),
            other => other?,
        };
        // Two stray quotation marks would make one value of the lines between them.
        ensure!(!value.contains('\n'), complaint(&name, malformed));
        if value.contains(char::REPLACEMENT_CHARACTER) {
            bail!(complaint(&name, "is not UTF-8 text. Save the file again as UTF-8"));
        }
        if !value.is_empty() {
            settings.insert(name, value.replace(DOLLAR, "$"));
        }
    }
    Ok(settings)
}
