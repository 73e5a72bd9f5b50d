//! English obscenity, by `rustrict`. It is made for chat, so real names are taken out first.

use std::sync::LazyLock;

use regex::Regex;
use rustrict::{Censor, Type};

use crate::player::name::compile;

/// Names and syllables of names that it would refuse. Each passes as a word of its own.
const REAL_NAMES: &str = "\
    adolfo ana anaïs analia analise anass anna annaliese annalisa annegret anshit anusha anushka arsenio arshad \
    assaf assunta babcock bich cockburn cumming cummings cummins dick dickens dickerson dickinson dickson dijk \
    dijkstra dikshit dung fanny fukuda fukui fukumoto fukushima fukuyama gaylord hancock harshit harshita \
    hitchcock ignazio ishita kiaan kilian kinoshita kok kshitij lakshit matsushita morishita nazia nazim nazir \
    nigar nigel phuc phuoc pornchai pornthip semenov semenova sexton shiitake shital takeshita titus wang \
    weiner willy woodcock yamashita yoshita";
/// A Korean name in Latin letters, such as Dongwook or Sukjin: up to three of these syllables.
static ROMANISED: LazyLock<Regex> = LazyLock::new(|| {
    let syllables = "ah bae beom bin bit bo bok bong bum byeong byung chae chan chang cheol cho choi chul da dae deok do \
        dong duck duk eun ga geun gi gook guk gun gyeong gyu ha hae hak han hee ho hong hoon hun hwa hwan hwang hye hyeok \
        hyeon hyo hyuk hyun hyung il in ja jae jang jeong ji jin jo jong joo joon ju jun jung kang ki kim kook kuk kwang \
        kyu kyung lee lim mi min myung na nam oh park ra rae ri rin sang se seo seok seon seong seung shik shin si sik so \
        soo sook su suk sun sung tae wan won woo wook yeon yeong yoo yoon yong young yu yun";
    compile(&format!("^({}){{1,3}}$", syllables.replace(' ', "|")))
});
/// It stands for each character of a match. No name has it.
const MARK: char = '\u{FFFC}';
/// Signs that stand for a letter, or hide one.
const FOR_LETTERS: &str = "@$!*+|#";

/// `text` has been folded.
pub fn is_obscene(text: &str) -> bool {
    let is_hangul = |c| matches!(c, '가'..='힣' | '\u{1100}'..='\u{11FF}');
    // It would read some jamo as Latin letters.
    let text = text.replace(is_hangul, " ");
    let is_part = |c: char| c.is_alphanumeric() || FOR_LETTERS.contains(c);
    let mut rest = String::new();
    for piece in text.split_inclusive(|c| !is_part(c)) {
        // A number at the end is a birth year or a seat, and no spelling.
        let word = piece.trim_end_matches(|c| !is_part(c));
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_name = REAL_NAMES.split(' ').any(|name| name == stem) || ROMANISED.is_match(stem);
        // It would read Cyrillic as look-alikes of Latin letters.
        let is_foreign =
            !stem.is_empty() && stem.chars().all(|c| c.is_alphabetic() && c > '\u{24F}');
        rest += if is_name || is_foreign { "," } else { stem };
        // An emoji is a word of its own.
        rest += &match piece.strip_prefix(word).unwrap_or_default() {
            sign if sign.is_ascii() => sign.to_owned(),
            emoji => format!(" {emoji} "),
        };
    }
    let without_digits = rest.replace(|c: char| c.is_ascii_digit(), "");
    // Dick Smith is a name, but the word alone is more often not.
    let in_one_word = text.replace(|c: char| !c.is_alphabetic(), "");
    [rest, without_digits].iter().any(|form| has_rude_part(form))
        || in_one_word.contains("dick")
            && mark(&in_one_word, Type::MILD_OR_HIGHER).chars().all(|c| c == MARK)
}

/// Inside a longer word, as in Kumar or Hoffman, a short or mild match is usually chance.
fn has_rude_part(text: &str) -> bool {
    let is_all_marked = |word: &str| !word.is_empty() && word.chars().all(|c| c == MARK);
    let ends_word = |c: char| !c.is_alphabetic() && c != MARK;
    mark(text, Type::MILD_OR_HIGHER).split(ends_word).any(is_all_marked)
        || mark(text, Type::MODERATE_OR_HIGHER)
            .split(|c| c != MARK)
            .any(|run| run.chars().count() >= 4)
}

fn mark(text: &str, severity: Type) -> String {
    let rude = (Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & severity;
    let mut censor = Censor::from_str(text);
    censor.with_censor_threshold(rude).with_censor_first_character_threshold(rude);
    censor.with_censor_replacement(MARK).censor()
}
