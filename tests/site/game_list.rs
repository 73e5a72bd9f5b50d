//! The list of a player's games.

use crate::support::Site;

#[tokio::test]
async fn games_are_listed_newest_first_four_a_page() {
    let site = Site::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    mina.get("/games").await.says("No games here yet");
    mina.duel(&jun).await;
    jun.duel(&mina).await;
    mina.end(&mina.attack(&jun).await, "cancel").await;
    jun.attack(&sora).await;
    mina.attack(&sora).await;
    sora.attack(&mina).await;

    let cases: [(&str, &[i64]); 10] = [
        ("", &[6, 5, 3, 2]),
        ("page=2", &[1]),
        ("page=99", &[1]),
        ("page=-1", &[6, 5, 3, 2]),
        ("page=two&status=other", &[6, 5, 3, 2]),
        ("status=my-turn", &[6]),
        ("status=unseen", &[1]),
        ("status=waiting", &[6, 5]),
        ("status=finished", &[3, 2, 1]),
        ("status=finished&page=2", &[3, 2, 1]),
    ];
    for (query, games) in cases {
        let page = mina.get(&format!("/games/?{query}")).await;
        assert_eq!(page.numbers("[data-game]", "data-game"), games, "{query}");
    }

    let page = mina.get("/games").await;
    let row = |id: i64| page.texts(&format!("[data-game='{id}']")).concat();
    assert!(row(6).contains("Your turn") && row(6).contains("Counter"));
    assert!(row(5).contains("Their turn") && page.has("details form[action='/games/5/cancel']"));
    assert!(row(3).contains("Cancelled"));
    let points = page.texts("[data-game='2'] .result b").concat().replace('−', "-");
    assert_eq!(points.parse().unwrap_or(0), mina.gains("/games/2").await.1);
}

#[tokio::test]
async fn see_all_leads_to_the_games_in_which_it_is_my_turn() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    for (attacker, defender, games) in [(&jun, &mina, 6), (&mina, &jun, 8)] {
        for _ in 0..games {
            attacker.attack(defender).await;
        }
    }
    let first = mina.get(&mina.get("/").await.attribute(".aside a", "href")).await;
    assert_eq!(first.numbers("[data-game]", "data-game"), [6, 5, 4, 3]);
    let second = mina.get(&first.attribute("[rel=next]", "href")).await;
    assert_eq!(second.numbers("[data-game]", "data-game"), [2, 1]);
}

#[tokio::test]
async fn no_list_tells_an_outcome_before_it_is_revealed() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.duel(&jun).await;
    for path in ["/", "/games", "/games?status=finished", "/games?status=unseen"] {
        let page = mina.get(path).await;
        assert!(!page.says("Reveal").has(".result"), "{path}");
        assert_eq!(page.texts(".game-state"), ["has countered"]);
    }
    mina.get(&game).await;
    assert!(mina.get("/games").await.says(" vs ").has(".result"));
}

#[tokio::test]
async fn a_draw_is_shown_without_points() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.attack(&jun).await;
    let card = jun.get(&game).await.cards().remove(0);
    site.db.execute(format!("UPDATE duels SET attacker_card = {card}")).await;
    jun.play(&game, &card).await.is(303);
    let jun = jun.with("accept-language", "ko");
    assert_eq!(jun.get(&game).await.texts(".verdict"), ["무승부"]);
    assert_eq!(jun.get("/games").await.texts(".result"), ["무승부"]);
}

#[tokio::test]
async fn a_player_has_the_same_avatar_on_every_screen() {
    let site = Site::start().await;
    let [first, second, ..] = site.players(["p1", "p2", "p3", "p4", "p5", "p6"]).await;
    let mut avatars = first.get("/rankings").await.attributes("[data-rank] .avatar", "src");
    let seconds = avatars[1].clone();
    assert_eq!(avatars.pop().unwrap(), avatars[0]);
    avatars.sort();
    avatars.dedup();
    assert_eq!(avatars.len(), 5);

    let game = first.attack(&second).await;
    for path in ["/games/attack?q=p2", "/games", &game] {
        assert!(
            first.get(path).await.attributes("main .avatar", "src").contains(&seconds),
            "{path}"
        );
    }
    assert_eq!(first.get(&seconds).await.is(200).header("content-type"), "image/svg+xml");
}
