//! Every message exists in both languages with the same values, and every one is used.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use regex::Regex;

/// The text of all files below a folder of the project.
fn read_all(folder: &Path) -> String {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let read = |path: &Path| {
        if path.is_dir() { read_all(path) } else { fs::read_to_string(path).unwrap() }
    };
    entries.map(|entry| read(&entry.unwrap().path()) + "\n").collect()
}

fn captures(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// Each key, with the names of the values that its message takes.
fn messages(language: &str) -> BTreeMap<String, BTreeSet<String>> {
    let text = read_all(&Path::new("locales").join(language));
    let message = Regex::new(r"(?m)^([a-z0-9-]+) =(.*(?:\n .*)*)").unwrap();
    message
        .captures_iter(&text)
        .map(|m| (m[1].to_owned(), captures(r"\$([a-z_]+)", &m[2])))
        .collect()
}

#[test]
fn korean_and_english_have_the_same_messages() {
    let (korean, english) = (messages("ko"), messages("en"));
    let keys: BTreeSet<_> = korean.keys().chain(english.keys()).collect();
    let differing: Vec<_> =
        keys.into_iter().filter(|key| korean.get(*key) != english.get(*key)).collect();
    assert!(korean.len() > 100 && differing.is_empty(), "{differing:?}");
}

#[test]
fn the_code_and_the_translations_name_the_same_messages() {
    let code = read_all(Path::new("src")) + &read_all(Path::new("templates"));
    let mut used = captures(r#"(?:\.t|Message::new)\([ \n]*"([a-z0-9-]+)""#, &code);
    used.extend(captures(r#""((?:notice|face)-[a-z-]+)""#, &code));
    let translated: BTreeSet<_> = messages("ko").into_keys().collect();
    let differing: Vec<_> = used.symmetric_difference(&translated).collect();
    assert!(differing.is_empty(), "missing or unused: {differing:?}");
}
