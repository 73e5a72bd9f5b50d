//! The knockout, what its spectators see, and the trophies.

use crate::{
    audits::assert_each_is_found,
    support::{Night, Tournament, resign_after_a_move},
};

#[tokio::test]
async fn the_final_is_best_of_three_and_its_screen_shows_no_secret_even_to_a_host_who_plays() {
    let night = Night::new(&[("final", "4")]).await;
    let (host, [mina, third]) = (&night.host, night.site.players(["mina", "third"]).await);
    for player in [host, &mina, &third] {
        night.enter(player).await;
    }
    third.end(&night.path, "pause").await.is(303);
    night.reach_final([host, &mina]).await;
    night
        .site
        .visitor()
        .post(&night.door, &[("username", "late")])
        .await
        .is(403)
        .says("final has begun");
    night.resume(&[host, &mina]).await;

    let screen = format!("{}/screen", night.path);
    for (number, loser) in [host, &mina, host].into_iter().enumerate() {
        let game = night.next_game(9, &[host, &mina]).await;
        if number == 0 {
            mina.move_lowest(&game).await;
            let page = host.get(&screen).await;
            assert_eq!(page.texts("[data-moves='1'] .rule"), ["?"]);
            assert!(page.has("[data-code]"), "the code is the way back in");
            assert!(!page.texts(".final-game").concat().to_uppercase().contains("LOW"));
            host.move_lowest(&game).await;
            assert!(
                third
                    .get(&screen)
                    .await
                    .texts(".rule.turned")
                    .concat()
                    .to_uppercase()
                    .contains("LOW")
            );
        }
        loser.end(&game, "resign").await.is(303);
    }
    assert_eq!(night.until_phase(9, "FINISHED").await["champion"], mina.id);
    assert_eq!(third.get(&screen).await.texts(".winners .name"), ["mina", "boss"]);
    for (place, player) in (1..).zip([&mina, host]) {
        let profile = night.site.visitor().get(&format!("/players/{}", player.id)).await;
        assert_eq!(profile.numbers("#trophies li", "data-place"), [place]);
    }

    let cases = [
        (
            "tournament_entries SET points = points + 1",
            "sum of their games",
            "tournament_entries SET points = points - 1",
        ),
        (
            "tournament_entries SET losses = losses + 1",
            "sum of their games",
            "tournament_entries SET losses = losses - 1",
        ),
        (
            "tournament_entries SET rank = 4 - rank",
            "tie-breaks",
            "tournament_entries SET rank = 4 - rank",
        ),
        (
            "tournament_entries SET place = 1 WHERE place = 2",
            "champions",
            "tournament_entries SET place = 2 WHERE seed = 2",
        ),
        (
            "tournament_entries SET place = 3 WHERE games = 0",
            "took no game",
            "tournament_entries SET place = NULL WHERE games = 0",
        ),
        (
            "tournament_games SET result = 'DRAW' WHERE id = 1",
            "differ from their match",
            "tournament_games SET result = 'SECOND' WHERE id = 1",
        ),
        (
            "tournament_games SET forfeited = FALSE",
            "who moved or gave up",
            "tournament_games SET forfeited = TRUE",
        ),
    ];
    for (spoil, named, mend) in cases {
        let [spoil, mend] = [spoil, mend].map(|change| format!("UPDATE {change}"));
        assert_each_is_found(&night.site, &[(&spoil, named, &mend)]).await;
    }
    let more = |series: &str| {
        format!(
        "INSERT INTO tournament_games (tournament_id, series, first_id, second_id, result, ended_at, rematch_gap)
         SELECT 1, {series}, 1, 2, 'DRAW', 0, 1 FROM players"
    )
    };
    let mend = "DELETE FROM tournament_games WHERE ended_at = 0";
    let cases =
        [(&*more("0"), "more than five games", mend), (&more("NULL"), "again too soon", mend)];
    assert_each_is_found(&night.site, &cases).await;
    let doubled = "INSERT INTO matches (kind, status, challenger_id, opponent_id, against_bot, scored, deadline, created_at, tournament_id, move_seconds)
                   SELECT 'DUEL', 'PLAYING', 1, 2, FALSE, FALSE, 9000000000, 0, 1, 20 FROM players WHERE id <= 2";
    let mend = "DELETE FROM matches WHERE created_at = 0";
    assert_each_is_found(&night.site, &[(doubled, "two tournament games at once", mend)]).await;
}

