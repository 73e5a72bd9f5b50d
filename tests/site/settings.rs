//! Owning an account: its name, password, logins, data and deletion.

use serde_json::json;

use crate::support::{MINUTE, PASSWORD, Site};

#[tokio::test]
async fn a_name_changes_unless_it_is_taken() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let refused = mina.post("/accounts/name", &[("username", "JUN")]).await;
    assert_eq!(refused.is(422).says("taken").field("username"), "JUN");
    mina.post("/accounts/name", &[("username", "MINA")]).await.is(303);
    mina.post("/accounts/name", &[("username", " 민아 ")]).await.is(303);
    assert_eq!(jun.get("/rankings").await.texts("[data-rank] .name"), ["민아", "jun"]);
    site.visitor().log_in("민아", PASSWORD).await.is(303);
    site.visitor().sign_up("mina").await.is(303);
}

#[tokio::test]
async fn a_new_password_takes_the_old_one_and_ends_other_logins() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let (phone, copied) = (site.visitor(), mina.copied());
    phone.log_in("mina", PASSWORD).await;
    let change = async |old, new| {
        mina.post(
            "/accounts/password",
            &[("old_password", old), ("password", new), ("password_confirm", new)],
        )
        .await
    };
    change("not the old one", "ivory and gold").await.is(422).says("not your current password");
    change(PASSWORD, "12345678").await.is(422).says("too easy");
    assert_eq!(phone.me().await, Some(1));

    change(PASSWORD, "ivory and gold").await.is(303);
    assert_eq!((mina.me().await, phone.me().await, copied.me().await), (Some(1), None, None));
    phone.log_in("mina", PASSWORD).await.is(422);
    phone.log_in("mina", "ivory and gold").await.is(303);

    mina.post("/accounts/logout-everywhere", &[]).await.is(303);
    assert_eq!((mina.me().await, phone.me().await), (None, None));
}

#[tokio::test]
async fn an_export_holds_a_long_career_whole() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "2", "--games", "1100", "--password", PASSWORD]);
    site.run().await;
    let me = site.visitor();
    me.log_in("player1", PASSWORD).await;
    let download = me.get("/accounts/export").await;
    assert!(download.header("content-disposition").starts_with("attachment"));
    assert!(!download.body.contains("argon2"));

    let data = download.json();
    let games = data["games"].as_array().unwrap();
    let points: i64 = games.iter().map(|game| game["result"]["points"].as_i64().unwrap()).sum();
    assert_eq!((games.len(), json!(points)), (1100, data["account"]["score"].clone()));
    assert_eq!(points, me.score().await);
}

#[tokio::test]
async fn deletion_takes_the_person_and_leaves_the_opponents_history() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina, jun] = site.players(["민아", "jun"]).await;
    let finished = mina.duel(&jun).await;
    let waiting = [mina.attack(&jun).await, jun.attack(&mina).await];
    let (_, link) = mina.make_link().await;
    mina.try_attack("bot").await;
    let (score, phone) = (jun.score().await, mina.copied());

    clock.advance(11 * MINUTE);
    mina.post("/accounts/delete", &[]).await.is(422);
    mina.post("/accounts/delete", &[("password", "a wrong one")]).await.is(422);
    mina.post("/accounts/delete", &[("password", PASSWORD)]).await.redirects_to("/");

    assert_eq!(phone.me().await, None);
    site.visitor().log_in("민아", PASSWORD).await.is(422);
    for game in &waiting {
        assert_eq!(jun.status(game).await, json!({ "status": "CANCELLED" }));
    }
    assert_eq!(jun.score().await, score);
    jun.get(&finished).await.says("A former player");
    jun.get(&link).await.is(410);
    jun.get("/players/1").await.is(404);
    jun.try_attack("1").await.is(422);
    for path in ["/", "/games", "/games/attack", "/games/news", "/rankings", "/rankings/week"] {
        assert!(!jun.get(path).await.is(200).body.contains("민아"), "{path}");
    }
    for board in ["/rankings", "/rankings/week"] {
        assert_eq!(jun.get(board).await.numbers("[data-rank]", "data-rank"), [1]);
    }
    for table in ["logins", "hands", "score_history", "board_entries"] {
        assert_eq!(
            site.db.number(format!("SELECT count(*) FROM {table} WHERE player_id = 1")).await,
            0
        );
    }
    let [namesake] = site.players(["민아"]).await;
    assert_eq!(namesake.id, 3);
}

#[tokio::test]
async fn a_new_name_buys_no_more_guesses_at_the_password() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let guess =
        [("old_password", "wrong"), ("password", "a new one!"), ("password_confirm", "a new one!")];
    let mut answers = Vec::new();
    for round in 0..10 {
        mina.post("/accounts/name", &[("username", &format!("mina{round}"))]).await.is(303);
        answers.push(mina.post("/accounts/password", &guess).await.status);
    }
    assert!(answers[..5] == [422; 5] && answers.contains(&429), "{answers:?}");
}

#[tokio::test]
async fn only_a_visitor_is_told_to_log_in_when_a_name_is_taken() {
    let site = Site::start().await;
    let ([mina], admin) = (site.players(["mina"]).await, site.admin().await);
    site.visitor().sign_up("boss").await.says("If it is yours, log in");
    for (sender, path) in [(&mina, "/accounts/name"), (&admin, "/admin/players/1")] {
        let page = sender.post(path, &[("username", "boss")]).await;
        assert_eq!(page.texts(".alert"), ["That name is taken. Choose another."]);
    }
}

#[tokio::test]
async fn every_password_form_names_its_account() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let reset = admin.post("/admin/players/1/reset-link", &[]).await.shared_link();
    for page in [
        admin.get("/accounts/settings").await,
        admin.get("/accounts/login?again=1").await,
        admin.post("/accounts/delete", &[("password", "a wrong one")]).await,
        site.visitor().get(&reset).await,
    ] {
        let account = "form:has([type=password]) [autocomplete=username]";
        assert_eq!(page.attribute(account, "value"), "boss");
        assert!(!page.has("main .name:not([translate=no])"));
    }
}

#[tokio::test]
async fn a_login_does_not_stay_recent_when_the_clock_is_set_back() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina] = site.players(["mina"]).await;
    clock.set(clock.now().plus(-9 * 3600));
    mina.post("/accounts/delete", &[]).await.is(422);
}
