//! The coach, at the table and on the command line.

use serde_json::Value;

use super::{CASINO, CLASSIC};
use crate::support::Site;

const COACHED: &str = "/blackjack/casino?coach=on";

fn advise(options: &str) -> Vec<&str> {
    ["blackjack", "advise"].into_iter().chain(options.split(' ')).collect()
}

#[tokio::test]
async fn on_request_each_move_shows_the_value_that_the_command_prints() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 1_000, "T 7 6 T").await;
    assert!(!mina.sit(CASINO, "100").await.has(".value, .remarks"));

    let page = mina.get(COACHED).await;
    let values = page.texts(".value");
    assert_eq!(values, ["−40.55%", "−47.71%", "−81.10%", "−50.00%"]);
    assert_eq!(page.says("Best: Hit").attribute(".best", "value"), "hit");
    let printed = site.manage(&advise("--table casino --hand T,6 --up 7"));
    assert!(values.iter().all(|value| printed.contains(&value.replace('−', "-"))), "{printed}");

    let review = mina.sit(COACHED, "stand").await;
    review.says("On 10·6, “Hit” was better than “Stand”").says("by 7.16 chips");
}

#[tokio::test]
async fn the_coach_weighs_insurance_even_money_and_the_classic_bet() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    for stack in ["T A 9 7", "A A K 8"] {
        site.stack(&mina, CASINO, 1_000, stack).await;
        assert_eq!(mina.sit(COACHED, "10").await.attribute(".best", "value"), "decline");
    }
    mina.sit(COACHED, "decline").await.says("No move in this round cost");

    let classic = "/blackjack/classic?coach=on";
    for (stack, best) in [("T 5 6 5", "pass"), ("T 5 K 5", "bet")] {
        site.stack(&mina, CLASSIC, 1_000, stack).await;
        assert_eq!(mina.sit(classic, "deal").await.attribute(".best", "value"), best);
    }
    mina.sit(classic, "pass").await.says("“Bet” was better than “Pass”");
}

#[tokio::test]
async fn the_command_gives_json_and_needs_no_database() {
    let site = Site::on(None, &[("DATABASE_URL", "not a database")]);
    let json = |options| serde_json::from_str::<Value>(&site.manage(&advise(options))).unwrap();
    let aces = json("--table casino --hand a,A --up A --json");
    let known = [
        ("stand", -0.666_194_0),
        ("hit", -0.020_988_4),
        ("double", -0.618_147_4),
        ("surrender", -0.5),
        ("split", 0.608_821_7),
    ];
    assert_eq!(aces.as_object().unwrap().len(), known.len());
    for (name, gain) in known {
        assert!((aces[name].as_f64().unwrap() - gain).abs() < 1e-6, "{name} in {aces}");
    }
    let classic = json("--table classic --hand 10,6 --json");
    assert_eq!(classic, json("--table classic --hand 6,K --json"));
    assert_eq!(classic.as_object().unwrap().len(), 2);
    assert_eq!(site.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_command_names_an_impossible_hand() {
    let site = Site::on(None, &[]);
    let cases = [
        ("--table casino --hand T,9,5 --up 2", "impossible hand"),
        ("--table casino --hand T --up 2", "impossible hand"),
        ("--table classic --hand 2,2,2,2,2", "impossible hand"),
        ("--table casino --hand T,X --up 2", "not a rank"),
        ("--table casino --hand T,6", "needs the dealer's up card"),
        ("--table classic --hand T,6 --up 2", "no up card"),
    ];
    for (options, reason) in cases {
        assert!(site.refusal(&advise(options)).contains(reason), "{options}");
    }
}

#[tokio::test]
async fn the_review_names_the_hand_of_a_split() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 1000, "8 6 8 T T 3").await;
    let page = mina.sit(&format!("{CASINO}?coach=on"), "10 split stand stand").await;
    page.says("Hand 2: On 8·3");
}

#[tokio::test]
async fn the_coach_stays_on_through_the_top_ten_and_a_saved_run() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let records = mina.get(&mina.get(COACHED).await.attribute("#records", "href")).await;
    assert_eq!(records.attribute(".dock a", "href"), COACHED);
    let other_tab = mina.get(&records.attribute(".tabs a:not([aria-current])", "href")).await;
    let classic = other_tab.attribute(".dock a", "href");
    let saved = mina.sit(&classic, "deal pass save").await;
    assert!(mina.get(&saved.attribute(".dock a", "href")).await.has("#coach.on"));
}
