//! Something for everyone: the pages of the standings, callouts, awards and each player's night.

use std::collections::BTreeSet;

use crate::support::{Night, hand};

#[tokio::test]
async fn the_big_screen_pages_through_every_player() {
    let night = Night::new(&[]).await;
    for number in 0..35 {
        night
            .guest(&night.site, &format!("guest{number}"))
            .await
            .end(&night.path, "pause")
            .await
            .is(303);
    }
    night.press("start").await;
    let mut ranks = BTreeSet::new();
    for _ in 0..12 {
        ranks.extend(
            night.host.get(&format!("{}/screen", night.path)).await.texts(".standings .rank"),
        );
        night.clock.advance(3);
    }
    assert_eq!(ranks.len(), 35);
}

#[tokio::test]
async fn a_streak_is_called_out_and_each_phone_ends_on_its_own_night() {
    let night = Night::new(&[]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("start").await;
    let (mut games, mut bluffs) = (Vec::new(), 0);
    for last in [false, false, true] {
        let game = night.next_game(5, &[&mina, &jun]).await;
        if last {
            jun.end(&night.path, "pause").await.is(303);
        }
        // The attacker claims that their lowest card is high, which is a bluff in every deal.
        let first = mina.status(&game).await;
        let (attacker, defender) =
            if first["turn"] == mina.id { (&mina, &jun) } else { (&jun, &mina) };
        let card = hand(&first, attacker.id).remove(0);
        attacker.send_move(&game, &card, "HIGH").await.is(303);
        defender.move_lowest(&game).await;
        let has_worked =
            mina.status(&game).await["totals"][attacker.id.to_string()].as_i64() > Some(0);
        bluffs += i64::from(has_worked);
        let callout = if has_worked { "Your bluff worked!" } else { "They read your bluff" };
        assert_eq!(attacker.get(&game).await.texts(".callout"), [callout]);
        jun.end(&game, "resign").await.is(303);
        games.push(format!("{game}#review"));
    }
    let screen = format!("{}/screen", night.path);
    let callout =
        night.within(13, async || night.host.get(&screen).await.texts(".called-out").pop());
    assert_eq!(callout.await, "mina has won 3 in a row!");

    night.press("end").await;
    night.until_phase(3, "FINISHED").await;
    let awards = night.host.get(&screen).await.texts(".awards b");
    let has = |title: &str| awards.iter().any(|award| award == title);
    assert_eq!(
        [has("Best bluffer"), has("Best reader"), has("Longest streak")],
        [bluffs > 0, bluffs < 3, true]
    );
    let page = mina.get(&night.path).await;
    assert!(page.texts("#best-moment")[0].ends_with("You won 3 games in a row."));
    assert_eq!(page.attributes("#my-games a", "href"), games);
    assert_eq!(jun.get(&night.path).await.texts("#my-games a b"), ["Defeat"; 3]);
    assert!(jun.get(&games[0]).await.has("#review"));
    night.site.manage(&["check"]);
}
