//! Sign-up, login and logout.

use futures_util::future::join_all;

use crate::support::{Client, Cluster, DAY, MINUTE, PASSWORD, Page, Site};

const MINSU_IN_JAMO: &str = "\u{1106}\u{1175}\u{11AB}\u{1109}\u{116E}";

async fn sign_up(visitor: &Client, name: &str, password: &str, again: &str) -> Page {
    let form = [("username", name), ("password", password), ("password_confirm", again)];
    visitor.post("/accounts/signup", &form).await
}

#[tokio::test]
async fn names_match_regardless_of_case_width_and_spaces() {
    let site = Site::start().await;
    site.players(["Minsu"]).await;
    for typed in ["minsu", "minsu ", "ＭＩＮＳＵ"] {
        site.visitor().log_in(typed, PASSWORD).await.redirects_to("/");
        site.visitor().sign_up(typed).await.is(422).says("That name is taken");
    }
    for page in ["/accounts/login", "/accounts/signup"] {
        let page = site.visitor().get(page).await;
        assert_eq!(page.attribute("[name=username]", "autocapitalize"), "none");
    }
}

#[tokio::test]
async fn lookalikes_of_a_hangul_name_are_refused_and_its_jamo_log_in() {
    let site = Site::start().await;
    site.players(["민수"]).await;
    for name in ["\u{3164}", "민수\u{3164}", "민수\u{200B}", "민\0수"] {
        site.visitor().sign_up(name).await.is(422).says("invisible");
        site.visitor().log_in(name, PASSWORD).await.is(422);
    }
    site.visitor().sign_up(MINSU_IN_JAMO).await.is(422).says("taken");
    site.visitor().log_in(MINSU_IN_JAMO, PASSWORD).await.redirects_to("/");
}

#[tokio::test]
async fn names_are_shown_as_typed_and_as_text() {
    let site = Site::start().await;
    let names = ["ㅋㅋ", "<b>x</b>\"'", "{ $name }"];
    site.players(names).await;
    assert_eq!(site.visitor().get("/rankings").await.texts("[data-rank] .name"), names);
}

#[tokio::test]
async fn a_refused_sign_up_keeps_the_name_but_never_the_password() {
    let site = Site::start().await;
    let long = "ab".repeat(65);
    let cases = [
        ("x", PASSWORD, PASSWORD, "2 to 20"),
        (&"가".repeat(21), PASSWORD, PASSWORD, "2 to 20"),
        ("mina", "seven77", "seven77", "8 to 128"),
        ("mina", &long, &long, "8 to 128"),
        ("mina", "Password123", "Password123", "too easy"),
        ("mina", "1q2w3e4r", "1q2w3e4r", "too easy"),
        ("mina", "qlalfqjsgh1!", "qlalfqjsgh1!", "too easy"),
        ("mina", PASSWORD, "another one", "don't match"),
    ];
    for (name, password, again, reason) in cases {
        let page = sign_up(&site.visitor(), name, password, again).await;
        assert_eq!(page.is(422).says(reason).field("username"), name);
        assert!(!page.body.contains(password));
    }
    assert_eq!(site.db.number("SELECT count(*) FROM players").await, 0);
}

#[tokio::test]
async fn a_password_works_in_either_unicode_form_but_case_and_spaces_count() {
    let site = Site::start().await;
    let (composed, decomposed) = ("민수 Secret", format!("{MINSU_IN_JAMO} Secret"));
    sign_up(&site.visitor(), "mina", composed, &decomposed).await.redirects_to("/");
    for (typed, status) in
        [(composed, 303), (&decomposed, 303), ("민수 secret", 422), ("민수 Secret ", 422)]
    {
        site.visitor().log_in("mina", typed).await.is(status);
    }
    assert!(!site.log().contains("Secret"));
}

#[tokio::test]
async fn the_same_sign_up_twice_at_once_makes_one_account() {
    let site = Cluster::start().await;
    let visitor = site.visitor();
    let mut pages = join_all([visitor.sign_up("mina"), visitor.sign_up("mina")]).await;
    pages.sort_by_key(|page| page.status);
    pages[0].redirects_to("/");
    pages[1].is(422).says("That name is taken");
    assert_eq!(site.db.number("SELECT count(*) FROM players").await, 1);
}

#[tokio::test]
async fn an_unknown_name_and_a_wrong_password_read_the_same() {
    let site = Site::start().await;
    site.players(["mina"]).await;
    for name in ["mina", "nobody"] {
        let page = site.visitor().log_in(name, "not the password").await;
        assert_eq!(page.is(422).says("The name or the password is wrong").field("username"), name);
    }
}

#[tokio::test]
async fn a_login_gets_a_new_id_survives_a_restart_and_ends_on_the_server() {
    let mut site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let before = mina.copied();
    mina.log_in("mina", PASSWORD).await.redirects_to("/");
    assert_eq!(before.me().await, None);

    site.run().await;
    let stolen = mina.copied();
    assert_eq!(stolen.me().await, Some(mina.id));
    mina.post("/accounts/logout", &[]).await.redirects_to("/");
    assert_eq!(stolen.me().await, None);
}

