//! A round lives on the server, and each move counts once.

use futures_util::future::join_all;

use super::{CASINO, CLASSIC};
use crate::support::{Cluster, PASSWORD, Site};

#[tokio::test]
async fn a_double_tap_or_an_old_tab_draws_no_second_card() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 1_000, "2 9 3 8 4 5").await;
    let betting = mina.get(CASINO).await;
    let dealt = mina.sit(CASINO, "10").await;
    let hit = mina.sit(CASINO, "hit").await;
    assert_eq!(hit.ranks(".hands"), "2 3 4");
    for (old, input) in [(&dealt, "hit"), (&dealt, "stand"), (&betting, "500"), (&betting, "-1")] {
        let page = mina.follow(&mina.press(old, input).await).await;
        assert_eq!(page.says("already moved on").position(), hit.position());
    }
    let unnamed = mina.post(CASINO, &[("action", "hit")]).await;
    assert_eq!(mina.follow(&unnamed).await.position(), hit.position());
}

#[tokio::test]
async fn of_twenty_simultaneous_moves_one_is_made() {
    let site = Cluster::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 1_000, "T 9 T 8").await;
    // The classic seat has no row yet, so that race is to create it.
    let races = [(mina.sit(CASINO, "10").await, "stand"), (mina.get(CLASSIC).await, "deal")];
    for (page, input) in races {
        let answers = join_all((0..20).map(|_| mina.press(&page, input))).await;
        let made = answers.iter().filter(|page| page.is(303).header("set-cookie").is_empty());
        assert_eq!(made.count(), 1, "{input}");
    }
    assert_eq!(mina.get(CASINO).await.balance(), 1_010);
    assert_eq!(site.db.number("SELECT count(*) FROM blackjack_rounds").await, 1);
}

#[tokio::test]
async fn a_round_survives_a_reload_a_restart_and_a_new_login() {
    let mut site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 1_000, "T 9 6 8 5").await;
    let dealt = mina.sit(CASINO, "200").await;
    assert_eq!(mina.get(CASINO).await.position(), dealt.position());

    site.run().await;
    let phone = site.visitor();
    phone.log_in("mina", PASSWORD).await.is(303);
    assert_eq!(phone.get(CASINO).await.position(), dealt.position());
    assert_eq!((dealt.balance(), phone.sit(CASINO, "hit").await.balance()), (800, 1_200));
}

#[tokio::test]
async fn neither_looking_nor_a_suspended_players_move_writes_anything() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    for path in [CLASSIC, "/blackjack/casino?coach=on", "/blackjack/casino/records"] {
        mina.get(path).await.is(200);
    }
    let table = mina.get(CASINO).await;
    site.db.execute("UPDATE players SET status = 'SUSPENDED'").await;
    assert!(mina.press(&table, "10").await.location().starts_with("/accounts/login"));
    assert_eq!(site.db.number("SELECT count(*) FROM blackjack_seats").await, 0);
}
