//! The project's own files, for tests that keep two of them in step.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;

/// Every file below a folder of the project: its path from that folder, and its text.
pub fn read_each(folder: &Path) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let read = |name: PathBuf| match folder.join(&name) {
        path if path.is_dir() => {
            read_each(&path).into_iter().map(|(below, text)| (name.join(below), text)).collect()
        }
        path => vec![(name, fs::read_to_string(path).unwrap())],
    };
    fs::read_dir(&folder)
        .unwrap()
        .flat_map(|entry| read(entry.unwrap().file_name().into()))
        .collect()
}

/// The text of all files below a folder of the project.
pub fn read_all(folder: &Path) -> String {
    read_each(folder).into_iter().map(|(_, text)| text + "\n").collect()
}

/// The first group of every match.
pub fn captures(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// Each file of `src`, without the unit tests.
pub fn production_sources() -> Vec<(PathBuf, String)> {
    let files = read_each(Path::new("src")).into_iter();
    files
        .filter(|(path, _)| !path.to_str().unwrap().contains("tests"))
        .map(|(path, text)| (path, text.split("#[cfg(test)]\nmod ").next().unwrap().to_owned()))
        .collect()
}

/// The SQL in some Rust source.
pub fn statements(source: &str) -> BTreeSet<String> {
    captures(r#""((?:SELECT|INSERT|UPDATE|DELETE|WITH) [^"]*)""#, source)
}
