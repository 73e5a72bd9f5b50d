//! Logins that work.

use super::{PROVIDERS, start, start_cluster};
use crate::support::Site;

#[tokio::test]
async fn a_newcomer_confirms_a_name_and_arrives_where_they_were_heading() {
    let (site, _fakes) = start_cluster().await;
    let ids = ["110169484474386276334123", "9007199254740993", "aB+/xyz="];
    for (provider, id) in PROVIDERS.into_iter().zip(ids) {
        let visitor = site.visitor();
        let login = visitor.follow(&visitor.get("/games?page=2").await).await;
        let button = login.attribute(&format!(".provider.{provider}"), "href");
        let name = format!("민수 {provider}");
        let form = visitor
            .follow(&visitor.come_through(&button, &[("id", id), ("nickname", &name)]).await)
            .await;
        assert!(form.field("username") == name && !form.has("[type=password]"));
        assert_eq!(visitor.me().await, None);

        let (action, next) = (form.attribute("main form", "action"), form.field("next"));
        visitor.post(&action, &[("username", "x"), ("next", &next)]).await.is(422).says("2 to 20");
        let form_id = form.field("form_id");
        let confirmed = [("username", &*name), ("next", &next), ("form_id", &form_id)];
        let taps =
            tokio::join!(visitor.post(&action, &confirmed), visitor.post(&action, &confirmed));
        taps.0.redirects_to("/games?page=2");
        taps.1.redirects_to("/games?page=2");

        let later = site.visitor();
        later.come_through(&button, &[("id", id)]).await.redirects_to("/games?page=2");
        let account = &later.get("/accounts/export").await.json()["account"];
        assert_eq!(account["identities"], serde_json::json!([{ "provider": provider, "id": id }]));
        assert_eq!(later.me().await, visitor.me().await);
    }
    assert_eq!(site.db.number("SELECT count(*) FROM players").await, 3);
    assert!(!site.log().contains("SECRET"));
}

#[tokio::test]
async fn a_nickname_that_is_no_use_is_not_offered() {
    let (site, _fakes) = start(&[]).await;
    site.players(["Taken"]).await;
    let long = "n".repeat(21);
    let cases = [
        ("google", ""),
        ("kakao", ""),
        ("naver", ""),
        ("kakao", "닉네임을 등록해주세요"),
        ("naver", "mins****"),
        ("google", "TAKEN"),
        ("google", &long),
    ];
    for (provider, nickname) in cases {
        let visitor = site.visitor();
        let back = visitor
            .come_through(&format!("/auth/{provider}"), &[("id", "7"), ("nickname", nickname)])
            .await;
        assert_eq!(visitor.follow(&back).await.field("username"), "", "{nickname}");
    }
}

#[tokio::test]
async fn identities_match_on_provider_and_id_alone() {
    let (site, _fakes) = start(&[]).await;
    site.players(["kakao_123"]).await;
    let mut ids = Vec::new();
    for provider in PROVIDERS {
        let mut visitor = site.visitor();
        let form = visitor
            .come_through(&format!("/auth/{provider}"), &[("id", "123"), ("nickname", "kakao_123")])
            .await;
        visitor.post(form.location(), &[("username", "kakao_123")]).await.is(422).says("taken");
        visitor.sign_up_with(provider, "123", provider).await;
        ids.push(visitor.id);
    }
    assert_eq!(ids, [2, 3, 4]);
    site.visitor().log_in("kakao", "").await.is(422);
}

#[tokio::test]
async fn two_tabs_each_finish_their_own_login() {
    let (site, _fakes) = start_cluster().await;
    site.visitor().sign_up_with("kakao", "1", "mina").await;
    let browser = site.visitor();
    let (first, second) = tokio::join!(
        browser.get("/auth/kakao?next=/games"),
        browser.get("/auth/kakao?next=/rankings")
    );
    for (tab, next) in [(second, "/rankings"), (first, "/games")] {
        browser
            .get(&browser.consent(tab.location(), &[("id", "1")]).await)
            .await
            .redirects_to(next);
    }
    for _ in 0..20 {
        browser.get("/auth/google").await;
    }
    assert!(browser.cookie_header().len() < 3000);
}

#[tokio::test]
async fn inside_kakaotalk_google_gives_way_to_the_outside_browser() {
    let (site, _fakes) = start(&[("PUBLIC_URL", "http://game.test")]).await;
    site.visitor().sign_up_with("kakao", "1", "jun").await;
    let [mina] = site.players(["mina"]).await;
    let (_, link) = mina.make_link().await;
    let phone = site.visitor().with("user-agent", "Mozilla/5.0 (iPhone) KAKAOTALK 10.8.5");
    let page = phone.get(&link).await;
    page.says("Google does not allow its login inside this app");
    let outside = format!(
        "kakaotalk://web/openExternal?url=http%3A%2F%2Fgame.test{}",
        link.replace('/', "%2F")
    );
    assert_eq!(page.attribute("a[href^=kakaotalk]", "href"), outside);
    assert_eq!(page.texts(".provider"), ["Login with Kakao", "Log in with Naver"]);
    phone.come_through(&page.attribute(".kakao", "href"), &[("id", "1")]).await.redirects_to(&link);
}

#[tokio::test]
async fn only_providers_with_their_keys_are_on() {
    let keys = [
        ("GOOGLE_CLIENT_ID", "id"),
        ("NAVER_CLIENT_SECRET", "hush"),
        ("KAKAO_REST_API_KEY", "key"),
    ];
    let site =
        Site::start_with(&[&keys[..], &[("PUBLIC_URL", "https://duel.example")]].concat()).await;
    let visitor = site.visitor();
    assert_eq!(visitor.get("/accounts/login").await.texts(".provider"), ["Login with Kakao"]);
    visitor.get("/auth/google").await.is(404);
    visitor.get("/auth/naver/callback").await.is(404);
    assert!(
        visitor
            .get("/auth/kakao")
            .await
            .location()
            .starts_with("https://kauth.kakao.com/oauth/authorize?")
    );

    let log = site.log();
    let lines = [
        "GOOGLE_CLIENT_SECRET is not set",
        "NAVER_CLIENT_ID is not set",
        "https://duel.example/auth/kakao/callback",
    ];
    assert!(lines.iter().all(|line| log.contains(line)) && !log.contains("hush"), "{log}");
}
