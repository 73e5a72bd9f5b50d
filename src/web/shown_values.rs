//! Telling which fields of a form its sender has changed.
//!
//! A page may be open for days, while someone else changes a setting that it shows. So its hidden
//! field `shown` lists a mark of each value that it was drawn with, and only other values are saved.

use std::fmt::Debug;

use sha2::{Digest, Sha256};

/// A hash, since a long text would not fit in the form twice.
pub fn mark(field: &str, value: impl Debug) -> String {
    hex::encode(Sha256::digest(format!("{field} {value:?}")).split_at(8).0)
}

pub fn has(shown: &str, field: &str, value: impl Debug) -> bool {
    shown.contains(&mark(field, value))
}

/// The value, unless the page was drawn with it.
pub fn if_changed<T: Debug>(shown: &str, field: &str, value: Option<T>) -> Option<T> {
    value.filter(|value| !has(shown, field, value))
}
