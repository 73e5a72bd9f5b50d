//! A site that release a1dca24 stored opens whole. `tests/fixtures/format-1/make.py` made it.

use std::fs;

use serde_json::{Value, json};

use super::{
    Fixture, assert_keeps, board, browser, clock_of_that_day, sign_up_by_invitation, text,
};
use crate::support::{
    CASINO, PASSWORD, Site, eventually,
    providers::{KEYS, Providers},
};

const FIXTURE: Fixture = Fixture("format-1");
/// The id of the player named `banned`.
const SUSPENDED: i64 = 5;

/// Starts the site, and gives the release's cookies the suffix that the site now asks for.
async fn run_on_that_day(site: &mut Site, shown: &mut Value) {
    site.run_on(&clock_of_that_day(site, shown)).await;
    let suffix = site.db.texts("SELECT cookie_suffix FROM site").await.remove(0);
    for player in shown["players"].as_object_mut().unwrap().values_mut() {
        player["cookies"] = json!({ format!("login.{suffix}"): player["cookies"]["login"] });
    }
}

/// A board of the release, which also listed suspended players, as it is without them.
fn without_suspended(rows: &Value) -> Vec<[i64; 3]> {
    let mut rows: Vec<[i64; 3]> = serde_json::from_value(rows.clone()).unwrap();
    let [_, _, suspended_score] =
        rows.remove(rows.iter().position(|row| row[1] == SUSPENDED).unwrap());
    let move_up =
        |[rank, id, score]: [i64; 3]| [rank - i64::from(score < suspended_score), id, score];
    rows.into_iter().map(move_up).collect()
}

async fn assert_history_is_whole(site: &Site, shown: &Value) {
    for (name, before) in shown["players"].as_object().unwrap() {
        let player = browser(site, shown, name);
        assert_keeps(&player.get("/accounts/export").await.json(), &before["export"], name);
        assert_keeps(&player.get("/games/news").await.json(), &before["news"], name);
        assert_eq!(
            json!(player.get("/").await.numbers("[data-game]", "data-game")),
            before["lobby"]
        );
        for (id, status) in before["statuses"].as_object().unwrap() {
            assert_keeps(&player.status(&format!("/games/{id}")).await, status, id);
        }
        for (id, waiting) in before["waiting"].as_object().unwrap() {
            let page = player.get(&format!("/games/{id}")).await;
            let seal = page.texts("[data-pledge=seal]").remove(0);
            assert_eq!(&json!({ "seal": seal, "cards": page.cards() }), waiting);
        }
    }
    for (path, rows) in shown["boards"].as_object().unwrap() {
        let found = board(&browser(site, shown, "boss"), path).await;
        assert_eq!(found, without_suspended(rows), "{path}");
    }
    site.manage(&["check"]);
}

#[tokio::test]
async fn the_upgraded_site_shows_all_that_the_release_did_and_plays_on() {
    let fakes = Providers::start().await;
    let mut site =
        Site::prepare(&[&KEYS[..], &[("TEST_PROVIDER_ORIGIN", &fakes.origin)]].concat()).await;
    let mut shown = FIXTURE.install(&site).await;
    run_on_that_day(&mut site, &mut shown).await;
    assert_history_is_whole(&site, &shown).await;

    let [boss, mina, jun] = ["boss", "민아", "jun"].map(|name| browser(&site, &shown, name));
    let page = mina.get("/games/attack").await;
    let hand = json!({ "fingerprint": page.field("hand"), "cards": page.cards() });
    assert_eq!(hand, shown["players"]["민아"]["hand"]);
    assert!(mina.get(text(&shown, "unseen_game")).await.has(".reveal"));
    mina.get("/games?page=3&status=finished").await.says("A former player").says(" vs ");

    let (waiting, score) = (text(&shown, "waiting_game"), mina.score().await);
    jun.counter(waiting).await.redirects_to(waiting);
    assert_eq!(mina.score().await, score + mina.gains(waiting).await.0);
    let linked = jun.post(text(&shown, "open_link"), &[]).await;
    jun.counter(linked.location()).await.is(303);
    let next_id = shown["last_game_id"].as_i64().unwrap() + 1;
    assert_eq!(mina.duel(&jun).await, format!("/games/{next_id}"));
    boss.try_attack("3").await.is(422).says("cannot duel that player");
    assert!(mina.sit(CASINO, "stand").await.moves().contains(&"bet".into()));

    site.visitor().log_in("민아", PASSWORD).await.redirects_to("/");
    site.visitor().log_in("banned", PASSWORD).await.is(403).says("suspended");
    site.visitor().log_in("gone", PASSWORD).await.is(422);
    let phone = site.visitor();
    phone.log_in_with("kakao", "77").await.redirects_to("/");
    assert_eq!(phone.me().await, Some(jun.id));
    phone.get(text(&shown, "reset_link")).await.is(200).says("jun");
    sign_up_by_invitation(&site, &phone, text(&shown, "invitation")).await;
    assert_eq!(phone.me().await, Some(6));
    assert_eq!(boss.get("/admin/log").await.texts(".records li").len(), 5);
    mina.get("/blackjack/casino/records").await.says("Bet 10");
    boss.post(&format!("/admin/players/{SUSPENDED}/restore"), &[]).await.is(303);
    boss.get("/rankings/week").await.says("banned");
    site.manage(&["check"]);
}

