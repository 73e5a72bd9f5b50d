//! Playing at the classic table.

use super::CLASSIC;
use crate::support::Site;

#[tokio::test]
async fn the_cards_come_before_the_bet_and_a_tie_wins() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CLASSIC, 1_000, "T K 9 9").await;
    let dealt = mina.sit(CLASSIC, "deal").await;
    assert_eq!(dealt.ranks(".felt"), "? ? 10 9");
    assert_eq!(dealt.moves(), ["bet", "pass"]);
    for (typed, reason) in [("-100", "negative"), ("1,001", "now is 1,000")] {
        assert_eq!(
            mina.press(&dealt, typed).await.is(422).says(reason).position(),
            dealt.position()
        );
    }

    let over = mina.sit(CLASSIC, "100 stand").await;
    assert_eq!(over.says("Tie wins").balance(), 1_100);
    assert_eq!(over.moves(), ["deal", "save", "quit"]);
}

#[tokio::test]
async fn a_pass_is_free() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    for script in ["deal pass", "deal 0"] {
        assert_eq!(mina.sit(CLASSIC, script).await.says("You passed").balance(), 1_000);
    }
}

#[tokio::test]
async fn a_bet_of_everything_typed_loosely_can_end_the_game() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CLASSIC, 1_000, "T K 8 9").await;
    mina.press(&mina.sit(CLASSIC, "deal").await, " 1,000 ").await.redirects_to(CLASSIC);
    let over = mina.sit(CLASSIC, "stand").await;
    assert_eq!((over.says("Game over").balance(), over.moves()), (0, vec!["restart".into()]));
    assert_eq!(mina.sit(CLASSIC, "restart").await.balance(), 1_000);
}

#[tokio::test]
async fn quitting_starts_again_without_a_record() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CLASSIC, 5_000, "").await;
    assert_eq!(mina.sit(CLASSIC, "deal pass quit").await.balance(), 1_000);
    mina.get("/blackjack/classic/records").await.says("No records yet");
}

#[tokio::test]
async fn a_new_run_after_going_all_in_offers_a_small_bet() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    for (cards, ending) in [("T T 7 9", "restart"), ("T T 9 7", "save"), ("T T 9 7", "quit")] {
        site.stack(&mina, CLASSIC, 1_000, cards).await;
        mina.sit(CLASSIC, &format!("deal 1000 stand {ending}")).await;
        assert_eq!(mina.sit(CLASSIC, "deal").await.field("bet"), "10", "{ending}");
        assert_eq!(mina.sit(CLASSIC, "pass deal").await.field("bet"), "10", "{ending}");
    }
}
