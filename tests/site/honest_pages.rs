//! Pages that must not mislead.

use crate::support::{DAY, MINUTE, Site, Tournament};

#[tokio::test]
async fn the_header_leaves_out_a_result_that_has_not_been_opened() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let mut game = String::new();
    while mina.score().await == 0 {
        game = mina.attack(&jun).await;
        jun.counter(&game).await.is(303);
    }
    let (score, lobby) = (mina.score().await, mina.get("/").await);
    assert_eq!(lobby.numbers("body", "data-my-score"), [score]);
    assert_eq!(lobby.texts("#my-score"), ["0"]);
    assert_eq!(mina.get("/games/news").await.json()["unseen_points"], score);
    assert_eq!(mina.get(&game).await.texts("#my-score"), [score.to_string().replace('-', "−")]);
}

#[tokio::test]
async fn the_review_never_calls_the_lessons_advice_a_mistake() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    for lesson in ["on", ""].repeat(6) {
        let made = mina.post("/bluff/new", &[("opponent", "bot"), ("lesson", lesson)]).await;
        let game = made.location().to_owned();
        assert_eq!(mina.status(&game).await["attacker"] == mina.id, lesson == "on");
        while mina.status(&game).await["status"] == "PLAYING" {
            let page = mina.get(&game).await;
            let card = page.attribute(".advised [name=card]", "value");
            assert!(page.texts(".before-card")[0].ends_with(&format!("Try {card}.")));
            let rule = page.attributes(".advised [name=rule]", "value").concat();
            mina.send_move(&game, &card, &rule).await.is(303);
        }
        assert!(!mina.get(&game).await.has(".review .mistake"));
    }
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_list_shows_the_deadline_of_a_turn_and_dates_a_match_by_its_end() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.deal_with(&jun).await;
    jun.get("/games").await.says("Your turn · 7 d left");
    clock.advance(DAY);
    jun.get("/games").await.says("Your turn · 6 d left");
    let rematch = jun.post("/bluff/new", &[("opponent", "1"), ("rematch", "on")]).await;
    jun.follow(rematch.redirects_to(&game)).await.says("had a match open already");
    jun.end(&game, "resign").await.is(303);
    jun.get("/games").await.says("just now");
}

#[tokio::test]
async fn the_live_part_of_the_lobby_has_the_tournaments_and_a_shared_season_stays_that_season() {
    let site = Site::start().await;
    let admin = site.admin().await;
    Tournament::create(&admin, &[]).await;
    assert!(admin.get("/").await.has("[data-live] [data-tournament]"));
    admin.post("/admin/seasons", &[("name", "Spring")]).await.is(303);
    let address =
        admin.get("/rankings/season").await.attribute("[data-share-address]", "data-share-address");
    assert!(address.ends_with("/seasons/1"), "{address}");
}

#[tokio::test]
async fn a_message_names_its_real_cause() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let ([mina], admin) = (site.players(["mina"]).await, site.admin().await);
    admin.post("/admin/site", &[("privacy", &"가".repeat(4000))]).await.is(422).says("4000");
    assert!(!mina.get("/players/1").await.says("One-card duel").has(".standing b"));
    clock.advance(11 * MINUTE);
    mina.post("/accounts/delete", &[]).await.is(422).says("type your password");
    let offers_signup = async || site.visitor().get("/accounts/login").await.has("a[href*=signup]");
    assert!(offers_signup().await);
    admin.post("/admin/signup", &[("signup", "closed")]).await.is(303);
    assert!(!offers_signup().await);
}
