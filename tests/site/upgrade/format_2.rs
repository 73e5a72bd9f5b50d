//! A site that release 1662f93 stored opens whole. `tests/fixtures/format-2/make.py` made it.

use cardduel::internal::Clock;
use serde_json::{Value, json};

use super::{
    Fixture, assert_keeps, board, browser, clock_of_that_day, sign_up_by_invitation, text,
};
use crate::support::{
    BrowserKeys, CASINO, MINUTE, Night, PASSWORD, Site, Tournament,
    push_service::{PushService, Subscription},
};

const FIXTURE: Fixture = Fixture("format-2");
/// These move on whenever a player visits or gets an alert.
const CHANGED_BY_A_VISIT: [&str; 2] = ["last_seen_at", "last_alert_at"];
/// How many seconds a time that is still to come may be off. The site was down for a moment, and
/// its clock runs during the test.
const SLACK: i64 = 5 * 60;

struct Upgraded {
    site: Site,
    clock: Clock,
    shown: Value,
    /// The device on which 민아 has alerts.
    phone: Subscription,
}

async fn upgrade() -> Upgraded {
    let mut site = Site::prepare(&[]).await;
    let shown = FIXTURE.install(&site).await;
    let clock = clock_of_that_day(&site, &shown);
    let service = PushService::start(&clock).await;
    let mut private_key = [0; 32];
    private_key[31] = 1;
    let (push, keys) = (&shown["push"], BrowserKeys::new(private_key, [0; 16]));
    let phone = service.add_subscription(text(push, "endpoint"), keys, text(push, "site_key"));
    site.settings.insert("TEST_PROVIDER_ORIGIN".into(), service.origin.clone());
    site.run_on(&clock).await;
    Upgraded { site, clock, shown, phone }
}

/// Like [`assert_keeps`], but allows for what changes while a site runs.
#[track_caller]
fn assert_keeps_while_running(new: &Value, old: &Value, path: &str) {
    let mut old = old.clone();
    remove_what_changes(new, &mut old);
    assert_keeps(new, &old, path);
}

fn remove_what_changes(new: &Value, old: &mut Value) {
    let seconds = |value: &Value| match value.as_str() {
        Some(time) => Some(time.parse::<jiff::Timestamp>().unwrap().as_second()),
        None => value.as_i64(),
    };
    match old {
        Value::Object(old) => {
            // A running tournament publishes a new version when the site comes back.
            let is_running = old.get("status").is_some_and(|status| status == "RUNNING");
            old.retain(|key, old| match key.as_str() {
                "version" if is_running => new[key].as_i64() < old.as_i64(),
                "guest_until" | "seconds_left" => (seconds(&new[key]).zip(seconds(old)))
                    .is_none_or(|(new, old)| (new - old).abs() > SLACK),
                key => !CHANGED_BY_A_VISIT.contains(&key),
            });
            old.iter_mut().for_each(|(key, old)| remove_what_changes(&new[key], old));
        }
        Value::Array(old) => {
            (0..).zip(old).for_each(|(index, old)| remove_what_changes(&new[index], old));
        }
        _ => {}
    }
}

#[tokio::test]
async fn the_upgraded_site_shows_all_that_the_release_did() {
    let Upgraded { site, shown, .. } = &upgrade().await;
    for (name, before) in shown["players"].as_object().unwrap() {
        let player = browser(site, shown, name);
        let export = player.get("/accounts/export").await.json();
        assert_keeps_while_running(&export, &before["export"], name);
        assert_keeps(&player.get("/games/news").await.json(), &before["news"], name);
        for (path, status) in before["statuses"].as_object().unwrap() {
            assert_keeps_while_running(&player.status(path).await, status, path);
        }
    }
    let [boss, mina] = ["boss", "민아"].map(|name| browser(site, shown, name));
    for (path, rows) in shown["boards"].as_object().unwrap() {
        assert_eq!(&json!(board(&boss, path).await), rows, "{path}");
    }
    let results = boss.get(&format!("{}/results.csv", text(shown, "finished_tournament"))).await;
    assert_eq!(results.body.trim_start_matches('\u{FEFF}'), text(shown, "results"));
    boss.get("/seasons").await.says("봄 시즌").says("Summer");
    assert_eq!(boss.get("/admin/site").await.attribute("input[name=name]", "value"), "카드 클럽");

    let page = mina.get("/games/attack").await;
    assert_eq!(json!({ "fingerprint": page.field("hand"), "cards": page.cards() }), shown["hand"]);
    let table = mina.get(CASINO).await;
    let cards = table.attributes("[data-card]", "data-card");
    assert_eq!(json!({ "cards": cards, "moves": table.moves() }), shown["blackjack"]);
    assert!(mina.get(text(shown, "unseen_game")).await.has(".reveal"));
    site.manage(&["check"]);
}

