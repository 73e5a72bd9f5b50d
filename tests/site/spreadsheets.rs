//! Names in the CSV files, as a spreadsheet reads them.

use std::fs;

use crate::support::{Site, Tournament, captures};

const CONVERTED: [&str; 24] = [
    "007",
    "1E5",
    "1e-5",
    "3-1",
    "TRUE",
    "false",
    "1/2",
    "12:30",
    "50%",
    "1,000",
    ".5",
    "$5",
    "₩500",
    "(5)",
    "１２",
    "٣٤",
    "5pm",
    "Jan 5",
    "jun1",
    "2027-03-05",
    "3월 1일",
    "#N/A",
    "=1+1",
    "'tis",
];
const ORDINARY: [&str; 10] =
    ["mina", "김민수", "player1", "R2-D2", "May", "4ever", "e2", "민수2", "true love", "🐯7"];

/// The results of a tournament that has a guest of each name.
async fn results(site: &Site) -> String {
    let tournament = Tournament::create(&site.admin().await, &[]).await;
    for name in CONVERTED.iter().chain(&ORDINARY) {
        tournament.guest(site, name).await;
    }
    tournament.host.get(&format!("{}/results.csv", tournament.path)).await.body
}

#[tokio::test]
async fn only_a_name_that_a_spreadsheet_would_convert_gets_an_apostrophe() {
    let file = results(&Site::start().await).await;
    let rows = csv::Reader::from_reader(file.as_bytes()).into_records();
    let names: Vec<_> = rows.map(|row| row.unwrap()[1].to_owned()).collect();
    let expected =
        CONVERTED.map(|name| format!("'{name}")).into_iter().chain(ORDINARY.map(String::from));
    assert_eq!(names, expected.collect::<Vec<_>>());
}

#[tokio::test]
#[ignore = "needs Debian's gnumeric"]
async fn gnumeric_reads_every_name_as_the_text_that_it_is() {
    let site = Site::start().await;
    fs::write(site.path("results.csv"), results(&site).await).unwrap();
    site.shell("HOME=. ssconvert --export-type Gnumeric_XmlIO:sax:0 results.csv sheet.xml");
    let sheet = fs::read_to_string(site.path("sheet.xml")).unwrap().replace("&apos;", "'");
    // 60 is the type of text.
    let texts = captures(r#"Col="1" ValueType="60">([^<]*)<"#, &sheet);
    for name in CONVERTED.iter().chain(&ORDINARY) {
        assert!(texts.contains(*name), "{name} in {texts:?}");
    }
}