#[tokio::test]
async fn twins_that_the_release_stored_each_keep_their_login() {
    let mut site = Site::prepare(&[]).await;
    let mut shown = FIXTURE.install(&site).await;
    let stored = ["O’Brien", "O'Brien", "Kim", "\u{41A}im", "D’Arcy"];
    for (id, name) in (11..).zip(stored) {
        let name = name.replace('\'', "''");
        let key = name.to_lowercase();
        let columns = "id, name, name_key, password_hash, created_at, active_at";
        let values = format!("{id}, '{name}', '{key}', password_hash, created_at, active_at");
        let sql =
            format!("INSERT INTO players ({columns}) SELECT {values} FROM players WHERE id = 1");
        site.db.execute(sql).await;
    }
    run_on_that_day(&mut site, &mut shown).await;
    for (id, typed) in (11..).zip(stored).chain([(15, "D'Arcy")]) {
        let visitor = site.visitor();
        visitor.log_in(typed, PASSWORD).await.is(303);
        assert_eq!(visitor.me().await, Some(id), "{typed}");
        visitor.post("/accounts/name", &[("username", typed)]).await.is(303);
    }
    let found = browser(&site, &shown, "boss").get("/games/attack?q=brien").await;
    assert_eq!(found.texts(".opponent").len(), 2);
}

#[tokio::test]
async fn both_weeks_that_the_release_kept_stay_on_their_boards() {
    let mut site = Site::prepare(&[]).await;
    let mut shown = FIXTURE.install(&site).await;
    let last_week = "INSERT INTO weekly_scores SELECT player_id, week - 7, 30 FROM weekly_scores WHERE player_id = 2";
    site.db.execute(last_week).await;
    run_on_that_day(&mut site, &mut shown).await;
    assert_history_is_whole(&site, &shown).await;
    let page = browser(&site, &shown, "boss").get("/rankings/week").await;
    assert_eq!(page.texts("#last-week .name"), ["민아"]);
    assert!(page.texts("#last-week .step span")[0].contains("30"));
}

#[tokio::test]
async fn restore_takes_a_backup_of_the_release_and_reads_a_database_of_it() {
    let mut site = Site::on(None, &[]);
    let mut shown = FIXTURE.install(&site).await;
    fs::copy(FIXTURE.file("sqlite.db"), site.folder.path().join("old.db")).unwrap();
    let restored = site.command(&["restore", "old.db"]);
    let complaints = String::from_utf8(restored.stderr).unwrap();
    assert!(restored.status.success() && !complaints.contains("warning"), "{complaints}");
    let left = fs::read_dir(site.folder.path().join("data")).unwrap().flatten();
    assert!(left.into_iter().all(|file| !file.file_name().to_string_lossy().starts_with('.')));

    run_on_that_day(&mut site, &mut shown).await;
    assert_history_is_whole(&site, &shown).await;
}

#[tokio::test]
async fn an_upgrade_that_is_killed_half_way_changes_nothing_and_succeeds_at_the_next_start() {
    let mut site = Site::on(None, &[]);
    let mut shown = FIXTURE.install(&site).await;
    // A late step updates this table, and the trigger then keeps it busy until the kill.
    site.db
        .execute(
            "CREATE TRIGGER stall AFTER UPDATE ON logins BEGIN
                 SELECT count(*) FROM (WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n);
             END",
        )
        .await;
    let log = fs::File::create(site.folder.path().join("log")).unwrap();
    let mut upgrade = site.binary().stderr(log).spawn().unwrap();
    eventually("it reports that step", async || site.log().contains("logins and flows")).await;
    upgrade.kill().unwrap();
    upgrade.wait().unwrap();
    assert!(site.log().contains("upgrading, step 1 of") && !site.log().contains("complete"));

    assert_eq!(site.db.number("SELECT max(version) FROM _sqlx_migrations").await, 6);
    assert_eq!(site.db.number("SELECT count(*) FROM games").await, 20);
    site.db.execute("DROP TRIGGER stall").await;
    run_on_that_day(&mut site, &mut shown).await;
    assert_history_is_whole(&site, &shown).await;
}
