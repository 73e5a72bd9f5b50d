//! Challenges by link.

use futures_util::future::join_all;

use crate::support::{Cluster, PASSWORD, Site};

#[tokio::test]
async fn a_preview_spends_nothing_and_a_stranger_signs_up_to_play() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let (game, link) = mina.make_link().await;
    let stranger = site.visitor();
    let preview = stranger.with("host", "localhost:8000").get(&link).await;
    assert_eq!(preview.attribute("[property='og:title']", "content"), "mina challenges you");
    assert!(preview.attribute("[property='og:image']", "content").starts_with("http://localhost:"));
    assert!(!preview.has("[data-number], [name=card]") && !preview.body.contains("wins"));

    let next = stranger.get(&preview.attribute("main .primary", "href")).await.field("next");
    let form = [
        ("username", "jun"),
        ("password", PASSWORD),
        ("password_confirm", PASSWORD),
        ("next", &next),
    ];
    stranger.post("/accounts/signup", &form).await.redirects_to(&link);
    assert!(stranger.get(&link).await.cards().is_empty());
    stranger.get(&game).await.is(404);

    stranger.post(&link, &[]).await.redirects_to(&game);
    stranger.post(&link, &[]).await.redirects_to(&game);
    assert!(!mina.get(&game).await.says("Waiting for jun").has(".share"));
    stranger.counter(&game).await;
    assert_eq!((mina.score().await, stranger.score().await), mina.gains(&game).await);
    assert!(!site.log().contains(link.rsplit('/').next().unwrap()));
}

#[tokio::test]
async fn of_two_who_accept_at_once_one_plays_and_the_other_is_told() {
    let site = Cluster::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    let (game, link) = mina.make_link().await;
    let mut answers = join_all([jun.post(&link, &[]), sora.post(&link, &[])]).await;
    answers.sort_by_key(|page| page.status);
    answers[0].redirects_to(&game);
    answers[1].is(410).says("Someone else accepted it first");
}

#[tokio::test]
async fn a_dead_link_says_why_and_offers_a_way_on() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (_, expired) = mina.make_link().await;
    site.db.execute("UPDATE matches SET deadline = 1").await;
    let (game, cancelled) = mina.make_link().await;
    mina.end(&game, "cancel").await;
    let (_, open) = mina.make_link().await;

    let cases = [
        (&*expired, 410, "It has expired"),
        (&cancelled, 410, "cancelled it"),
        (open.split_at(open.len() - 1).0, 404, "whole link was copied"),
        ("/challenges/%00", 404, "whole link was copied"),
    ];
    for (link, status, reason) in cases {
        for page in [site.visitor().get(link).await, jun.post(link, &[]).await] {
            assert!(page.is(status).says(reason).has("main a[href='/games/attack']"));
        }
    }
    mina.follow(&mina.post(&open, &[]).await).await.says("your own link");
    jun.get(&format!("{open}).")).await.is(200).says("mina challenges you");
}

#[tokio::test]
async fn my_card_lies_face_down_for_as_long_as_the_qr_code_shows() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (game, link) = mina.make_link().await;
    let page = mina.get(&game).await;
    assert!(page.has(".qr") && page.has(".card.back") && !page.has("[data-number]"));
    jun.post(&link, &[]).await.is(303);
    let page = mina.get(&game).await;
    assert!(!page.has(".qr") && page.has("[data-number]"));
}

#[tokio::test]
async fn my_own_link_says_that_it_waits_only_while_it_does() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (cancelled, cancelled_link) = mina.make_link().await;
    mina.end(&cancelled, "cancel").await;
    let (finished, finished_link) = mina.make_link().await;
    jun.post(&finished_link, &[]).await.is(303);
    jun.counter(&finished).await;
    for (game, link) in [(cancelled, cancelled_link), (finished, finished_link)] {
        assert!(!mina.follow(mina.get(&link).await.redirects_to(&game)).await.has(".notice"));
    }
}
