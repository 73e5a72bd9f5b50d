//! Which address the links and QR codes on a page start with.

use crate::{
    social,
    support::{Client, PASSWORD, Site},
};

/// The origin of the link that this page offers, and whether the page warns of it.
async fn offered(browser: &Client, path: &str) -> (String, bool) {
    let page = browser.get(path).await;
    let link = page.attribute(".share input", "value");
    (link.strip_suffix(&page.shared_link()).unwrap().into(), page.has(".loopback"))
}

#[tokio::test]
async fn a_link_uses_the_address_that_the_player_came_by_and_warns_of_loopback() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let (game, link) = admin.make_link().await;
    admin.post("/admin/invitations", &[]).await.is(303);
    let (default, too_long) = (site.url.replace("127.0.0.1", "localhost"), "a".repeat(3000));
    let cases = [
        ("192.168.0.7:8000", "http://192.168.0.7:8000", false),
        ("Teacher-PC.local:80", "http://teacher-pc.local", false),
        ("[fd00::7]:8000", "http://[fd00::7]:8000", false),
        ("localhost.example", "http://localhost.example", false),
        ("localhost:9000", "http://localhost:9000", true),
        ("game.localhost", "http://game.localhost", true),
        ("127.0.0.2:8000", "http://127.0.0.2:8000", true),
        ("0.0.0.0:8000", "http://0.0.0.0:8000", true),
        ("[::1]:8000", "http://[::1]:8000", true),
        ("\"><b>", &default, true),
        ("game.test/path", &default, true),
        ("game.test:99999", &default, true),
        (&too_long, &default, true),
    ];
    for (host, origin, warns) in cases {
        for path in [&*game, "/admin/invitations"] {
            let found = offered(&admin.with("host", host), path).await;
            assert_eq!(found, (origin.into(), warns), "{host} {path}");
        }
    }
    admin.get(&game).await.says("Others cannot open this link").says("cardduel --lan");

    let phone = site.visitor().with("host", "192.168.0.7:8000");
    let preview = phone.get(&link).await.attribute("[property='og:url']", "content");
    assert_eq!(preview, format!("http://192.168.0.7:8000{link}"));
    let refused = phone.with("origin", "http://other.test").post("/accounts/login", &[]).await;
    refused.is(403).says("http://192.168.0.7:8000");
}

#[tokio::test]
async fn public_url_comes_first_and_then_the_address_that_any_proxy_names() {
    let cases = [
        (("PUBLIC_URL", "http://game.test"), "http://game.test"),
        (("TRUSTED_PROXIES", "127.0.0.1"), "https://outer.test"),
        (("TRUSTED_PROXIES", "10.0.0.1"), "https://outer.test"),
    ];
    for (setting, origin) in cases {
        let site = Site::start_with(&[setting]).await;
        let [mina] = site.players(["mina"]).await;
        let (game, _) = mina.make_link().await;
        let proxied = mina
            .with("host", "inner.test")
            .with("x-forwarded-host", "outer.test, inner.test")
            .with("x-forwarded-proto", "https");
        assert_eq!(offered(&proxied, &game).await, (origin.into(), false));
    }
}

#[tokio::test]
async fn a_provider_callback_never_uses_the_address_that_the_player_came_by() {
    let (site, _fakes) = social::start(&[("PUBLIC_URL", "")]).await;
    let start = site.visitor().with("host", "192.168.0.7:8000").get("/auth/kakao").await;
    let consent = url::Url::parse(start.location()).unwrap();
    let (_, callback) = consent.query_pairs().find(|(name, _)| name == "redirect_uri").unwrap();
    assert_eq!(callback, site.url.replace("127.0.0.1", "localhost") + "/auth/kakao/callback");
}

#[tokio::test]
async fn forms_and_links_work_through_a_tunnel_that_is_not_trusted() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let tunnel = mina.with("x-forwarded-proto", "https").with("origin", "https://quick.test");
    // Some tunnels keep `Host`, and others replace it. Only newer browsers send `Sec-Fetch-Site`.
    for (name, value) in [("host", "quick.test"), ("x-forwarded-host", "quick.test")] {
        let older = tunnel.with(name, value);
        for browser in [older.with("sec-fetch-site", "same-origin"), older.clone()] {
            browser.log_in("mina", PASSWORD).await.redirects_to("/");
            let (game, _) = browser.make_link().await;
            assert_eq!(offered(&browser, &game).await, ("https://quick.test".into(), false));
            // Nobody else's links change.
            assert_eq!(offered(&mina, &game).await, (site.url.clone(), true));
        }
        let other_site = older.with("origin", "https://other.test");
        other_site.post("/accounts/logout", &[]).await.is(403).says("https://quick.test");
    }
}

#[tokio::test]
async fn the_log_and_the_admin_are_told_of_a_proxy_that_is_not_trusted() {
    for (trusted, is_told) in [("", true), ("10.0.0.1", true), ("127.0.0.1", false)] {
        let site = Site::start_with(&[("TRUSTED_PROXIES", trusted)]).await;
        let admin = site.admin().await;
        assert!(!admin.get("/admin").await.is(200).has("#untrusted-proxy"));
        for player in ["198.51.100.7", "198.51.100.8"] {
            site.visitor().with("x-forwarded-for", player).get("/").await.is(200);
        }
        for language in ["en", "ko"] {
            let page = admin.with("accept-language", language).get("/admin").await;
            let advice = page.texts("#untrusted-proxy").concat();
            assert_eq!(advice.contains("TRUSTED_PROXIES") && advice.contains("127.0.0.1"), is_told);
        }
        let lines = site.log().matches("add 127.0.0.1 to TRUSTED_PROXIES").count();
        assert_eq!(lines, usize::from(is_told));
    }
}
