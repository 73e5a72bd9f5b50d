//! Messages for players, kept as a key and its values until the language is known.

use std::{collections::HashMap, fmt};

use fluent_templates::fluent_bundle::FluentValue;

use super::language::Language;

/// A key in `locales/`. Write it as a literal, where the translation test can find it.
#[derive(Clone, Debug)]
pub struct Message {
    key: &'static str,
    args: Vec<(&'static str, String)>,
}

impl Message {
    pub fn new(key: &'static str) -> Self {
        Self { key, args: Vec::new() }
    }

    /// Adds a value as text. One named `count` is a number, and can choose a plural form.
    pub fn with(mut self, name: &'static str, value: impl fmt::Display) -> Self {
        self.args.push((name, value.to_string()));
        self
    }

    pub fn in_language(self, language: Language) -> Text {
        Text { language, message: self }
    }
}

/// A message in one language. Templates escape it like any other text.
pub struct Text {
    language: Language,
    message: Message,
}

impl Text {
    pub fn with(self, name: &'static str, value: impl fmt::Display) -> Self {
        Self { message: self.message.with(name, value), ..self }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Message { key, args } = &self.message;
        let args: HashMap<_, _> = args
            .iter()
            .map(|(name, value)| match *name {
                "count" => (*name, FluentValue::try_number(value)),
                _ => (*name, FluentValue::from(value.as_str())),
            })
            .collect();
        match self.language.lookup(key, Some(&args)) {
            Some(text) => f.write_str(&text),
            None => write!(f, "⟦{key}⟧"),
        }
    }
}
