//! Every message exists in both languages with the same values, and every one is used.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use regex::Regex;

use crate::support::{captures, read_all};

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
    used.extend(captures(r#""(notice-[a-z-]+)""#, &code));
    let translated: BTreeSet<_> = messages("ko").into_keys().collect();
    let differing: Vec<_> = used.symmetric_difference(&translated).collect();
    assert!(differing.is_empty(), "missing or unused: {differing:?}");
}
