//! The rule of the round in play is the only secret, and the receipt opens it.

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::support::{Client, Page, Site, hand};

const FLIP: &str = "UPDATE bluff_rounds SET rule = CASE rule WHEN 'HIGH' THEN 'LOW' ELSE 'HIGH' END
                    WHERE defender_card IS NULL";

#[tokio::test]
async fn flipping_the_stored_rule_changes_nothing_that_anyone_can_see() {
    let site = Site::start().await;
    let ([mina, jun], admin) = (site.players(["mina", "jun"]).await, site.admin().await);
    mina.play_out(&jun, &mina.deal_with(&jun).await).await;
    let (game, practice) = (mina.deal_with(&jun).await, mina.challenge("bot").await);
    jun.move_lowest(&game).await;
    let shared = "/ /games /games/news /accounts/export /players/1 /players/2 /rankings/bluff";
    let mut visits: Vec<(&Client, String)> = Vec::new();
    for player in [&mina, &jun] {
        let own = [game.clone(), format!("{game}/status")];
        visits.extend(shared.split(' ').map(String::from).chain(own).map(|path| (player, path)));
    }
    visits.extend([practice.clone(), format!("{practice}/status")].map(|path| (&mina, path)));
    visits.extend(["/admin", "/admin/games", "/admin/players/2"].map(|path| (&admin, path.into())));
    let look = async || {
        let mut bodies = Vec::new();
        for (visitor, path) in &visits {
            bodies.push(visitor.get(path).await.without_presence().is(200).body.clone());
        }
        bodies
    };
    let before = look().await;
    let seed = hex::encode(site.db.bytes("SELECT seed FROM bluffs WHERE match_id = 2").await);
    assert!(before.iter().all(|body| !body.contains(&seed)));
    site.db.execute(FLIP).await;
    assert_eq!(look().await, before);

    // The flip was real, and the receipt gives it away.
    mina.move_lowest(&game).await;
    assert_eq!(mina.status(&game).await["rounds"][0]["rule"], "HIGH");
    mina.end(&game, "resign").await.is(303);
    assert!(!receipt_holds(&mina.get(&game).await));
}

#[tokio::test]
async fn only_its_maker_can_tell_that_a_move_is_a_repeat() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.deal_with(&jun).await;
    let (card, path) = (jun.get(&game).await.cards().remove(0), format!("{game}/move"));
    let is_told_off = async |player: &Client, rule, form_id| {
        let form = [("version", "1"), ("card", &*card), ("rule", rule), ("form_id", form_id)];
        player.follow(&player.post(&path, &form).await).await.has("main > .notice")
    };
    let id = "0123456789abcdef0123456789abcdef";
    assert!(!is_told_off(&jun, "LOW", id).await);
    assert!(!is_told_off(&jun, "LOW", id).await);
    for (player, rule, id) in
        [(&jun, "HIGH", id), (&jun, "LOW", ""), (&mina, "LOW", id), (&mina, "HIGH", id)]
    {
        assert!(is_told_off(player, rule, id).await, "{} {rule} {id}", player.id);
    }
}

/// The bot is given the table, which is also all that a player's status is made from. Its answer
/// to one card must therefore be drawn from the same cards, whichever rule lies under that card.
#[tokio::test]
async fn the_best_bot_can_be_beaten_in_a_round_under_either_rule() {
    let site = Site::start_with(&[("RATE_LIMITS", "off")]).await;
    let [mina] = site.players(["mina"]).await;
    for rule in ["HIGH", "LOW"] {
        // A bot that knew the rule would win every round in which it holds cards on both sides.
        let mut fooled = false;
        for _ in 0..200 {
            let made = mina.post("/bluff/new", &[("opponent", "bot"), ("level", "3")]).await;
            let game = made.location();
            mina.move_lowest(game).await;
            let status = mina.status(game).await;
            let number = |card: &String| card.parse::<i64>().unwrap();
            let bots: Vec<_> = hand(&status, 0).iter().map(number).collect();
            let is_between = |card: &&String| (bots[0]..bots[3]).contains(&number(card));
            let Some(card) = hand(&status, mina.id).iter().find(is_between).cloned() else {
                continue;
            };
            mina.send_move(game, &card, rule).await.is(303);
            let counter = mina.status(game).await["rounds"][1]["defender_card"].as_i64().unwrap();
            fooled = (number(&card) > counter) == (rule == "HIGH");
            if fooled {
                break;
            }
        }
        assert!(fooled, "{rule}");
    }
}

/// Follows `docs/fairness.md`, but for the list of fair deals.
fn receipt_holds(page: &Page) -> bool {
    let field = |name: &str| page.texts(&format!("[data-receipt={name}]")).pop();
    let seed = hex::decode(field("seed").unwrap()).unwrap();
    let sign = |message: String| {
        let hmac = Hmac::<Sha256>::new_from_slice(&seed).unwrap();
        hmac.chain_update(message).finalize().into_bytes()
    };
    let byte = sign("cardduel:bluff:deal".into()).into_iter().find(|byte| *byte < 240).unwrap();
    let dealt = cardduel::internal::bluff_engine::FAIR_DEALS[usize::from(byte % 30)];
    let seals = (1..=4).filter_map(|round| {
        let [card, rule, seal] =
            ["card", "rule", "seal"].map(|name| field(&format!("{name}-{round}")));
        Some(seal? == hex::encode(sign(format!("cardduel:bluff:seal:{round}:{}:{}", card?, rule?))))
    });
    let seals: Vec<_> = seals.collect();
    assert!(!seals.is_empty());
    field("fingerprint") == Some(hex::encode(Sha256::digest(&seed)))
        && field("first-hand") == Some(dealt.to_string())
        && !seals.contains(&false)
}

#[tokio::test]
async fn the_receipt_opens_the_seals_that_the_defender_was_shown() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.deal_with(&jun).await;
    let first_hand = hand(&jun.status(&game).await, jun.id).join(" ");
    jun.move_lowest(&game).await;
    let pledged = mina.get(&game).await.texts("[data-pledge]");
    assert_eq!(mina.status(&game).await["seal"], pledged[1]);
    mina.play_out(&jun, &game).await;

    let page = mina.get(&game).await;
    assert_eq!(page.texts("[data-receipt=fingerprint], [data-receipt=seal-1]"), pledged);
    assert_eq!(page.texts("[data-receipt=first-hand]"), [first_hand]);
    assert!(receipt_holds(&page));
    let exported = &mina.get("/accounts/export").await.json()["bluff_matches"][0];
    assert_eq!(exported["seed"], page.texts("[data-receipt=seed]")[0]);
    assert_eq!(exported["play"], mina.status(&game).await);
}
