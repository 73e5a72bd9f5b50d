//! Two accounts that work together gain no more than the games that they really play.

use crate::support::{Client, Night, resign_after_a_move};

async fn record_of(night: &Night, player: &Client) -> (i64, i64) {
    let me = &player.status(&night.path).await["me"];
    (me["points"].as_i64().unwrap(), me["games"].as_i64().unwrap())
}

#[tokio::test]
async fn a_game_that_is_given_away_counts_only_against_its_loser() {
    let night = Night::new(&[("move_seconds", "5")]).await;
    let [mina, friend] = night.site.players(["mina", "friend"]).await;
    for player in [&mina, &friend] {
        night.enter(player).await;
    }
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &friend]).await;
    friend.end(&game, "resign").await.is(303);
    night.next_game(4, &[&mina, &friend]).await;
    friend.post(&format!("/players/{}/block", mina.id), &[]).await.is(303);

    // The clock's move for the friend is not the friend's own.
    let game = night.next_game(4, &[&mina, &friend]).await;
    let lost_on_time = async || {
        let status = mina.status(&game).await;
        if status["turn"] == mina.id {
            mina.move_lowest(&game).await;
        }
        (status["status"] == "FINISHED").then_some(())
    };
    night.within(20, lost_on_time).await;
    night.step().await;
    assert_eq!(
        (record_of(&night, &mina).await, record_of(&night, &friend).await),
        ((0, 0), (0, 3))
    );

    friend.end(&night.path, "resume").await.is(303);
    let game = night.next_game(4, &[&mina, &friend]).await;
    resign_after_a_move(&[&mina, &friend], &game, &friend).await;
    night.step().await;
    assert_eq!(record_of(&night, &mina).await, (2, 1));
    assert_eq!(mina.get(&night.path).await.texts(".standings .points"), ["1–0", "0–4"]);
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn neither_blocks_nor_breaks_bring_two_players_together_again_soon() {
    let night = Night::new(&[]).await;
    let players = night.site.players(["mina", "friend", "p3", "p4", "p5", "p6"]).await;
    let [mina, friend, others @ ..] = &players;
    for player in &players {
        night.enter(player).await;
    }
    for other in others {
        mina.post(&format!("/players/{}/block", other.id), &[]).await.is(303);
    }
    night.press("start").await;
    let everyone = players.each_ref();
    let game = night.next_game(3, &everyone).await;
    assert_eq!(night.game_of(friend).await.as_ref(), Some(&game));
    resign_after_a_move(&everyone, &game, friend).await;

    // The others are all in games, so these two are the only ones who are free.
    for verb in ["pause", "resume"].repeat(4) {
        friend.end(&night.path, verb).await.is(303);
        night.step().await;
        assert_eq!(night.game_of(mina).await, None);
    }
    let their_game = night.game_of(&others[0]).await.unwrap();
    others[0].end(&their_game, "resign").await.is(303);
    let next = night.next_game(4, &everyone).await;
    let hands = &mina.status(&next).await["hands"];
    assert!(others.iter().any(|blocked| hands[blocked.id.to_string()].is_array()), "{hands}");
    night.site.manage(&["check"]);
}
