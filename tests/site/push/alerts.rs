//! What is alerted, in which words, and when.

use regex::Regex;
use serde_json::json;

use super::{Club, EVERY_KIND, HOUR, PAGE};
use crate::support::{DAY, MINUTE, Tournament, push_service::Alert};

/// The text and the path. The clock runs during a test, so a time's minutes become `MM`.
fn without_minutes(alert: &Alert) -> (String, String) {
    let (text, path) = alert.text_and_path();
    (Regex::new(r":\d\d").unwrap().replace(text, ":MM").into(), path.into())
}

#[tokio::test]
async fn a_challenge_reaches_each_device_once_and_in_its_language() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let korean = club.site.visitor().with("accept-language", "ko");
    korean.log_in("mina", crate::support::PASSWORD).await.is(303);
    let tablet = club.service.turn_on(&korean).await;
    let game = jun.attack(mina).await;
    club.pass(MINUTE).await;
    let (english, translated) = (phone.take_one(), tablet.take_one());
    let body = "jun challenges you to a duel.";
    assert_eq!(
        english.message,
        json!({ "title": "Card Duel", "body": body, "lang": "en", "path": game })
    );
    assert_eq!(translated.text_and_path(), ("jun 님이 도전했어요.", &*game));
    assert_eq!((english.ttl, english.bytes), (DAY, translated.bytes));

    club.pass(HOUR).await;
    phone.assert_silent();
    mina.get("/language?to=ko").await.is(303);
    let game = jun.challenge(mina.id).await;
    club.pass(MINUTE).await;
    let text = "jun 님이 눈치 승부를 걸었어요.\n13:MM 기준으로 기다리는 게임이 1개 더 있었어요.";
    assert_eq!(without_minutes(&phone.take_one()), (text.into(), game));
}

#[tokio::test]
async fn a_result_is_alerted_in_words_that_do_not_give_it_away() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let game = mina.duel(jun).await;
    club.pass(MINUTE).await;
    let body = "jun has countered. Tap to see the result.";
    assert_eq!(
        phone.take_one().message,
        json!({ "title": "Card Duel", "body": body, "lang": "en", "path": game })
    );
    assert_eq!(mina.get("/games/news").await.json()["unseen"], 1);
    mina.get(&game).await.is(200);

    let game = mina.attack(jun).await;
    jun.end(&game, "decline").await.is(303);
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path(), ("jun declined your challenge.", &*game));
}

#[tokio::test]
async fn a_bluff_match_alerts_of_each_turn_and_of_its_end() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let game = mina.deal_with(jun).await;
    club.pass(MINUTE).await;
    phone.assert_silent();
    jun.move_lowest(&game).await;
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path(), ("Your turn has come against jun.", &*game));
    jun.end(&game, "resign").await.is(303);
    club.pass(MINUTE).await;
    let text = "Your bluff match with jun is over. Tap to see the result.";
    assert_eq!(phone.take_one().text_and_path(), (text, &*game));
}

#[tokio::test]
async fn many_events_make_one_alert_that_opens_the_most_urgent_game() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let bluff = mina.deal_with(jun).await;
    jun.move_lowest(&bluff).await;
    for _ in 0..3 {
        jun.attack(mina).await;
    }
    mina.duel(jun).await;
    club.pass(MINUTE).await;
    let text = "Your turn has come against jun.\nAs of 12:MM, 4 more games were waiting for you.";
    assert_eq!(without_minutes(&phone.take_one()), (text.into(), bluff));

    // What follows within a minute waits, and is gathered too.
    jun.attack(mina).await;
    club.pass(0).await;
    phone.assert_silent();
    let latest = jun.attack(mina).await;
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path().1, latest);
}

#[tokio::test]
async fn no_alert_is_sent_while_the_player_is_here_but_it_follows_once_they_have_left() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    mina.get("/").await.is(200);
    let game = jun.attack(mina).await;
    for _ in 0..8 {
        // This answers at once, since the page is behind.
        mina.get("/games/news?since=0&wait=25").await.is(200);
        club.pass(5).await;
        phone.assert_silent();
    }
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path().1, game);
}

#[tokio::test]
async fn what_no_longer_needs_the_player_is_not_alerted() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    mina.get("/").await.is(200);
    mina.counter(&jun.attack(mina).await).await.is(303);
    mina.get(&mina.duel(jun).await).await.is(200);
    mina.attack(jun).await;
    mina.challenge("bot").await;
    mina.try_attack("bot").await.is(303);
    jun.end(&jun.attack(mina).await, "cancel").await.is(303);
    club.pass(MINUTE).await;
    club.pass(7 * DAY - HOUR).await;
    phone.assert_silent();
}

