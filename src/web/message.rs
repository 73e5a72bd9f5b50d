//! Messages for players, kept as a key and its values until the language is known.

use std::{collections::HashMap, fmt};

use fluent_templates::{Loader, fluent_bundle::FluentValue, static_loader};

use super::language::Language;
use crate::{
    cards::Rule,
    player::{Avatar, Participant},
};

static_loader! {
    static LOCALES = {
        locales: "./locales",
        fallback_language: "en",
        // Neither language runs right to left, and names hold no direction marks.
        customise: |bundle| bundle.set_use_isolating(false),
    };
}

/// The text of a message that takes no values, if there is one with this key.
pub(super) fn look_up(key: &str, language: Language) -> Option<String> {
    LOCALES.try_lookup(&language.id(), key)
}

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

    /// The text before the value `name` and the text after it, so that a template can put the
    /// name between them in an element of its own.
    pub fn around_name(self) -> (String, String) {
        let text = self.with("name", '\0').to_string();
        let (before, after) = text.split_once('\0').unwrap_or((&text, ""));
        (before.to_owned(), after.to_owned())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Message { key, args } = &self.message;
        let values = args.iter().map(|(name, value)| match *name {
            "count" => (*name, FluentValue::try_number(value)),
            _ => (*name, FluentValue::from(value.as_str())),
        });
        let values: HashMap<&str, _> = values.collect();
        // Each language has every message, so there is none to fall back on.
        match LOCALES.lookup_single_language(&self.language.id(), key, Some(&values)) {
            Ok(text) => f.write_str(&text),
            // The message or one of its values is missing. Tests look for these brackets.
            Err(_) => write!(f, "⟦{key}⟧"),
        }
    }
}

impl From<Rule> for Message {
    fn from(rule: Rule) -> Self {
        match rule {
            Rule::High => Message::new("rule-high"),
            Rule::Low => Message::new("rule-low"),
        }
    }
}

/// What a screen reader calls the picture.
impl From<Avatar> for Message {
    fn from(avatar: Avatar) -> Self {
        match avatar {
            Avatar::Tiger => Message::new("avatar-tiger"),
            Avatar::Rabbit => Message::new("avatar-rabbit"),
            Avatar::Frog => Message::new("avatar-frog"),
            Avatar::Magpie => Message::new("avatar-magpie"),
            Avatar::Dokkaebi => Message::new("avatar-dokkaebi"),
            Avatar::Octopus => Message::new("avatar-octopus"),
            Avatar::Chick => Message::new("avatar-chick"),
            Avatar::Whale => Message::new("avatar-whale"),
            Avatar::Pig => Message::new("avatar-pig"),
            Avatar::Owl => Message::new("avatar-owl"),
            Avatar::Cat => Message::new("avatar-cat"),
            Avatar::Mandu => Message::new("avatar-mandu"),
            Avatar::Cactus => Message::new("avatar-cactus"),
            Avatar::Butterfly => Message::new("avatar-butterfly"),
            Avatar::Gimbap => Message::new("avatar-gimbap"),
        }
    }
}

/// A player's own name, or what stands for one in this language.
pub fn name_of(participant: &Participant, language: Language) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let message = match participant {
            Participant::Player(_, name, _) => return f.write_str(name),
            Participant::Former => Message::new("participant-former"),
            Participant::Bot => Message::new("participant-bot"),
            Participant::Anyone => Message::new("participant-anyone"),
        };
        write!(f, "{}", message.in_language(language))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_message_or_value_shows_its_key() {
        for key in ["no-such-key", "rank"] {
            assert_eq!(
                Message::new(key).in_language(Language::Korean).to_string(),
                format!("⟦{key}⟧")
            );
        }
    }
}
