//! Names that claim to speak for the site or the night.

use unicode_security::skeleton;

use super::{Role, korean};
use crate::player::fold;

const STAFF: &str = "admin admins administrator sysadmin moderator operator staff official \
                     관리자 운영자 운영진 운영팀 운영위원 관리인 어드민 스태프 스탭 진행자 사회자 주최자 주최측";
/// Members can really be these, and an admin knows who the members are.
const ONLY_MEMBERS: &str =
    "host teacher organiser organizer referee system mod 선생님 담임 심판 호스트";

pub fn is_posed_as(name: &str, role: Role) -> bool {
    let titles = match role {
        Role::Guest => [STAFF, ONLY_MEMBERS],
        Role::Member => [STAFF, ""],
        Role::Staff => return false,
    };
    // "Badminton" and "Ghost" hold a title too, so in English it must be a word or the whole name.
    let whole = [name.to_owned()].into_iter();
    let forms: Vec<_> = whole.chain(words(name)).flat_map(|form| spellings(&form)).collect();
    let syllables = korean::syllables(&fold(name));
    titles.iter().flat_map(|list| list.split_whitespace()).any(|title| match title.is_ascii() {
        true => forms.contains(&plain_letters(title)),
        false => syllables.iter().any(|text| text.contains(title)),
    })
}

/// Splits at signs and spaces, and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let goes_on = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && !(a.is_lowercase() && b.is_uppercase())
    };
    letters.chunk_by(goes_on).map(String::from_iter).collect()
}

/// The word without its digits, and with them read as the letters that they look like.
fn spellings(word: &str) -> [String; 2] {
    let as_letter = |c| match c {
        '0' => 'o',
        '1' | '!' => 'i',
        '3' => 'e',
        '4' | '@' => 'a',
        '5' | '$' => 's',
        _ => c,
    };
    [plain_letters(word), plain_letters(&word.chars().map(as_letter).collect::<String>())]
}

/// The Latin letters that the word looks like.
fn plain_letters(word: &str) -> String {
    let letters = fold(word).replace(|c: char| !c.is_alphabetic(), "");
    skeleton(&letters).filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase()
}
