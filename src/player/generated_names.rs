//! Friendly names, such as "Brave Otter", for those who may not type their own.

use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::Name;

/// Adjectives and animals, with spaces between them.
struct Words(&'static str, &'static str);

const KOREAN: Words = Words(
    "용감한 씩씩한 명랑한 느긋한 날쌘 영리한 다정한 침착한 당당한 포근한 상냥한 재빠른 \
     든든한 신나는 꼼꼼한 빛나는 슬기로운 춤추는 노래하는 웃는 꿈꾸는 달리는 산뜻한 유쾌한",
    "수달 판다 여우 펭귄 다람쥐 고래 부엉이 토끼 호랑이 사슴 두루미 알파카 돌고래 코알라 \
     너구리 기린 참새 고슴도치 치타 물범",
);
const ENGLISH: Words = Words(
    "Brave Bright Calm Cheery Clever Cosy Daring Eager Gentle Happy Jolly Keen Kind Lively Lucky \
     Merry Mighty Nimble Proud Quick Snappy Sunny Swift Witty",
    "Otter Panda Fox Penguin Squirrel Whale Owl Rabbit Tiger Deer Crane Alpaca Dolphin Koala \
     Badger Giraffe Sparrow Hedgehog Cheetah Seal",
);

/// A number from 2 to 9 after the name gives nine times as many, for a large room.
pub fn random(in_korean: bool, with_number: bool, rng: &mut impl Rng) -> Name {
    let Words(adjectives, animals) = if in_korean { KOREAN } else { ENGLISH };
    let mut pick = |words: &'static str| {
        words.split(' ').collect::<Vec<_>>().choose(rng).copied().unwrap_or_default()
    };
    let name = format!("{} {}", pick(adjectives), pick(animals));
    Name::stored(if with_number { format!("{name} {}", rng.random_range(2..=9)) } else { name })
}

/// It ends in two digits, so that pupils do not use up the names of guests.
pub fn for_pupil(in_korean: bool, rng: &mut impl Rng) -> Name {
    /// Children would be teased for these.
    const LEFT_OUT: [u8; 5] = [18, 28, 44, 69, 88];

    let number = (10..=99).filter(|number| !LEFT_OUT.contains(number)).choose(rng).unwrap_or(10);
    Name::stored(format!("{} {number}", random(in_korean, false, rng).as_str()))
}

pub fn contains(name: &str) -> bool {
    let has = |words: &str, word| words.split(' ').any(|each| each == word);
    let (adjective, animal) = match *name.split(' ').collect::<Vec<_>>() {
        [adjective, animal]
        | [adjective, animal, "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9"] => (adjective, animal),
        _ => return false,
    };
    [KOREAN, ENGLISH].iter().any(|words| has(words.0, adjective) && has(words.1, animal))
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;
    use crate::player::name_filter::{self, Role, SiteWords};

    #[test]
    fn every_generated_name_is_recognised_and_passes_the_rules_for_names() {
        let mut rng = StdRng::seed_from_u64(1);
        for take in 0..4000 {
            let name = random(take % 2 == 0, take % 8 < 2, &mut rng);
            assert!(contains(name.as_str()) && Name::parse(name.as_str()).is_ok(), "{name:?}");
            assert!(name_filter::allows(&name, Role::Guest, &SiteWords::default()), "{name:?}");
        }
        for typed in ["Brave", "Brave 수달", "Brave Otter 69", "Brave Otter 2 x", "Mina"] {
            assert!(!contains(typed), "{typed}");
        }
    }
}
