//! Receipts, checked by a second implementation that follows `docs/fairness.md` alone.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use crate::support::Site;

/// RFC 2104, spelled out so that not even the HMAC code is shared with the server.
fn hmac(key: &[u8], message: &[u8]) -> Vec<u8> {
    let pad = |mask: u8| (0..64).map(|i| key.get(i).unwrap_or(&0) ^ mask).collect::<Vec<_>>();
    let inner = Sha256::digest([&pad(0x36), message].concat());
    Sha256::digest([&pad(0x5c), &inner[..]].concat()).to_vec()
}

fn hand(output: &[u8]) -> String {
    let number = output.iter().find(|byte| **byte < 252).unwrap_or(&0);
    let bits =
        (0..1024u32).filter(|bits| bits.count_ones() == 5).nth(usize::from(*number)).unwrap();
    let cards = (1..=10).filter(|card| bits >> (card - 1) & 1 == 1);
    cards.map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

fn derive(seed: &str, salt: &str, card: &str) -> HashMap<&'static str, String> {
    let seed = hex::decode(seed).unwrap();
    let salted = [&(salt.len() as u32).to_be_bytes(), salt.as_bytes()].concat();
    let sign = |label: &str, rest: &[u8]| hmac(&seed, &[label.as_bytes(), rest].concat());
    let sealed = [&salted[..], &[card.parse().unwrap()]].concat();
    HashMap::from([
        ("hand-id", hex::encode(Sha256::digest(&seed))),
        ("attacker-hand", hand(&sign("cardduel:hand", &[]))),
        ("rule", ["HIGH", "LOW"][usize::from(sign("cardduel:rule", &salted)[0] % 2)].into()),
        ("defender-hand", hand(&sign("cardduel:counter", &salted))),
        ("seal", hex::encode(sign("cardduel:seal", &sealed))),
    ])
}

#[tokio::test]
async fn a_receipt_accounts_for_all_that_both_players_saw() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    for salt in ["lucky", "", "행운 <&>", &"x".repeat(64)] {
        let dealt = mina.get("/games/attack").await;
        let card = &dealt.cards()[2];
        let form =
            [("hand", &*dealt.field("hand")), ("card", card), ("opponent", "2"), ("salt", salt)];
        let game = mina.post("/games/attack", &form).await.location().to_owned();
        let (waiting, turn) = (mina.get(&game).await, jun.get(&game).await);
        let result = jun.follow(&jun.counter(&game).await).await;

        let expected = derive(&result.texts("[data-receipt=seed]")[0], salt, card);
        assert_eq!(expected["hand-id"], dealt.field("hand"));
        assert_eq!(expected["attacker-hand"], dealt.cards().join(" "));
        assert_eq!(expected["defender-hand"], turn.cards().join(" "));
        assert_eq!(expected["rule"], jun.status(&game).await["rule"]);
        for page in [waiting, turn] {
            assert_eq!(page.texts("[data-pledge=seal]"), [&*expected["seal"]]);
        }
        for (name, value) in expected {
            assert_eq!(result.texts(&format!("[data-receipt={name}]")), [value]);
        }
    }
}

#[test]
fn the_worked_example_in_the_docs_is_true() {
    let doc = include_str!("../../docs/fairness.md").split("## A worked example").nth(1).unwrap();
    let row = |label: &str| {
        let line = doc.lines().find(|line| line.starts_with(&format!("| {label} |"))).unwrap();
        line.split('`').nth(1).unwrap()
    };
    let derived = derive(row("Seed"), row("Salt"), row("Attacker's card"));
    let labels = [
        ("Fingerprint", "hand-id"),
        ("Attacker's hand", "attacker-hand"),
        ("Rule", "rule"),
        ("Defender's hand", "defender-hand"),
        ("Seal", "seal"),
    ];
    for (label, name) in labels {
        assert_eq!(row(label), derived[name]);
    }
}

#[tokio::test]
async fn a_korean_receipt_names_the_rule_in_korean() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let page = mina.with("accept-language", "ko").follow(&mina.try_attack("bot").await).await;
    assert!(
        page.texts("#receipt dd")[4].contains("카드 승") && page.has("[data-receipt=rule][hidden]")
    );
}