#[tokio::test]
async fn a_near_deadline_is_warned_of_once() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let game = jun.attack(mina).await;
    club.pass(MINUTE).await;
    phone.take_one();
    club.pass(7 * DAY - 13 * HOUR).await;
    phone.assert_silent();
    club.pass(HOUR).await;
    let alert = phone.take_one();
    let text = "Your deadline to answer jun is Mar 12, 2027, 12:MM.";
    assert_eq!(without_minutes(&alert), (text.into(), game));
    assert!(alert.ttl < 12 * HOUR);
    club.pass(11 * HOUR).await;
    club.pass(2 * HOUR).await;
    phone.assert_silent();
}

#[tokio::test]
async fn a_tournament_that_starts_calls_those_who_have_joined_it() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let admin = club.site.admin().await;
    let not_joined = club.service.turn_on(&admin).await;
    let earlier = Tournament::create(&admin, &[("name", "Finals <b>")]).await;
    let later = Tournament::create(&admin, &[]).await;
    for (tournament, name) in [(later, "Club night"), (earlier, "Finals <b>")] {
        tournament.enter(mina).await;
        tournament.enter(jun).await;
        club.pass(MINUTE).await;
        phone.assert_silent();
        tournament.press("start").await;
        club.pass(0).await;
        let text = format!("The tournament “{name}” has started.");
        let alert = phone.take_one();
        assert_eq!(alert.text_and_path(), (&*text, &*tournament.path));
        assert!(alert.ttl <= HOUR);
        club.pass(2 * MINUTE).await;
        phone.assert_silent();
        tournament.press("cancel").await;
    }
    not_joined.assert_silent();
    assert_eq!(club.site.db.number("SELECT count(*) FROM push_announcements").await, 1);
}

#[tokio::test]
async fn each_kind_can_be_turned_off() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let admin = club.site.admin().await;
    for (off, _) in EVERY_KIND {
        let others: Vec<_> = EVERY_KIND.into_iter().filter(|(kind, _)| *kind != off).collect();
        mina.post(PAGE, &others).await.redirects_to(PAGE);
        let checked = mina.get(PAGE).await.attributes("[type=checkbox][checked]", "name");
        assert_eq!(checked, others.iter().map(|(kind, _)| *kind).collect::<Vec<_>>());
        match off {
            "challenges" => drop(jun.attack(mina).await),
            "turns" => jun.move_lowest(&mina.deal_with(jun).await).await,
            "results" => drop(mina.duel(jun).await),
            "deadlines" => club.clock.advance(7 * DAY - HOUR),
            _ => {
                let tournament = Tournament::create(&admin, &[]).await;
                tournament.enter(mina).await;
                tournament.enter(jun).await;
                club.pass(MINUTE).await;
                tournament.press("start").await;
            }
        }
        club.pass(MINUTE).await;
        assert!(phone.take().is_empty(), "{off}");
    }
    let game = jun.attack(mina).await;
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path().1, game);
}

#[tokio::test]
async fn quiet_hours_hold_alerts_back_until_they_end() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let save = async |from, until| {
        let quiet = [("quiet", "on"), ("quiet_from", from), ("quiet_until", until)];
        mina.post(PAGE, &[&EVERY_KIND[1..], &quiet].concat()).await
    };
    for (from, until) in [("9", "9"), ("24", "9"), ("9", ""), ("-1", "nine")] {
        let refused = save(from, until).await;
        refused.is(422).says("two different hours");
        assert!(refused.has("[name=quiet][checked]") && !refused.has("[name=challenges][checked]"));
    }
    save("１３", " 8").await.redirects_to(PAGE);
    assert_eq!(mina.get(PAGE).await.attributes("option[selected]", "value"), ["13", "8"]);

    mina.duel(jun).await;
    club.pass(MINUTE).await;
    assert!(phone.take_one().ttl < HOUR, "an alert must not wait for the phone past 13:00");
    club.pass(HOUR).await;
    let game = mina.duel(jun).await;
    club.pass(18 * HOUR).await;
    phone.assert_silent();
    club.pass(HOUR).await;
    assert_eq!(phone.take_one().text_and_path().1, game);
}
