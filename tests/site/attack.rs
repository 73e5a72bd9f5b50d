//! The attack page and form.

use futures_util::future::join_all;

use crate::support::{Cluster, PASSWORD, Site};

#[tokio::test]
async fn a_hand_stays_until_it_is_played() {
    let site = Cluster::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let tabs = join_all([mina.get("/games/attack"), mina.get("/games/attack")]).await;
    let elsewhere = site.visitor();
    elsewhere.log_in("mina", PASSWORD).await;
    let again = elsewhere.get("/games/attack").await;
    let cards = again.numbers("[name=card]", "value");
    assert!(cards.len() == 5 && cards.is_sorted_by(|a, b| a < b));
    assert!(
        tabs.iter()
            .all(|tab| tab.cards() == again.cards() && tab.field("hand") == again.field("hand"))
    );

    mina.attack(&jun).await;
    assert_ne!(mina.get("/games/attack").await.field("hand"), again.field("hand"));
}

#[tokio::test]
async fn a_double_tap_makes_one_game() {
    let site = Cluster::start().await;
    let [mina, _] = site.players(["mina", "jun"]).await;
    let page = mina.get("/games/attack?opponent=2").await;
    assert_eq!(page.attribute("[name=opponent][checked]", "value"), "2");
    let form = [("hand", &*page.field("hand")), ("card", &page.cards()[0]), ("opponent", "2")];
    let taps = join_all((0..5).map(async |_| {
        let tab = mina.copied();
        tab.follow(tab.post("/games/attack", &form).await.redirects_to("/games/1")).await
    }));
    assert_eq!(taps.await.iter().filter(|game| game.is(200).has(".notice")).count(), 4);
    mina.post("/games/attack", &form).await;
    mina.get("/games/1").await.says("already played that hand");
    assert!(!mina.get("/games/1").await.has(".notice"));
    assert_eq!(site.db.number("SELECT count(*) FROM matches").await, 1);
}

#[tokio::test]
async fn bad_input_gets_the_form_again_and_changes_nothing() {
    let site = Site::start().await;
    let [mina, _] = site.players(["mina", "jun"]).await;
    let page = mina.get("/games/attack").await;
    let (hand, cards) = (page.field("hand"), page.cards());
    let missing = (1..=10).map(|n| n.to_string()).find(|n| !cards.contains(n)).unwrap();
    let cases = [
        ("card", &*missing, "Pick one of these five"),
        ("card", "<b>x</b>", "Pick one of these five"),
        ("card", "", "Pick one of these five"),
        ("opponent", "1", "cannot attack yourself"),
        ("opponent", "999", "cannot duel that player"),
        ("opponent", "", "Pick an opponent."),
        ("opponent", "99999999999999999999", "Pick an opponent."),
        ("hand", "00", "out of date"),
        ("salt", "a\0b", "The salt is one line"),
    ];
    for (name, value, reason) in cases {
        let form = [
            ("hand", &*hand),
            ("card", &cards[1]),
            ("opponent", "2"),
            ("salt", "mine"),
            (name, value),
        ];
        let page = mina.post("/games/attack", &form).await;
        assert_eq!(page.is(422).says(reason).field("hand"), hand);
        assert!(!page.body.contains("<b>x"));
        assert_eq!(page.field("salt") == "lucky", name == "hand");
        if name != "card" {
            assert_eq!(page.attribute("[name=card][checked]", "value"), cards[1]);
        }
        if name != "opponent" {
            assert_eq!(page.attribute("[name=opponent][checked]", "value"), "2");
        }
    }
    assert_eq!(site.db.number("SELECT count(*) FROM matches").await, 0);
}

#[tokio::test]
async fn the_search_takes_what_is_typed_as_text() {
    let site = Site::start().await;
    let [me, ..] = site.players(["김나", "김민수", "Minsu", "100%", "%%off", "_a", "'quote"]).await;
    let cases: [(&str, &[&str]); 7] = [
        ("김", &["김민수"]),
        (" MIN ", &["Minsu"]),
        ("%25", &["%%off", "100%"]),
        ("_", &["_a"]),
        ("%27", &["'quote"]),
        ("insu", &["Minsu"]),
        ("z%00", &[]),
    ];
    for (typed, found) in cases {
        let page = me.get(&format!("/games/attack?q={typed}")).await;
        assert_eq!(page.is(200).texts(".opponent .name"), found, "{typed}");
        assert_eq!(page.has(".empty"), found.is_empty());
    }
    me.get("/games/attack?opponent=2&q=nobody").await.says("김민수").says("No name matches");
}

