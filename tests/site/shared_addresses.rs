//! Which address the links and QR codes on a page start with.

use crate::{
    social,
    support::{Client, Site},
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
async fn public_url_comes_first_and_only_a_trusted_proxy_can_name_another_address() {
    let cases = [
        (("PUBLIC_URL", "http://game.test"), "http://game.test"),
        (("TRUSTED_PROXIES", "127.0.0.1"), "https://outer.test"),
        (("TRUSTED_PROXIES", "10.0.0.1"), "http://inner.test"),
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