#[tokio::test]
async fn a_login_is_extended_once_a_day_and_ends_when_unused() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina] = site.players(["mina"]).await;
    assert_eq!(mina.get("/").await.header("set-cookie"), "");

    for _ in 0..2 {
        clock.advance(29 * DAY);
        assert!(mina.get("/").await.header("set-cookie").contains("Max-Age=31536000"));
        assert_eq!(mina.get("/").await.header("set-cookie"), "");
    }
    clock.advance(31 * DAY);
    assert_eq!(mina.me().await, None);
}

#[tokio::test]
async fn next_returns_only_to_this_site() {
    let site = Site::start().await;
    site.players(["mina"]).await;
    let visitor = site.visitor();
    let form = visitor.follow(&visitor.get("/games?page=2").await).await;
    assert_eq!(form.field("next"), "/games?page=2");
    for (next, goes) in
        [("/games?page=2", "/games?page=2"), ("//evil.example", "/"), ("/\\evil.example", "/")]
    {
        let form = [("username", "mina"), ("password", PASSWORD), ("next", next)];
        site.visitor().post("/accounts/login", &form).await.redirects_to(goes);
    }
}

#[tokio::test]
async fn a_class_gets_in_while_one_account_is_guessed_at() {
    let site = Site::start_with(&[("TRUSTED_PROXIES", "127.0.0.1")]).await;
    let [owner] = site.players(["target"]).await;
    let stranger = site.visitor();
    // More than the whole address may send: guesses that are slowed must not use up its share.
    let mut last = stranger.log_in("target", "wrong guess").await;
    for _ in 0..650 {
        last = stranger.log_in("target", "wrong guess").await;
    }
    if last.status == 422 {
        last = stranger.log_in("target", "wrong guess").await;
    }
    assert_eq!(last.is(429).says("Too many wrong passwords").field("username"), "target");
    assert!(last.header("retry-after").parse::<u64>().unwrap() > 0);

    // The owner's own browser, on the same network, and any browser elsewhere.
    owner.log_in("target", PASSWORD).await.is(303);
    site.visitor().with("x-forwarded-for", "198.51.100.7").log_in("target", PASSWORD).await.is(303);

    join_all((0..40).map(async |n| {
        let name = format!("pupil{n}");
        site.visitor().sign_up(&name).await.is(303);
        site.visitor().log_in(&name, PASSWORD).await.is(303);
    }))
    .await;
}

#[tokio::test]
async fn a_forged_forwarded_address_does_not_buy_more_guesses() {
    let site = Site::start().await;
    let guesses = (0..8).map(async |n| {
        let visitor = site.visitor().with("x-forwarded-for", &format!("198.51.100.{n}"));
        visitor.log_in("target", "wrong guess").await.status
    });
    assert!(join_all(guesses).await.contains(&429));
}

#[tokio::test]
async fn nobody_can_be_called_like_the_bot_or_a_former_player() {
    let site = Site::start().await;
    for name in ["practice  BOT", "연습 봇", "탈퇴한 플레이어"] {
        site.visitor().sign_up(name).await.is(422).says("uses that name itself");
    }
}

#[tokio::test]
async fn a_pause_ends_on_time_when_the_clock_is_set_back() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    site.players(["mina"]).await;
    let stranger = site.visitor();
    while stranger.log_in("mina", "wrong guess").await.status != 429 {}
    clock.set(clock.now().plus(-9 * 3600));
    let wait =
        stranger.log_in("mina", "wrong guess").await.header("retry-after").parse().unwrap_or(0);
    assert!(wait <= MINUTE, "{wait}");
    clock.advance(MINUTE);
    stranger.log_in("mina", PASSWORD).await.is(303);
}

#[tokio::test]
async fn a_forwarded_address_counts_without_its_port() {
    let site = Site::start_with(&[("TRUSTED_PROXIES", "127.0.0.1")]).await;
    site.players(["mina"]).await;
    let from = |address: &str| site.visitor().with("x-forwarded-for", address);
    let guesses = (50_000..50_008).map(async |port| {
        from(&format!("198.51.100.7:{port}")).log_in("mina", "wrong guess").await.status
    });
    assert!(join_all(guesses).await.contains(&429));
    from("198.51.100.8:50000").log_in("mina", PASSWORD).await.is(303);
}

#[tokio::test]
async fn a_wrong_password_with_hangul_asks_about_the_keyboard() {
    let site = Site::start_with(&[("RATE_LIMITS", "off")]).await;
    let [mina] = site.players(["mina"]).await;
    for (typed, asks) in [("ㅎㄱㄷ두 ㄹ딧", true), ("ㅁㄴㅇㄹ1234", true), ("not the one", false)]
    {
        let change =
            [("old_password", typed), ("password", PASSWORD), ("password_confirm", PASSWORD)];
        for page in [
            site.visitor().log_in("mina", typed).await,
            site.visitor().log_in("nobody", typed).await,
            mina.post("/accounts/password", &change).await,
            mina.post("/accounts/delete", &[("password", typed)]).await,
            sign_up(&site.visitor(), "jun", PASSWORD, typed).await,
        ] {
            let alert = page.is(422).texts(".alert").concat();
            assert_eq!(alert.contains("keyboard set to Korean"), asks, "{alert}");
        }
    }
}
