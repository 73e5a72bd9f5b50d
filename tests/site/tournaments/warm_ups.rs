//! The match against the teaching bot in a lobby.

use crate::{
    audits::assert_each_is_found,
    support::{MINUTE, Night},
};

#[tokio::test]
async fn a_warm_up_has_no_clock_counts_for_nothing_and_ends_with_the_start() {
    let night = Night::new(&[("move_seconds", "5")]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    let first = mina.end(&night.path, "warm-up").await.location().to_owned();
    mina.end(&night.path, "warm-up").await.redirects_to(&first);
    night.clock.advance(5 * MINUTE);
    let page = mina.get(&first).await;
    assert!(page.has(".advised [name=rule]") && page.has(".warm-up") && !page.has(".move-clock"));
    assert_eq!(mina.play_out(&mina, &first).await["status"], "FINISHED");

    let second = mina.end(&night.path, "warm-up").await.location().to_owned();
    mina.get(&first).await.is(404);
    mina.move_lowest(&second).await;
    let status = |status| {
        format!("UPDATE tournaments SET status = '{status}', held = {}", status != "LOBBY")
    };
    assert_each_is_found(&night.site, &[(&status("RUNNING"), "warm-ups", &status("LOBBY"))]).await;
    night.press("start").await;
    mina.get(&second).await.says("The warm-up is over");
    mina.follow(&mina.end(&night.path, "warm-up").await).await.says("no warm-up");
    assert_ne!(night.next_game(3, &[&mina, &jun]).await, second);
    assert_eq!(mina.status(&night.path).await["me"]["games"], 0);
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_duel_has_a_warm_up_too_and_leaving_or_a_scheduled_start_ends_one() {
    let night = Night::new(&[("game", "duel")]).await;
    let [mina, jun, gone] = night.guests(["mina", "jun", "gone"]).await;
    let game = mina.end(&night.path, "warm-up").await.location().to_owned();
    let card = mina.get(&game).await.cards().remove(0);
    let result = mina.post(&format!("{game}/attack"), &[("card", &card)]).await;
    assert!(mina.follow(&result).await.says("counts for nothing").has(".verdict"));

    let left = gone.end(&night.path, "warm-up").await.location().to_owned();
    gone.end(&night.path, "leave").await.is(303);
    gone.get(&left).await.is(404);
    let open = jun.end(&night.path, "warm-up").await.location().to_owned();
    night
        .site
        .db
        .execute(format!("UPDATE tournaments SET starts_at = {}", night.clock.now().0))
        .await;
    night.clock.advance(1);
    crate::support::eventually("it starts", async || night.state().await["status"] == "RUNNING")
        .await;
    assert_eq!(jun.status(&open).await["status"], "CANCELLED");
    night.site.manage(&["check"]);
}
