//! The commands that the guides for operators print, run without their containers.

use regex::Regex;

use crate::support::{Database, Site, captures};

const GUIDES: &str = concat!(
    include_str!("../../../docs/hosting.md"),
    include_str!("../../../docs/backups.md"),
    include_str!("../../../docs/nodes.md"),
);

/// The code blocks of one language, in order.
fn blocks(language: &str) -> Vec<String> {
    let pattern = Regex::new(&format!("(?s)```{language}\n(.*?)```")).unwrap();
    let found = pattern.captures_iter(GUIDES);
    found.map(|block| block[1].replace("\\\n", "")).collect()
}

#[tokio::test]
async fn the_commands_work_in_the_order_that_they_are_printed() {
    let mut site = Site::on(None, &[("DATABASE_URL", "")]);
    site.run().await;
    site.players(["YOUR_NAME"]).await;
    let postgres = Database::postgres().await;
    let mut ran = Vec::new();
    for line in blocks("sh").concat().lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let Some(words) = words.strip_prefix(&["docker", "compose"]) else { continue };
        match words {
            ["up", ..] => site.run().await,
            ["stop"] | [.., "down"] => site.kill(),
            ["cp", from, _] => assert!(site.path(&from.replace("cardduel:/app/", "")).exists()),
            ["exec", "cardduel", "cardduel", command @ ..]
            | ["run", "--rm", "cardduel", command @ ..] => {
                site.manage(command);
                ran.push(command[0].to_owned());
            }
            ["run", .., command @ "copy-to-postgres", _] => {
                postgres.iter().for_each(|target| drop(site.manage(&[command, &target.url])));
            }
            _ => panic!("this test does not know how to run: {line}"),
        }
    }
    assert_eq!(ran, ["admin", "backup", "restore", "check"]);
}

#[test]
fn the_korean_guide_prints_only_commands_that_the_english_one_does() {
    let english = blocks("sh").concat();
    let korean = captures(r"(?s)```sh\n(.*?)```", include_str!("../../../docs/hosting.ko.md"));
    assert!(korean.len() > 5);
    for line in korean.iter().flat_map(|block| block.lines()) {
        assert!(english.contains(line.split('#').next().unwrap()), "{line}");
    }
}
