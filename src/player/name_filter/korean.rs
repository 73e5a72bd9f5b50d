//! Korean obscenity, also with anything between its letters, in loose jamo or in initials.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::player::name::compile;

/// These are rude wherever they stand among a name's syllables.
static ANYWHERE: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        "(?x)
        [시씨쉬쒸싀씌슈쓔쓰][이히]*([발빨벌뻘팔펄]|[바빠]아*알|[바부][랄럴]) | [씨쒸][바빠방봉불댕뎅]
        | 시[방바][새쉐년놈] | [십씹][팔할새색쉐쌔세창년놈탱덕물질치] | 개씹
        | [병븅빙뵹벼뷰]엉*[신싄씬쉰]
        | 개[새색세쉐섀쌔샛][끼기키히꺄] | 개[색쉑쌕년놈좆돼] | 개자식 | 개같 | 개쓰레기 | [새쌔쉐섀][끼꺄] | 색[히갸] | 쌍[년놈] | [썅좆좇좃좄]
        | 조[까낸] | 존[나내만] | 졸라 | [지쥐찌][랄럴] | 미친[놈년새개] | 또라이 | [닥닭]쳐 | 꺼져 | 뒈져 | 뒤져라 | 엿먹
        | [니느네늬][애에][미비] | 느[금검개] | 니[기미][미럴랄] | [애에][미비](없|뒤|창) | [엠앰]창 | 호로(새|자식) | 후레자식
        | 창[녀년] | 걸레년 | 화냥 | 매춘 | [섹쎅쌕][스쓰수] | 쎅 | 딸딸이 | 딸치 | 포르노 | 성폭[행력] | 강간[범마] | 자위행위
        | [개왕][보자]지 | [보자]지[털물빨] | 보짓 | 자짓 | 보빨 | 젖꼭지 | 젖탱 | 불알 | 부랄 | 꼬추 | 똥꼬 | 오르가즘 | 사까시
        | 한남충 | 김치[녀년] | 맘충 | 급식충 | 일베충 | 틀딱 | 짱[깨개꼴] | 쪽[바발]리 | 쪽발이 | 깜둥이 | 조센징 | 저능아 | 정신병자 | 찐따 | 노알라",
    )
});
/// These are also parts of ordinary words, so they must be a word or the whole name.
static AS_A_WORD: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        "^(내|니|너|큰)?(보지|자지|잠지|씹|야동|강간|자위|후장|고자|운지|일베|등신|니미|염병|빠구리)(들|야|왕|맨|남|녀|킹|중)?$",
    )
});
/// Ordinary words and names that hold a rude one.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        "(?x) 시발[점역택] | [도다임]시[발벌] | (날|솜|불|글|마음|아저|아가)씨 | 씨앗 | 에섹스 | 서섹스 | 새끼(손|발|줄|고양|강아|오리|곰|사자|호랑|양|여우|펭귄|판다)
         | (강아지|고양이|오리|곰|사자|호랑이)새끼 | 졸라맨 | 고르곤졸라 | 에밀졸라 | [이삼사오육칠팔구]십[팔세년] | 십년 | 수박씨 | 무지개 | 안개 | 번개 | 날개 | 조개 | 병신년생",
    )
});
/// Initials, jamo beside a syllable, and Korean in Latin letters or typed on the Latin layout.
static MIXED: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        "(^|[^ㄱ-ㅣ])(ㅅㅂ|ㅆㅂ|ㅂㅅ|ㅄ|ㅈㄹ|ㅈㄴ|ㄲㅈ|ㅁㅊ|ㅅㄲ|ㄱㅅㄲ|ㅅㅂㄴ|ㅅㅂㄹㅁ|ㄴㄱㅁ|ㅗ+)ㅋ*($|[^ㄱ-ㅣ])\
                    |[ㅅㅆ][발팔]|[시씨]ㅂ|ㅂ신|[병븅]ㅅ|ㅈ[같까랄나]|지ㄹ|개ㅅ[ㄲ끼]|ㅅ끼|새ㄲ|ㅅ스|섹ㅅ\
                    |(c|si|ssi|shi)[발팔]|[시씨](bal|8)|18[놈년]|10[새쉐]\
                    |tlqkf|tlvkf|qudtls|wlfkf|rotorl|(ssi|shi|^si)[bp]al|by[eu]+o?ngsh?in|gaes+ae?k|jiral",
    )
});

/// `text` has been folded.
pub fn is_obscene(text: &str) -> bool {
    let is_rude = |syllables: &String| {
        ANYWHERE.is_match(&HARMLESS.replace_all(syllables, " ")) || AS_A_WORD.is_match(syllables)
    };
    let letters: String = text.chars().filter(|c| c.is_alphanumeric()).map(as_typed).collect();
    let without_digits = letters.replace(|c: char| c.is_ascii_digit(), "");
    syllables(text).iter().any(is_rude)
        || text.split(' ').flat_map(syllables).any(|word| AS_A_WORD.is_match(&word))
        || [letters, without_digits].iter().any(|form| MIXED.is_match(form))
}

/// The text's syllables alone: once with its loose jamo dropped, and once with them put together.
pub fn syllables(text: &str) -> [String; 2] {
    let is_syllable = |c: &char| matches!(c, '가'..='힣');
    let hangul = || text.chars().filter(|c| is_syllable(c) || LOOSE_JAMO.contains(c));
    let keys: Vec<_> = hangul().collect();
    let following = keys.iter().skip(1).map(Some).chain([None]);
    // A consonant that no vowel follows ends the syllable before it.
    let placed = keys.iter().zip(following).map(|(key, next)| match next {
        Some(next) if VOWELS.contains(next) => *key,
        _ => as_final(*key),
    });
    [hangul().filter(is_syllable).collect(), placed.nfc().filter(is_syllable).collect()]
}

/// Folding has turned each loose jamo into one of these, with every consonant as an initial one.
const LOOSE_JAMO: std::ops::RangeInclusive<char> = '\u{1100}'..='\u{11FF}';
const VOWELS: std::ops::RangeInclusive<char> = '\u{1161}'..='\u{1175}';

fn as_final(key: char) -> char {
    // The consonants that can end a syllable, in Unicode's order of final ones.
    let mut finals =
        "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ".chars().zip('\u{11A8}'..);
    finals.find(|(typed, _)| *typed == as_typed(key)).map_or(key, |(_, last)| last)
}

/// Undoes the folding of a loose jamo, so that the patterns can be written as people type.
fn as_typed(key: char) -> char {
    let is_its_source = |typed: &char| typed.nfkc().eq([key]);
    if LOOSE_JAMO.contains(&key) { ('ㄱ'..='ㅣ').find(is_its_source).unwrap_or(key) } else { key }
}
