//! The compiled-in Fluent files, one bundle a language.

use std::{fmt, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "locales"]
struct Files;

pub static KOREAN: LazyLock<Translation> = LazyLock::new(|| Translation::load("ko"));
pub static ENGLISH: LazyLock<Translation> = LazyLock::new(|| Translation::load("en"));

pub struct Translation(FluentBundle<FluentResource>);

impl Translation {
    fn load(code: &str) -> Self {
        let mut bundle = FluentBundle::new_concurrent(code.parse().into_iter().collect());
        // Neither language runs right to left, and names hold no direction marks.
        bundle.set_use_isolating(false);
        for file in
            Files::iter().filter(|name| name.starts_with(code)).filter_map(|name| Files::get(&name))
        {
            let text = String::from_utf8_lossy(&file.data).into_owned();
            let messages = FluentResource::try_new(text).unwrap_or_else(|(usable, _)| usable);
            bundle.add_resource_overriding(messages);
        }
        Self(bundle)
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.has_message(key)
    }

    /// A message that is missing, or lacks a value, shows its key. Tests look for that.
    pub fn write(
        &self,
        out: &mut impl fmt::Write,
        key: &str,
        args: Option<&FluentArgs>,
    ) -> fmt::Result {
        let mut errors = Vec::new();
        let pattern = self.0.get_message(key).and_then(|message| message.value());
        if let Some(pattern) = pattern {
            self.0.write_pattern(out, pattern, args, &mut errors)?;
        }
        if pattern.is_none() || !errors.is_empty() {
            write!(out, "⟦{key}⟧")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_parses_and_no_key_is_defined_twice() {
        for code in ["ko", "en"] {
            let mut bundle = FluentBundle::new_concurrent(Vec::new());
            for name in Files::iter().filter(|name| name.starts_with(code)) {
                let text = String::from_utf8(Files::get(&name).unwrap().data.into()).unwrap();
                bundle.add_resource(FluentResource::try_new(text).unwrap()).unwrap();
            }
            assert!(bundle.has_message("site-name"));
        }
    }

    #[test]
    fn a_missing_message_or_value_shows_its_key() {
        for key in ["no-such-key", "rank"] {
            let mut text = String::new();
            KOREAN.write(&mut text, key, None).unwrap();
            assert!(text.ends_with(&format!("⟦{key}⟧")), "{text}");
        }
    }
}
