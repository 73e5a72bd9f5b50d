//! Player names: what may be typed, how it is shown, and when two are the same.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// Characters that draw nothing, and marks with no letter to sit on or piled past the line.
/// Hangul fillers are letters to Unicode, so only "default ignorable" catches them.
#[expect(clippy::expect_used, reason = "the pattern is a literal that the tests compile")]
static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"[\p{Other}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u{2800}\u{FFFC}\u{FFFD}]|^\p{Mark}|\p{Mark}{4}",
    )
    .expect("a valid pattern")
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameError {
    Length,
    Invisible,
}

impl Name {
    pub fn parse(typed: &str) -> Result<Self, NameError> {
        if UNSEEN.is_match(typed.trim()) {
            return Err(NameError::Invisible);
        }
        // NFC, not NFKC, which would rewrite letters such as ㅋ.
        let name: String = single_spaced(typed).nfc().collect();
        match name.chars().count() {
            2..=20 => Ok(Self(name)),
            _ => Err(NameError::Length),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Two names are the same when their keys are.
    pub fn key(&self) -> String {
        fold(&self.0)
    }
}

/// Removes the differences of case, width, spacing and Unicode form.
pub fn fold(text: &str) -> String {
    let plain: String = single_spaced(text).nfkc().filter(|c| !c.is_control()).collect();
    caseless::default_case_fold_str(&plain).nfkc().collect()
}

/// The range of keys, end excluded, of the names that start with what was typed.
pub fn prefix_range(typed: &str) -> (String, String) {
    let from = fold(typed);
    let to = format!("{from}{}", char::MAX);
    (from, to)
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_share_a_key() {
        let twins = [
            ("Minsu", "MINSU"),
            ("Minsu", "Ｍｉｎｓｕ"),
            ("Min su", " min\u{3000} su "),
            ("민수", "\u{1106}\u{1175}\u{11AB}\u{1109}\u{116E}"),
            ("Straße", "STRASSE"),
        ];
        for (one, other) in twins {
            assert_eq!(Name::parse(one).unwrap().key(), Name::parse(other).unwrap().key());
        }
    }

    #[test]
    fn what_cannot_be_seen_is_refused() {
        for typed in
            ["\u{3164}", "민수\u{200B}", "a\0b", "a\nb", "\u{202E}ab", "ab\u{2800}", "\u{301}ab"]
        {
            assert_eq!(Name::parse(typed), Err(NameError::Invisible), "{typed:?}");
        }
    }

    #[test]
    fn length_counts_composed_characters() {
        let decomposed = "\u{1106}\u{1175}\u{11AB}";
        assert_eq!(Name::parse(decomposed), Err(NameError::Length));
        assert_eq!(Name::parse(&decomposed.repeat(20)).unwrap().as_str(), "민".repeat(20));
        assert_eq!(Name::parse(&decomposed.repeat(21)), Err(NameError::Length));
    }
}
