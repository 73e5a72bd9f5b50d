//! The page of a past season: its final boards, trophies, weekly winners and champions.

use cardduel::internal::Time;

use super::{scores, start};
use crate::{
    rankings::{entries, set_scores},
    support::{Client, DAY, Night, PASSWORD, Site, resign_after_a_move},
};

#[tokio::test]
async fn the_first_three_of_a_past_season_have_trophies_and_ties_share_them() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "30", "--games", "0", "--password", PASSWORD]);
    site.run().await;
    let admin = site.admin().await;
    start(&admin, "Spring").await;
    let score = "CASE WHEN id <= 2 THEN 9 WHEN id <= 4 THEN 5 WHEN id <= 30 THEN -id END";
    set_scores(&site, Some(1), None, score).await;
    let places = async || {
        let mut places = Vec::new();
        for id in 1..=5 {
            let profile = admin.get(&format!("/players/{id}")).await;
            places.push(profile.numbers("#season-trophies li", "data-place").pop());
        }
        places
    };
    assert_eq!(places().await, [None; 5]);
    start(&admin, "Autumn").await;
    let earned = [Some(1), Some(1), Some(3), Some(3), None];
    assert_eq!(places().await, earned);
    let link = admin.get("/players/1").await.attribute("#season-trophies a", "href");
    assert_eq!(link, "/seasons/1");

    admin.post("/admin/players/1/suspend", &[]).await.is(303);
    assert_eq!(places().await, [None, Some(1), Some(2), Some(2), None]);
    admin.post("/admin/players/1/restore", &[]).await.is(303);
    assert_eq!(places().await, earned);

    let last = site.visitor();
    last.log_in("player30", PASSWORD).await.is(303);
    let mine = last.get(&last.get("/seasons/1").await.attribute(".pinned", "href")).await;
    assert_eq!((mine.numbers("#me", "data-rank"), entries(&mine).len()), (vec![30], 10));
}

#[tokio::test]
async fn a_season_rates_its_own_matches_and_a_trophy_takes_five_against_three() {
    let site = Site::start().await;
    let ([mina, jun, sora, hana], admin) =
        (site.players(["mina", "jun", "sora", "hana"]).await, site.admin().await);
    for _ in 0..3 {
        mina.lose_to(&hana).await;
    }
    start(&admin, "Spring").await;
    hana.lose_to(&jun).await;
    assert_eq!(jun.get("/accounts/export").await.json()["seasons"][0]["score"], 1662);
    for loser in [&mina, &mina, &sora] {
        loser.lose_to(&jun).await;
    }
    jun.lose_to(&sora).await;
    start(&admin, "Autumn").await;
    for _ in 0..5 {
        jun.lose_to(&mina).await;
    }
    start(&admin, "Winter").await;

    assert_eq!(scores(&sora, "/seasons/1/bluff").await.len(), 4);
    assert_eq!(sora.get("/seasons/1").await.texts("#bluff-podium .name"), ["jun"]);
    assert_eq!(jun.get("/seasons/1/bluff/me").await.numbers("#me", "data-rank"), [1]);
    assert!(
        !sora.get("/seasons/2").await.has("#bluff-podium")
            && !sora.get("/players/1").await.has("#season-trophies")
    );
    sora.get("/seasons/1/chess").await.is(404);
    assert!(scores(&sora, "/rankings/season").await.is_empty());
    let link =
        sora.get("/players/2").await.attribute("#season-trophies [data-place='1'] a", "href");
    assert_eq!(link, "/seasons/1/bluff");
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_week_that_two_seasons_share_has_a_winner_in_each() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    // Noon on a Friday in Seoul.
    clock.set(Time(4_102_455_600));
    let ([mina, jun, sora, hana], admin) =
        (site.players(["mina", "jun", "sora", "hana"]).await, site.admin().await);
    let winners_of = async |one: (&Client, &str), other: (&Client, &str)| {
        let gains = one.0.gains(&one.0.duel(other.0).await).await;
        let best = [(one.1, gains.0), (other.1, gains.1)].into_iter();
        best.filter(|(_, gain)| *gain >= 0).map(|(name, _)| name.to_owned()).collect::<Vec<_>>()
    };
    start(&admin, "Spring").await;
    let mut spring = winners_of((&mina, "mina"), (&jun, "jun")).await;
    clock.advance(14 * DAY);
    spring.extend(winners_of((&mina, "mina"), (&jun, "jun")).await);
    start(&admin, "Summer").await;
    let summer = winners_of((&sora, "sora"), (&hana, "hana")).await;
    start(&admin, "Autumn").await;

    assert_eq!(mina.get("/seasons/1").await.texts("#weekly-winners .name"), spring);
    assert_eq!(mina.get("/seasons/2").await.texts("#weekly-winners .name"), summer);
    assert_eq!(scores(&mina, "/rankings/week").await.len(), 4);
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_champion_belongs_to_the_season_in_which_the_tournament_ended() {
    let night = Night::new(&[]).await;
    let (host, [mina, jun]) = (&night.host, night.guests(["mina", "jun"]).await);
    start(host, "Spring").await;
    night.press("start").await;
    let game = night.next_game(9, &[&mina, &jun]).await;
    for player in [&mina, &jun] {
        player.end(&night.path, "pause").await.is(303);
    }
    start(host, "Summer").await;
    resign_after_a_move(&[&mina, &jun], &game, &mina).await;
    night.press("end").await;
    night.until_phase(5, "FINISHED").await;
    start(host, "Autumn").await;

    assert!(!host.get("/seasons/1").await.has("#champions"));
    let summer = host.get("/seasons/2").await;
    assert_eq!(summer.says("Club night").texts("#champions .name"), ["jun"]);
    assert!(entries(&summer).is_empty());
    jun.post("/accounts/delete", &[]).await.is(303);
    assert!(!host.get("/seasons/2").await.says("Club night").texts("main")[0].contains("jun"));
}

#[tokio::test]
async fn a_closed_site_shows_its_seasons_only_to_members() {
    let site = Site::start().await;
    let admin = site.admin().await;
    start(&admin, "Spring").await;
    start(&admin, "Autumn").await;
    admin.post("/admin/signup", &[("signup", "closed")]).await.is(303);
    for path in ["/seasons", "/seasons/1", "/seasons/1/bluff", "/rankings/season"] {
        assert!(site.visitor().get(path).await.location().starts_with("/accounts/login"));
        admin.get(path).await.is(200);
    }
}
