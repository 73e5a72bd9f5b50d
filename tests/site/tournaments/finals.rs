//! The knockout, what its spectators see, and the trophies.

use crate::{
    audits::assert_each_is_found,
    support::{Client, Night},
};

/// Goes straight to the final, so that the seeds are the order of joining.
async fn skip_arena(night: &Night, players: &[&Client]) {
    for player in players {
        player.end(&night.path, "pause").await.is(303);
    }
    night.press("start").await;
    night.press("end").await;
    night.until_phase(2, "FINAL").await;
}

#[tokio::test]
async fn the_final_is_best_of_three_and_its_screen_shows_no_secret_even_to_a_host_who_plays() {
    let night = Night::new(&[("final", "4")]).await;
    let (host, [mina, third]) = (&night.host, night.site.players(["mina", "third"]).await);
    for player in [host, &mina, &third] {
        night.enter(player).await;
    }
    skip_arena(&night, &[host, &mina, &third]).await;
    night
        .site
        .visitor()
        .post(&night.door, &[("username", "late")])
        .await
        .is(403)
        .says("final has begun");
    for player in [host, &mina] {
        player.end(&night.path, "resume").await.is(303);
    }

    let screen = format!("{}/screen", night.path);
    for (number, loser) in [host, &mina, host].into_iter().enumerate() {
        let game = night.next_game(9, &[host, &mina]).await;
        if number == 0 {
            host.move_lowest(&game).await;
            let page = host.get(&screen).await;
            assert_eq!(page.texts("[data-moves='1'] .rule"), ["?"]);
            assert!(!page.texts(".final-game").concat().to_uppercase().contains("LOW"));
            mina.move_lowest(&game).await;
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
    assert_eq!(third.get(&screen).await.texts(".winners .name"), ["mina", "boss", "third"]);
    for (place, player) in (1..).zip([&mina, host, &third]) {
        let profile = night.site.visitor().get(&format!("/players/{}", player.id)).await;
        assert_eq!(profile.numbers("#trophies li", "data-place"), [place]);
    }

    let cases = [
        (
            "tournament_entries SET points = points + 1",
            "sum of their games",
            "tournament_entries SET points = 0",
        ),
        (
            "tournament_entries SET rank = 4 - rank",
            "tie-breaks",
            "tournament_entries SET rank = 4 - rank",
        ),
        (
            "tournament_entries SET place = 1 WHERE rank = 3",
            "champions",
            "tournament_entries SET place = 3 WHERE rank = 3",
        ),
        (
            "tournament_games SET result = 'DRAW' WHERE id = 1",
            "differ from their match",
            "tournament_games SET result = 'SECOND' WHERE id = 1",
        ),
    ];
    for (spoil, named, mend) in cases {
        let [spoil, mend] = [spoil, mend].map(|change| format!("UPDATE {change}"));
        assert_each_is_found(&night.site, &[(&spoil, named, &mend)]).await;
    }
    let doubled = "INSERT INTO matches (kind, status, challenger_id, opponent_id, against_bot, scored, deadline, created_at, tournament_id)
                   SELECT 'DUEL', 'PLAYING', 1, 2, FALSE, FALSE, 9000000000, 0, 1 FROM players WHERE id <= 2";
    let mend = "DELETE FROM matches WHERE created_at = 0";
    assert_each_is_found(&night.site, &[(doubled, "two tournament games at once", mend)]).await;
}

#[tokio::test]
async fn absent_and_removed_finalists_forfeit() {
    let night = Night::new(&[("final", "4"), ("game", "duel")]).await;
    let [one, two, three, four] = night.guests(["one", "two", "three", "four"]).await;
    skip_arena(&night, &[&one, &two, &three, &four]).await;
    four.end(&night.path, "resume").await.is(303);
    night.press(&format!("players/{}/remove", two.id)).await;
    let champion =
        night.within(75, async || four.status(&night.path).await["champion"].as_i64()).await;
    assert_eq!(champion, four.id);
    let results = four.get(&night.path).await;
    assert_eq!(
        results.says("You are the champion").texts(".winners .name"),
        ["four", "three", "one"]
    );
    night.site.manage(&["check"]);
}
