use super::*;

fn passes(typed: &str, role: Role) -> bool {
    allows(&Name::parse(typed).unwrap(), role, &SiteWords::default())
}

/// The names, with commas between them, for which the filter does not give this answer.
fn misjudged(names: &str, role: Role, expected: bool) -> Vec<&str> {
    names.split(',').map(str::trim).filter(|name| passes(name, role) != expected).collect()
}

#[test]
fn rude_names_are_refused_however_they_are_spelled() {
    let names = "시발, 씨발놈, 시1발, 씨 발, 시.발, 시ㅡ발, 시ㅋ발, ㅅㅣㅂㅏㄹ, 시바ㄹ, 씨이이발, 씨바알, 쉬발, 시a발, ㅅㅂ, ㅆㅂ, ㅅ1ㅂ, \
        민수ㅅㅂ, ㅅ발, c발, 시8, 병신, 병1신, 븅신, ㅂㅅ, ㅄ아, ㅂㅕㅇㅅㅣㄴ, 병 신 아, 개새끼, 개 새 끼, 개색기, 개쉐끼, 좆까, 존나쎔, \
        지랄마, ㅈㄹ, 미친년, 느금마, 니애미, 엠창, 섹스킹, 섹 스, 보지, 자지왕, 보 지, 창녀, 짱깨, 한남충, 씹새, 18놈, ㅗㅗ, 야동, \
        tlqkf, qudtls, ssibal, byungsin, \
        fuck, F U C K, f.u.c.k, f1u2c3k, fuuuck, fuck123, motherfucker, sh1t, $hit, b1tch, asshole, a55hole, cunt, \
        Dick, dick head, suck my dick, xxfuckxx, 🖕you, penis, pussy, whore, slut, nigger, n1gga, faggot, porn star, ｆｕｃｋ, fuck민수, fㅋuㅋcㅋk, Hitler";
    assert_eq!(misjudged(names, Role::Staff, false), [""; 0]);
}

#[test]
fn real_names_and_ordinary_words_pass() {
    let names = "김민수, 박시우, 조진희, 안성기, 김애자, 이시바, 신병철, 한남동, 김지라, 서지율, 시발점, 시바견, 도시 발전, 날씨 발랄, \
        새끼고양이, 무지개색, 안개년, 감자지기, 정보지킴이, 바보지만, 가야동, 한강간식, 고자현, 졸라맨, 수박씨, 씨앗, 김씨, 개나리, 개발자, \
        ㅋㅋㅋ, ㄱㅅㅂ, ㅎㅇ, 민수ㅎㅎ, 십자수, 조지, 보지마세요, 초코 새우, 발시려, 신병, \
        Scunthorpe, Kumar, Hoffman, Hoàng, Joaquim, Anna-Lena, София, Hancock, Dickens, Dick Smith, Cummings, Cassandra, Assad, Titus, Analise, Kshitij, Phuc, Dong-hyun, \
        Kim Yoo-suk, Lee Bum-soo, Jungkook, Jung Kook, Min-ho, Wang Fang, Yamashita, Fukuda, Nigel, Essex, Sexton, Penelope, \
        Hyun-suk, Seung-ho, Bo-ra, Dongwook, Sukjin, Minsuk, Beomsu, Shiho, Nguyen, Muhammad, Jesus, Sasha, Anna, José, \
        classic, bass player, grape, analyst, cocktail, Shiitake, player69, guest 88, Mina2004, p455, mina, boss, \
        badminton, Ghost, Stafford, Hostetler, Modesto, علی\u{200C}رضا, 田中, Иван";
    assert_eq!(misjudged(names, Role::Guest, true), [""; 0]);
}

#[test]
fn only_staff_may_be_called_staff() {
    let staff = "admin, ADMIN, Admin2, a d m i n, adm1n, TheAdmin, site_admin, \u{430}dmin, Moderator, \
                 관리자, 관 리 자, 관1리자, 운영자님, 진행자, ㄱㅗㅏㄴ 운영진";
    assert_eq!(misjudged(staff, Role::Member, false), [""; 0]);
    assert_eq!(misjudged(staff, Role::Staff, true), [""; 0]);
    let members = "Host, teacher Kim, 김선생님";
    assert_eq!(misjudged(members, Role::Guest, false), [""; 0]);
    assert_eq!(misjudged(members, Role::Member, true), [""; 0]);
}

#[test]
fn a_sites_own_words_are_blocked_or_allowed() {
    let site = SiteWords {
        blocked_words: "왕따, Loser, 666".into(),
        allowed_words: "시벌, Staff".into(),
    };
    let cases = [
        ("민수왕1따", false),
        ("l o s e r", false),
        ("no666", false),
        ("시벌", true),
        ("staff", true),
        ("시벌 병신", false),
        ("민수", true),
    ];
    for (typed, expected) in cases {
        assert_eq!(allows(&Name::parse(typed).unwrap(), Role::Guest, &site), expected, "{typed}");
    }
}
