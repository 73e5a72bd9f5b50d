//! Playing at the casino table.

use super::CASINO;
use crate::support::Site;

#[tokio::test]
async fn stacked_decks_pay_what_the_rules_say() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let cases = [
        ("5 T A 7 A 5 7", "10 hit hit hit stand", 10),
        ("A T A 7 A 6", "10 hit hit stand", 10),
        ("A 9 A T K 8", "10 split stand", 10),
        ("A 6 A T K Q 5", "10 split", 0),
        ("8 9 8 T 6 A T", "10 split hit stand", -10),
        ("T A 9 K", "10 insure", 0),
        ("T A 9 7", "10 insure stand", 5),
        ("A A K Q", "10 even_money", 10),
        ("A A K Q", "10 decline", 0),
        ("A A K 8", "10 decline", 15),
        ("6 6 5 T 9 T", "10 double", 20),
        ("T 9 2 8 3", "10 hit surrender", -5),
    ];
    for (stack, script, net) in cases {
        site.stack(&mina, CASINO, 1_000, stack).await;
        let page = mina.sit(CASINO, script).await;
        assert_eq!((page.balance(), page.moves()), (1_000 + net, vec!["bet".into()]), "{stack}");
    }
    assert_eq!(mina.score().await, 0);
}

#[tokio::test]
async fn a_split_shows_two_hands_and_only_the_legal_moves() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 1_000, "8 9 8 T 6 A").await;
    let dealt = mina.sit(CASINO, "10").await;
    assert_eq!(dealt.moves(), ["hit", "stand", "double", "surrender", "split"]);

    let split = mina.sit(CASINO, "split").await;
    assert_eq!(split.moves(), ["hit", "stand", "double", "surrender"]);
    assert_eq!(split.texts(".hand .total"), ["14", "soft 19"]);
    assert_eq!(split.ranks(".dealer"), "9 ?");
    assert_eq!((&*split.ranks(".hand[aria-current]"), split.balance()), ("8 6", 980));
}

#[tokio::test]
async fn no_page_depends_on_the_hole_card_or_the_shoe() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let mut sent = Vec::new();
    for stack in ["T 9 2 8 3 4", "T 9 2 K 3 Q"] {
        site.db.execute("DELETE FROM blackjack_seats").await;
        site.stack(&mina, CASINO, 1_000, stack).await;
        let dealt = mina.sit(CASINO, "10").await;
        let hit = mina.sit("/blackjack/casino?coach=on", "hit").await;
        let refused = mina.press(&hit, "split").await;
        let records = mina.get("/blackjack/casino/records").await;
        assert_eq!(hit.ranks(".felt"), "9 ? 10 2 3");
        sent.push([dealt, hit, refused, records].map(|page| page.body));
    }
    assert_eq!(sent[0], sent[1]);
}

#[tokio::test]
async fn a_bad_bet_gets_its_reason_and_moves_nothing() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let table = mina.get(CASINO).await;
    let cases = [
        ("-10", "cannot be negative"),
        ("0", "smallest bet is 10"),
        ("15", "steps of 10"),
        ("510", "now is 500"),
        ("99999999999999999999999", "now is 500"),
        ("", "whole number"),
        ("10.5", "whole number"),
        ("\"><b>열", "whole number"),
    ];
    for (typed, reason) in cases {
        let refused = mina.press(&table, typed).await;
        assert_eq!(refused.is(422).says(reason).field("bet"), typed);
        assert_eq!(refused.position(), table.position());
    }
    assert_eq!(site.db.number("SELECT count(*) FROM blackjack_seats").await, 0);
}

#[tokio::test]
async fn an_illegal_move_gets_its_reason_and_moves_nothing() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 10, "6 6 5 T 9 T").await;
    let dealt = mina.sit(CASINO, "10").await;
    mina.press(&dealt, "double").await.is(422).says("not have enough chips");
    for input in ["split", "insure", "restart", "save", "pass", "dance", "10"] {
        mina.press(&dealt, input).await.is(422).says("not open now");
    }
    assert_eq!(mina.get(CASINO).await.position(), dealt.position());
}

#[tokio::test]
async fn the_last_bet_is_offered_again_until_the_chips_run_out() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 255, &"T T 7 9 ".repeat(3)).await;
    assert_eq!(mina.sit(CASINO, "100 stand").await.field("bet"), "100");
    assert_eq!(mina.sit(CASINO, "100 stand").await.field("bet"), "50");
    assert_eq!(mina.sit(CASINO, "50 stand").await.says("Game over").moves(), ["restart"]);
    assert_eq!(mina.sit(CASINO, "restart").await.balance(), 1_000);
}

#[tokio::test]
async fn the_lobby_leads_to_both_tables_and_visitors_log_in_first() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    assert_eq!(
        mina.get("/").await.attributes(".tile[href^='/blackjack']", "href"),
        [CASINO, super::CLASSIC]
    );
    mina.get("/blackjack/poker").await.is(404);
    let login = "/accounts/login?next=%2Fblackjack%2Fcasino";
    site.visitor().get(CASINO).await.redirects_to(login);
    site.visitor().post(CASINO, &[("version", "0"), ("bet", "10")]).await.redirects_to(login);
}