#[tokio::test]
async fn absent_and_removed_finalists_forfeit_and_the_absent_are_warned_first() {
    let night = Night::new(&[("final", "4")]).await;
    let players = night.site.players(["ant", "bee", "cat", "dog"]).await;
    for player in &players {
        night.enter(player).await;
    }
    let [one, two, three, four] = night.reach_final(players.each_ref()).await;
    night.resume(&[four]).await;
    night.press(&format!("players/{}/remove", two.id)).await;
    let (screen, quiet) = (format!("{}/screen", night.path), one.get("/games/news").await.json());
    let poll = format!("/games/news?since={}&wait=25&called=0", quiet["news"]);
    let called = night.within(9, async || {
        night.game_of(four).await;
        Some(four.get(&screen).await).filter(|page| page.has(".missing"))
    });
    let (news, called) = tokio::join!(one.get(&poll), called);
    assert_eq!(news.json()["call"]["href"], night.path);
    assert!(called.numbers(".missing [data-countdown]", "data-countdown")[0] > 10);
    for page in ["/", "/rankings", "/blackjack/casino", &night.path] {
        assert!(one.get(page).await.has("#call [data-countdown]"), "{page}");
    }
    assert!(!four.get("/").await.has("#call"));

    let champion =
        night.within(85, async || four.status(&night.path).await["champion"].as_i64()).await;
    assert_eq!(champion, four.id);
    let results = four.get(&night.path).await;
    let podium = results.says("You are the champion").numbers(".winners li", "data-player");
    assert_eq!(podium, [four.id, three.id, one.id]);
    let name = &two.get("/").await.texts(".greeting span")[0];
    assert!(!results.texts(".name").contains(name) && !one.get("/").await.has("#call"));
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_finalist_who_answers_the_call_plays_and_no_other_tournament_deals_them_a_game() {
    let night = Night::new(&[("final", "2")]).await;
    let other = Tournament::create(&night.host, &[]).await;
    let [mina, jun, sora] = night.site.players(["mina", "jun", "sora"]).await;
    night.enter(&mina).await;
    night.enter(&jun).await;
    night.reach_final([&mina, &jun]).await;
    other.enter(&mina).await;
    other.enter(&sora).await;
    other.press("start").await;
    night.within(9, async || jun.get(&night.path).await.has("#call").then_some(())).await;
    assert_eq!(other.game_of(&mina).await, None);
    night.resume(&[&mina, &jun]).await;
    night.next_game(2, &[&mina, &jun]).await;
    assert!(!jun.get("/").await.has("#call"));
}

#[tokio::test]
async fn a_seat_takes_being_present_and_a_place_takes_a_game() {
    let night = Night::new(&[("final", "4")]).await;
    let [gone, mina, jun, sora, never] =
        night.guests(["gone", "mina", "jun", "sora", "never"]).await;
    never.end(&night.path, "pause").await.is(303);
    night.press("start").await;
    let players = [&gone, &mina, &jun, &sora];
    night.next_game(3, &players).await;
    for loser in [&mina, &sora] {
        let game = night.game_of(loser).await.unwrap();
        for player in players {
            player.end(&night.path, "pause").await.is(303);
        }
        resign_after_a_move(&players, &game, loser).await;
    }
    for _ in 0..35 {
        for present in [&mina, &jun, &sora, &never] {
            night.game_of(present).await;
        }
        night.step().await;
    }
    night.press("end").await;
    night.until_phase(3, "FINAL").await;
    assert_eq!(jun.get(&night.path).await.texts(".bracket .name"), ["jun", "mina"]);
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn where_nobody_has_played_there_is_no_champion() {
    for game in ["bluff", "duel"] {
        let night = Night::new(&[("final", "4"), ("move_seconds", "5"), ("game", game)]).await;
        let [mina, ..] = night.guests(["mina", "jun", "sora"]).await;
        night.press("start").await;
        night.next_game(3, &[&mina]).await;
        night.press("end").await;
        assert!(night.until_phase(25, "FINISHED").await["champion"].is_null());
        assert!(!mina.get(&night.path).await.says("no champion").has(".winners"));
        night.site.manage(&["check"]);
    }
}
