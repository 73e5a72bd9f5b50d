//! Player names: what may be typed, how it is shown, and when two are the same.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

/// Characters that draw nothing, and marks with no letter to sit on or piled past the line.
/// Hangul fillers are letters to Unicode, so only "default ignorable" catches them.
static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"[\p{Other}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u{2800}\u{FFFC}\u{FFFD}]|^\p{Mark}|\p{Mark}{4}",
    )
});

/// One emoji, with the joiners, selectors and tags that are invisible on their own.
static EMOJI: LazyLock<Regex> = LazyLock::new(|| {
    let picture = r"\p{Extended_Pictographic}[\u{FE0E}\u{FE0F}]?\p{Emoji_Modifier}?";
    let regional_flag = r"\u{1F3F4}[\u{E0061}-\u{E007A}]{5}\u{E007F}";
    let keycap = r"[0-9#*]\u{FE0F}\u{20E3}";
    compile(&format!(r"{regional_flag}|{keycap}|{picture}(?:\u{{200D}}{picture}){{0,3}}"))
});

/// Persian and the scripts of India need a joiner or a non-joiner between some letters.
static JOINED_LETTER: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"[\u{0620}-\u{06FF}\u{0900}-\u{0DFF}][\u{200C}\u{200D}][\u{0620}-\u{06FF}\u{0900}-\u{0DFF}]",
    )
});

#[expect(clippy::expect_used, reason = "the patterns are literals that the tests compile")]
pub(super) fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameError {
    Length,
    Invisible,
}

impl Name {
    pub fn parse(typed: &str) -> Result<Self, NameError> {
        let name = visible_line(typed).ok_or(NameError::Invisible)?;
        match name.chars().filter(|c| !is_drawing_hint(*c)).count() {
            2..=20 => Ok(Self(name)),
            _ => Err(NameError::Length),
        }
    }

    /// A name from the database, which passed the rules of its day.
    pub fn stored(name: String) -> Self {
        Self(name)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Two names are the same when their keys are, so either one logs in.
    pub fn key(&self) -> String {
        fold(&self.0)
    }

    /// Two names look alike when these keys are equal, as `Kim` does with a Cyrillic `К`.
    pub fn lookalike_key(&self) -> String {
        let mut key = String::new();
        for c in self.0.nfkc().filter(|c| !is_drawing_hint(*c)) {
            match c {
                // Unicode's list compares syllables letter by letter, and would equate 악가 and 아까.
                '가'..='힣' => key.push(c),
                _ => key.extend(skeleton(&c.to_string())),
            }
        }
        fold(&key)
    }
}

/// One line of text, composed and single-spaced, or `None` if part of it cannot be seen.
pub fn visible_line(typed: &str) -> Option<String> {
    let without_emoji = EMOJI.replace_all(typed.trim(), "x");
    let has_invisible = INVISIBLE.is_match(&JOINED_LETTER.replace_all(&without_emoji, "x"));
    // NFC, not NFKC, which would rewrite letters such as ㅋ.
    (!has_invisible).then(|| single_spaced(typed).nfc().collect())
}

/// The name of a season or a tournament: a visible line of 1 to `longest` characters.
pub fn visible_title(typed: &str, longest: usize) -> Option<String> {
    visible_line(typed).filter(|title| (1..=longest).contains(&title.chars().count()))
}

/// Removes the differences of case, width, spacing, Unicode form, quotation marks and emoji style.
pub fn fold(text: &str) -> String {
    let plain = text.chars().filter(|c| !is_drawing_hint(*c)).map(|c| match c {
        // Phones type these in place of the plain marks.
        '‘' | '’' | 'ʼ' => '\'',
        '“' | '”' => '"',
        _ => c,
    });
    let plain = single_spaced(&plain.collect::<String>());
    let plain: String = plain.nfkc().filter(|c| !c.is_control()).collect();
    caseless::default_case_fold_str(&plain).nfkc().collect()
}

/// The joiners, the selectors and the tags, which change only how an emoji or a letter is drawn.
fn is_drawing_hint(c: char) -> bool {
    matches!(c, '\u{200C}' | '\u{200D}' | '\u{FE0E}' | '\u{FE0F}' | '\u{E0020}'..='\u{E007F}')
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
            ("علی\u{200C}رضا", "علیرضا"),
            ("Straße", "STRASSE"),
            ("O'Brien", "o’brien"),
            ("민수❤", "민수❤\u{FE0F}"),
        ];
        for (one, other) in twins {
            assert_eq!(Name::parse(one).unwrap().key(), Name::parse(other).unwrap().key());
        }
    }

    #[test]
    fn lookalikes_share_a_key_and_other_names_do_not() {
        let cases = [
            ("Kim", "\u{41A}im", true),
            ("Paul", "\u{3A1}\u{430}ul", true),
            ("Ian", "lan", true),
            ("O'Brien", "O`Brien", true),
            ("Sam👨💻", "Sam👨\u{200D}💻", true),
            ("악가", "아까", false),
            ("민수", "민주", false),
            ("José", "Jose", false),
        ];
        for (one, other, alike) in cases {
            let [one_key, other_key] =
                [one, other].map(|name| Name::parse(name).unwrap().lookalike_key());
            assert_eq!(one_key == other_key, alike, "{one} {other}");
        }
    }

    #[test]
    fn whole_emoji_are_accepted_and_their_invisible_parts_alone_are_not() {
        let england = "a🏴\u{E0067}\u{E0062}\u{E0065}\u{E006E}\u{E0067}\u{E007F}";
        for typed in ["민수❤\u{FE0F}", "Sam👩🏽\u{200D}💻", "no.1\u{FE0F}\u{20E3}", "🇰🇷", england]
        {
            assert_eq!(Name::parse(typed).unwrap().as_str(), typed);
        }
        for typed in
            ["민수\u{FE0F}", "민\u{200D}수", "Sam👨\u{200D}", "no1\u{FE0F}", "a❤\u{FE0F}\u{FE0F}"]
        {
            assert_eq!(Name::parse(typed), Err(NameError::Invisible), "{typed:?}");
        }
        assert_eq!(Name::parse("❤\u{FE0F}"), Err(NameError::Length));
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
