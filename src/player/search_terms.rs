//! Spelling names so that any part of one can be found, even while a syllable is half typed.
//!
//! Hangul is spelled one key press at a time. 김미 is then the start of 김민수, and so is 김민ㅅ.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::name::fold;

/// Terms are searched a tier at a time, in this order.
pub const TIERS: [i64; 2] = [START_OF_NAME, INSIDE_NAME];
pub const START_OF_NAME: i64 = 0;
const INSIDE_NAME: i64 = 1;

/// The name from each of its characters on, spelled in full and as initial consonants.
pub fn terms(name: &str) -> BTreeSet<(i64, String)> {
    let characters = characters(name);
    let initials: Vec<char> = characters.iter().map(|c| initial_consonant(*c)).collect();
    let mut terms = BTreeSet::new();
    for form in [characters, initials] {
        for start in 0..form.len() {
            let tier = if start == 0 { START_OF_NAME } else { INSIDE_NAME };
            terms.insert((tier, spell(form.iter().skip(start).copied())));
        }
    }
    terms
}

/// The range of terms, end excluded, that start with what was typed. It is empty for no text.
pub fn range(typed: &str) -> (String, String) {
    let from = spell(characters(typed));
    let to = if from.is_empty() { String::new() } else { format!("{from}{}", char::MAX) };
    (from, to)
}

/// Spaces are left out, since people do not remember where a name has them.
fn characters(text: &str) -> Vec<char> {
    fold(text).chars().filter(|c| *c != ' ').collect()
}

fn initial_consonant(c: char) -> char {
    match c {
        '가'..='힣' => c.nfd().next().unwrap_or(c),
        _ => c,
    }
}

fn spell(characters: impl IntoIterator<Item = char>) -> String {
    let mut spelled = String::new();
    for c in characters.into_iter().nfd() {
        match c {
            // The vowels ㅐ, ㅒ, ㅔ and ㅖ look like two, but have one key each.
            '\u{1162}' | '\u{1164}' | '\u{1166}' | '\u{1168}' => spelled.push(c),
            // For jamo, Unicode's list of look-alikes does what is needed: it splits compounds
            // such as ㅘ and ㄺ, and writes a final consonant like an initial one.
            '\u{1100}'..='\u{11FF}' => {
                // It would also turn ㅇ into a Latin letter.
                let keep_ieung = |part: char| if part.is_ascii() { '\u{110B}' } else { part };
                spelled.extend(skeleton(&c.to_string()).map(keep_ieung));
            }
            _ => spelled.push(c),
        }
    }
    spelled
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first tier in which the search finds the name.
    fn tier(name: &str, typed: &str) -> Option<i64> {
        let (from, to) = range(typed);
        terms(name).into_iter().find(|(_, term)| (&from..&to).contains(&term)).map(|(tier, _)| tier)
    }

    #[test]
    fn a_name_is_found_at_every_key_press() {
        let cases = [
            ("김민수", "ㄱ 기 김 김ㅁ 김미 김민 김민ㅅ 김민수 ㄱㅁ ㄱㅁㅅ"),
            ("이수아", "이 잇 이수 이숭 이수아"),
            ("황의조", "호 화 황 황으 황의 황읮"),
            ("최원", "초 최 쵱 최우 최워"),
            ("달걀", "달 닭 달갸"),
            ("김수", "ㄳ"),
            ("Kim Minsu", "KIM kimm"),
        ];
        for (name, presses) in cases {
            for typed in presses.split(' ') {
                assert_eq!(tier(name, typed), Some(START_OF_NAME), "{typed} for {name}");
            }
        }
    }

    #[test]
    fn every_final_consonant_can_begin_the_next_syllable() {
        let halves = "각 간 갇 갈 감 갑 갓 강 갖 갗 갘 같 갚 갛 갂 갔".split(' ');
        for (half, next) in halves.zip("고노도로모보소오조초코토포호꼬쏘".chars()) {
            assert_eq!(tier(&format!("가{next}"), half), Some(START_OF_NAME), "{half}");
        }
    }

    #[test]
    fn other_parts_come_second_and_other_names_not_at_all() {
        for (name, typed) in [("김민수", "민수"), ("김민수", "ㅁㅅ"), ("Kim Minsu", "Minsu")]
        {
            assert_eq!(tier(name, typed), Some(INSIDE_NAME), "{typed} for {name}");
        }
        for (name, typed) in [
            ("김민수", "김수"),
            ("김민수", "ㄱㅅ"),
            ("해수", "하"),
            ("김민수", ""),
            ("boss", "ㅇ"),
            ("이안", "o"),
        ] {
            assert_eq!(tier(name, typed), None, "{typed} for {name}");
        }
    }
}
