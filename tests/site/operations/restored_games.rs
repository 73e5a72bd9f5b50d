//! No restore gives a player cards that they have already seen.

use crate::support::{CASINO, PASSWORD, Site, Tournament, eventually};

#[tokio::test]
async fn only_duels_that_are_known_to_be_secret_go_on_and_no_id_is_used_twice() {
    let mut site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (revealed, secret) = (mina.attack(&jun).await, mina.attack(&jun).await);
    let hand = mina.get("/games/attack").await.field("hand");
    site.manage(&["backup", "copy.db"]);
    jun.counter(&revealed).await;
    let later = mina.duel(&jun).await;
    let restores = [
        (&["--exact"][..], "WAITING"),
        (&[], "WAITING"),
        (&["--exact"], "WAITING"),
        (&[], "WAITING"),
        (&["--cancel-waiting"], "CANCELLED"),
    ];
    for (flags, status) in restores {
        site.restore(&[&["copy.db"], flags].concat()).await;
        assert_ne!(mina.get("/games/attack").await.field("hand"), hand);
        assert_eq!(mina.status(&revealed).await["status"], "CANCELLED");
        assert_eq!(mina.status(&secret).await["status"], status);
    }
    mina.duel(&jun).await;
    mina.get(&later).await.is(404);
}

#[tokio::test]
async fn after_the_database_is_lost_games_are_called_off_shoes_shuffled_and_logins_ended() {
    let mut site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let mut games = vec![mina.deal_with(&jun).await];
    for _ in 0..5 {
        games.extend([mina.attack(&jun).await, jun.attack(&mina).await]);
    }
    site.stack(&mina, CASINO, 1000, "9 9 9 9").await;
    assert_eq!(mina.sit(CASINO, "100").await.balance(), 900);
    site.manage(&["backup", "copy.db"]);
    site.lose_database().await;

    let printed = site.restore(&["copy.db"]).await;
    assert!(printed.contains("Duels called off: 10") && printed.contains("--exact"), "{printed}");
    assert_eq!([mina.me().await, jun.me().await], [None, None]);
    mina.log_in("mina", PASSWORD).await;
    for game in games {
        assert_eq!(mina.status(&game).await["status"], "CANCELLED");
    }
    assert_eq!(mina.get(CASINO).await.balance(), 1000);
    // The old shoe has only twos of clubs left, of which a new one has four.
    mina.sit(CASINO, "10").await;
    let seat = site.db.texts("SELECT state FROM blackjack_seats").await.remove(0);
    assert!(seat.matches("2C").count() < 10, "{seat}");
}

#[tokio::test]
async fn a_restored_tournament_waits_for_its_host() {
    let mut site = Site::start().await;
    let night = Tournament::create(&site.admin().await, &[("final", "2")]).await;
    let (mina, jun) = (night.guest(&site, "mina").await, night.guest(&site, "jun").await);
    let both_play = async || night.game_of(&mina).await.and(night.game_of(&jun).await).is_some();
    night.press("start").await;
    eventually("they are paired", both_play).await;
    night.press("end").await;
    mina.play_out(&jun, &night.game_of(&mina).await.unwrap()).await;
    eventually("the final is on", async || {
        night.state().await["status"] == "FINAL" && both_play().await
    })
    .await;
    let game = night.game_of(&mina).await.unwrap();
    site.manage(&["backup", "final.db"]);
    assert!(site.restore(&["final.db"]).await.contains("wait for their host: Club night"));

    let clock = site.new_clock();
    site.run_on(&clock).await;
    clock.advance(3600);
    assert_eq!(mina.status(&game).await["status"], "CANCELLED");
    mina.get(&night.path).await.says("on hold");
    let state = night.state().await;
    assert!(state["held"] == true && state["status"] == "FINAL", "{state}");

    assert!(!both_play().await);
    night.press("continue").await.says("goes on");
    night.press("continue").await.says("not on hold");
    eventually("the final goes on", both_play).await;
    assert_eq!(
        site.db.number("SELECT count(*) FROM tournament_games WHERE match_id IS NULL").await,
        0
    );
    site.manage(&["check"]);
}

#[tokio::test]
async fn an_exact_restore_brings_back_only_bluff_matches_that_have_shown_no_more() {
    let mut site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let [sora, hana] = site.players(["sora", "hana"]).await;
    let (played, untouched) = (mina.deal_with(&jun).await, sora.deal_with(&hana).await);
    jun.move_lowest(&played).await;
    site.manage(&["backup", "copy.db"]);
    mina.move_lowest(&played).await;
    for (flags, status) in [(&[][..], "CANCELLED"), (&["--exact"], "PLAYING")] {
        site.restore(&[&["copy.db"], flags].concat()).await;
        assert_eq!(mina.status(&played).await["status"], "CANCELLED");
        assert_eq!(sora.status(&untouched).await["status"], status);
    }
}