#[tokio::test]
async fn the_open_games_are_played_to_their_end() {
    let Upgraded { site, shown, .. } = &upgrade().await;
    let [mina, jun] = ["민아", "jun"].map(|name| browser(site, shown, name));
    mina.get(text(shown, "unseen_game")).await.is(200);
    let (waiting, score) = (text(shown, "waiting_game"), mina.score().await);
    jun.counter(waiting).await.redirects_to(waiting);
    assert_eq!(mina.score().await, score + mina.gains(waiting).await.0);
    let linked = jun.post(text(shown, "open_link"), &[]).await;
    jun.counter(linked.location()).await.is(303);
    assert_eq!(mina.status(&mina.duel(&jun).await).await["status"], "FINISHED");

    let (bluff, ratings) = (
        text(shown, "bluff_in_play"),
        "SELECT count(*) FROM matches WHERE scored AND kind = 'BLUFF' AND status = 'FINISHED'",
    );
    let (before, rated) = (mina.status(bluff).await, site.db.number(ratings).await);
    let after = mina.play_out(&jun, bluff).await;
    assert_eq!(after["status"], "FINISHED");
    assert_eq!(after["rounds"][0], before["rounds"][0]);
    assert_eq!(after["rounds"][1]["attacker_card"], before["shown"]);
    assert_eq!(site.db.number(ratings).await, rated + 1);
    assert!(mina.sit(CASINO, "stand").await.moves().contains(&"bet".into()));
    site.manage(&["check"]);
}

#[tokio::test]
async fn the_running_tournament_goes_on_and_crowns_a_champion() {
    let Upgraded { site, clock, shown, .. } = upgrade().await;
    let [host, sora, guest] = ["boss", "sora", "walk-in"].map(|name| browser(&site, &shown, name));
    let path = text(&shown, "running_tournament").to_owned();
    let door = format!("/join/{}", text(&host.status(&path).await, "code"));
    let night = Night { site, clock, tournament: Tournament { host, path, door } };

    let game = night.next_game(3, &[&guest, &sora]).await;
    assert_eq!(game, text(&shown, "tournament_game"));
    night.step().await;
    night.press("end").await;
    assert_eq!(guest.play_out(&sora, &game).await["status"], "FINISHED");
    let state = night.until_phase(10, "FINISHED").await;
    assert_eq!(state["champion"], state["standings"][0]["player"]);
    assert_eq!(state["standings"][0]["games"], 2);
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn passwords_links_guests_and_the_push_device_still_work() {
    let Upgraded { site, clock, shown, phone } = &upgrade().await;
    let game = browser(site, shown, "boss").attack(&browser(site, shown, "민아")).await;
    clock.advance(MINUTE);
    assert_eq!(phone.wait_for_one().await.text_and_path().1, game);

    site.visitor().log_in("민아", PASSWORD).await.redirects_to("/");
    let password = [("password", "ivory and gold"), ("password_confirm", "ivory and gold")];
    browser(site, shown, "손님").post("/accounts/password", &password).await.redirects_to("/");
    site.visitor().log_in("손님", "ivory and gold").await.redirects_to("/");
    for name in ["walk-in", "removed"] {
        browser(site, shown, name).post("/accounts/password", &password).await.is(403);
    }

    site.visitor().post(text(shown, "reset_link"), &password).await.is(303);
    site.visitor().log_in("jun", "ivory and gold").await.redirects_to("/");
    let newcomer = site.visitor();
    sign_up_by_invitation(site, &newcomer, text(shown, "invitation")).await;
    assert_eq!(newcomer.me().await, Some(8));
    site.manage(&["check"]);
}

#[tokio::test]
async fn the_links_of_an_admin_of_the_release_end_with_their_rights() {
    let Upgraded { site, shown, .. } = &upgrade().await;
    site.manage(&["admin", "revoke", "boss"]);
    site.visitor().get(text(shown, "reset_link")).await.is(404);
    site.visitor().get(text(shown, "invitation")).await.is(403);
}
