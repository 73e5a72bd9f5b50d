use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::*;

const CLEAN: &str = "01=김민수|02=이서연|03=Mary Jane";

fn pupils(text: &str) -> Result<String, Fault> {
    let lines = read(text)?.lines.into_iter();
    Ok(lines.map(|line| format!("{}={}", line.number, line.name)).collect::<Vec<_>>().join("|"))
}

#[test]
fn a_roster_gives_the_same_pupils_however_it_is_pasted() {
    let decomposed: String = "01 김민수\n02 이서연\n03 Mary Jane".nfd().collect();
    let cases = [
        "01\t김민수\n02\t이서연\n03\tMary Jane",
        "01,김민수\n02, 이서연\n03 , Mary Jane,",
        "01;김민수\r\n\r\n02;이서연\r\n;\r\n03;Mary Jane\r\n",
        "01 김민수\r02   이서연\r  03 Mary  Jane  ",
        "01\t김민수\n02,이서연\n03 Mary Jane",
        "\u{FEFF}번호\t이름\n01\t김민수\n02\t이서연\n03\tMary Jane",
        "성명,학번\n김민수,01\n이서연,02\nMary Jane,03",
        "Name No.\n김민수 01\n이 서 연 02\nMary Jane 03",
        "번호 이름 성별\n01 김민수 남\n02 이서연 여\n03 Mary Jane 여",
        "2026학년도 3학년 2반, 수학\n\nNo\t반\t학번\t성 명\t비고\n1\t2\t01\t김민수\n2\t2\t02\t이서연\t전학\n3\t2\t03\tMary Jane\t",
        "3학년 2반 명렬표\n01 김민수\n02 이서연\n03 Mary Jane",
        "번호,이름\n01,김민수\n02,이서연\n번호,이름\n03,Mary Jane",
        "01\t김민수\t남\t010-1234-5678\n02\t이서연\t여\n\t03\tMary Jane\t90",
        "01 김민수 남\n02 이서연 010-1234-5678\n03 Mary Jane mj@example.org",
        "\"01\",\"김민수\"\n\"02\", \"이서연\",\"두 줄\n메모, 있음\"\n03 \"Mary Jane\"",
        "０１\u{3000}김민수\n０２，이서연\n０３\tＭａｒｙ\u{A0}Jane",
        "01. 김민수\n02번 이서연\n03.Mary Jane",
        "01.\t김민수\n02번,이서연\n'03\tMary Jane",
        "01 김 민 수\n02\t이 서연\n03 Mary Jane\n01 김민수",
        "김민수\t01\n이서연,02\nMary Jane;03",
        &decomposed,
    ];
    for text in cases {
        assert_eq!(pupils(text).as_deref(), Ok(CLEAN), "{text:?}");
    }
}

#[test]
fn a_name_is_kept_as_it_is() {
    let cases = [
        ("김민수\n이서연\t여", "=김민수|=이서연"),
        ("1 김민수\n2 김민수\n박 솔", "1=김민수|2=김민수|=박솔"),
        ("7 Kim, Minsu\n8,\"Lee, Seo\"\n9 No Name", "7=Kim, Minsu|8=Lee, Seo|9=No Name"),
        ("1 번개\n2 Pupil 2\n3 응우옌 반 안", "1=번개|2=Pupil 2|3=응우옌 반 안"),
        ("1\t=SUM(A1)\n2\t\"><b>x</b>", "1==SUM(A1)|2=\"><b>x</b>"),
    ];
    for (text, expected) in cases {
        assert_eq!(pupils(text).as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn what_is_unclear_names_its_line() {
    let too_many: String = (0..=LARGEST).map(|number| format!("{number} Pupil\n")).collect();
    let cases = [
        (" \n\t\n", Fault::Empty),
        ("번호,이름", Fault::Empty),
        (&too_many, Fault::TooMany),
        ("1 김민수\n\n2", Fault::NoName(3)),
        ("번호,이름\n1,", Fault::NoName(2)),
        ("1 김\u{202E}민수", Fault::BadName(1)),
        ("1 김민수\n01 이서연", Fault::SameNumber(2, 1)),
        ("김민수\n이서연\n3 김 민수", Fault::SameName(3, 1)),
        ("김민수, 이서연, 박솔", Fault::UnclearColumns(1)),
        ("3\t2\t1\t김민수", Fault::UnclearColumns(1)),
        ("1\t김민수\t15\t이서연", Fault::UnclearColumns(1)),
        ("1 김민수 2 이서연", Fault::UnclearColumns(1)),
        ("번호,이름\n김민수,1", Fault::UnclearColumns(2)),
    ];
    for (text, fault) in cases {
        assert_eq!(pupils(text), Err(fault), "{text:?}");
    }
}

#[test]
fn only_those_who_are_not_in_the_class_are_new() {
    let class = [("01", "김민수"), ("02", "김민수"), ("", "박솔")];
    let new = |text| {
        let marked = mark_new(read(text)?.lines, &class)?;
        Ok(marked.into_iter().map(|(_, is_new)| is_new).collect::<Vec<_>>())
    };
    assert_eq!(new("1 김민수\n3 김민수\n4 박솔\n이서연"), Ok(vec![false, true, false, true]));
    assert_eq!(new("박솔\n2 이서연"), Err(Fault::NumberInClass(2)));
    assert_eq!(new("김민수"), Err(Fault::NameInClass(1)));
    assert_eq!(new("4 박솔\n5 박솔"), Err(Fault::NameInClass(1)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_or_gives_visible_names(text in "(번호|이름|[0-9가김a \t\n\r,;\".번-]){0,40}") {
        for line in read(&text).into_iter().flat_map(|roster| roster.lines) {
            prop_assert!(!line.name.is_empty() && !line.name.contains(char::is_control));
        }
    }
}
