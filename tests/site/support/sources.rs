//! The project's own files, for tests that keep two of them in step.

use std::{collections::BTreeSet, fs, path::Path};

use regex::Regex;

/// The text of all files below a folder of the project.
pub fn read_all(folder: &Path) -> String {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let read = |path: &Path| {
        if path.is_dir() { read_all(path) } else { fs::read_to_string(path).unwrap() }
    };
    entries.map(|entry| read(&entry.unwrap().path()) + "\n").collect()
}

/// The first group of every match.
pub fn captures(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}