#[tokio::test]
async fn the_picker_stays_small_and_leads_with_recent_opponents() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "300", "--games", "0", "--password", PASSWORD]);
    site.run().await;
    let [me] = site.players(["newcomer"]).await;
    me.try_attack("17").await.is(303);
    let offered = me.get("/games/attack").await.texts(".opponent .name");
    assert!(offered[0] == "player17" && (2..=10).contains(&offered.len()), "{offered:?}");
    assert_eq!(me.get("/games/attack?q=player").await.texts(".opponent").len(), 10);
}

#[tokio::test]
async fn ten_attacks_may_wait_on_one_opponent() {
    let site = Site::start_with(&[("RATE_LIMITS", "off")]).await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    for _ in 0..10 {
        mina.attack(&jun).await;
    }
    mina.try_attack("2").await.is(422).says("10 open challenges");
    let (_, link) = mina.make_link().await;
    jun.post(&link, &[]).await.is(422).says("10 open challenges");
    mina.attack(&sora).await;
    jun.attack(&mina).await;
    jun.counter("/games/1").await;
    mina.attack(&jun).await;
}

#[tokio::test]
async fn recent_opponents_outlast_practice_links_and_rematches() {
    let site = Site::start_with(&[("RATE_LIMITS", "off")]).await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    mina.duel(&jun).await;
    for _ in 0..4 {
        sora.duel(&mina).await;
        mina.try_attack("bot").await.is(303);
        mina.make_link().await;
    }
    let page = mina.get("/games/attack").await;
    assert_eq!(page.texts("#opponents h2"), ["Recent opponents"]);
    assert_eq!(page.texts(".opponent").len(), 2);
}

#[tokio::test]
async fn practice_ends_at_once_and_counts_nowhere() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let hand = mina.get("/games/attack").await.says("Nobody else is here").field("hand");
    for _ in 0..5 {
        let page = mina.follow(&mina.try_attack("bot").await).await;
        assert!(page.says("Practice bot").says("affect your score").has("[data-status=FINISHED]"));
    }
    assert_ne!(mina.get("/games/attack").await.field("hand"), hand);
    assert_eq!(mina.score().await, 0);
    assert_eq!(mina.get("/players/1").await.texts("#record dd"), ["0"; 6]);
    assert_eq!(mina.get("/rankings").await.texts("[data-rank] .name"), ["mina"]);
    assert!(!mina.get("/rankings/week").await.has("[data-rank]"));
}

#[tokio::test]
async fn a_random_opponent_is_active_and_not_blocked() {
    let site = Site::start().await;
    let [mina, jun, sora, _] = site.players(["mina", "jun", "sora", "away"]).await;
    site.db.execute("UPDATE players SET active_at = 0 WHERE id = 4").await;
    jun.post("/players/1/block", &[]).await.is(303);
    for _ in 0..10 {
        sora.get(mina.try_attack("random").await.location()).await.is(200);
    }
    mina.try_attack("random").await.is(422).says("No recent player is free");
}

#[tokio::test]
async fn a_block_ends_and_stops_challenges_both_ways() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (sent, received) = (mina.attack(&jun).await, jun.attack(&mina).await);
    let (_, link) = mina.make_link().await;
    mina.post("/players/2/block", &[]).await.redirects_to("/players/2");
    mina.post("/players/2/block", &[]).await.redirects_to("/players/2");
    assert_eq!(mina.status(&sent).await["status"], "CANCELLED");
    assert_eq!(mina.status(&received).await["status"], "DECLINED");

    for refused in
        [mina.try_attack("2").await, jun.try_attack("1").await, jun.post(&link, &[]).await]
    {
        refused.is(422).says("cannot duel that player");
    }
    assert!(!jun.get("/games/attack").await.has(".opponent"));
    jun.post("/players/1/unblock", &[]).await;
    jun.try_attack("1").await.is(422);
    mina.post("/players/2/unblock", &[]).await;
    jun.attack(&mina).await;

    mina.post("/players/1/block", &[]).await.is(422);
    mina.post("/players/99/block", &[]).await.is(404);
}
