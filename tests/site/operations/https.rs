//! `DOMAIN`, against a real certificate authority on loopback.

use std::fs;

use reqwest::{Method, Version};

use crate::support::{
    DAY, MINUTE, Site, eventually, free_port,
    pebble::{BLOCKED_DOMAIN, DOMAIN, Pebble},
};

async fn until_certified(pebble: &Pebble) -> Vec<u8> {
    eventually("it has a certificate", async || pebble.served_certificate().await.is_some()).await;
    pebble.served_certificate().await.unwrap()
}

/// The log line of the first order that failed.
async fn failure(site: &Site) -> String {
    let line = || site.log().lines().find(|line| line.contains("cannot get")).map(String::from);
    eventually("the order fails", async || line().is_some()).await;
    line().unwrap()
}

#[tokio::test]
#[ignore = "needs Debian's pebble"]
async fn a_site_gets_a_certificate_serves_a_duel_keeps_the_certificate_and_renews_it() {
    let pebble = Pebble::start().await;
    let mut site = pebble.site(&[]).await;
    site.run().await;
    let first = until_certified(&pebble).await;
    assert!(site.printed().contains("https://duel.test/setup/"));

    let mut mina = pebble.visitor(pebble.connector());
    let mut jun = pebble.visitor(pebble.connector().http1_only());
    for (player, name, version) in
        [(&mut mina, "mina", Version::HTTP_2), (&mut jun, "jun", Version::HTTP_11)]
    {
        let welcome = player.sign_up(name).await;
        assert!(welcome.header("strict-transport-security").starts_with("max-age="));
        assert!(player.cookie_header().contains("__Host-login"));
        player.identify().await;
        assert_eq!(player.request(Method::GET, "/").send().await.unwrap().version(), version);
    }
    let game = mina.duel(&jun).await;
    assert_eq!(mina.status(&game).await["status"], "FINISHED");
    let (link, _) = mina.make_link().await;
    let shared = mina.get(&link).await.attribute(".share input", "value");
    assert!(shared.starts_with("https://duel.test/challenges/"), "{shared}");

    site.run().await;
    assert_eq!(pebble.served_certificate().await.as_ref(), Some(&first));
    eventually("it says so", async || site.log().contains("using the stored certificate")).await;
    assert_eq!(mina.status(&game).await["status"], "FINISHED");
    assert_eq!(pebble.orders(), 1);

    let clock = site.new_clock();
    site.run_on(&clock).await;
    clock.advance(61 * DAY);
    let is_new = |served: Vec<u8>| served != first;
    eventually("it renews", async || pebble.served_certificate().await.is_some_and(is_new)).await;
    assert_eq!(pebble.orders(), 2);
}

#[tokio::test]
#[ignore = "needs Debian's pebble"]
async fn plain_http_answers_health_checks_and_redirects_the_rest() {
    let pebble = Pebble::start().await;
    let mut site = pebble.site(&[("PUBLIC_URL", "https://duel.test:8443")]).await;
    site.run().await;
    until_certified(&pebble).await;
    site.manage(&["healthcheck"]);
    let visitor = site.visitor().with("host", "elsewhere.test");
    for path in ["/", "/challenges/abc?from=%2Fx"] {
        for answer in [visitor.get(path).await, visitor.post(path, &[]).await] {
            assert_eq!(answer.is(308).header("location"), format!("https://duel.test:8443{path}"));
        }
    }
}

#[tokio::test]
#[ignore = "needs Debian's pebble"]
async fn over_http2_split_cookies_count_and_other_origins_are_refused() {
    let pebble = Pebble::start().await;
    let mut site = pebble.site(&[]).await;
    site.run().await;
    until_certified(&pebble).await;
    let mina = pebble.visitor(pebble.connector());
    mina.sign_up("mina").await.redirects_to("/");

    // Browsers send each cookie as a header of its own.
    let stranger = pebble.visitor(pebble.connector());
    let request = stranger.request(Method::GET, "/games/").header("cookie", "first=1");
    let request = request.header("cookie", mina.cookie_header()).header("cookie", "last=1");
    stranger.send(request).await.unwrap().is(200);

    mina.with("origin", "https://elsewhere.test").post("/accounts/logout", &[]).await.is(403);
    assert!(site.log().contains(r#"host="duel.test""#), "{}", site.log());
    assert!(mina.me().await.is_some());
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs Debian's pebble"]
async fn sigterm_answers_a_poll_over_http2() {
    let pebble = Pebble::start().await;
    let mut site = pebble.site(&[]).await;
    let metrics = site.run_with_metrics().await;
    until_certified(&pebble).await;
    let mina = pebble.visitor(pebble.connector());
    mina.sign_up("mina").await;
    let poll = format!("{}/status?wait=25", mina.make_link().await.0);
    let (answer, exit) = tokio::join!(mina.get(&poll), async {
        crate::support::until_polls_are_open(&metrics, 1).await;
        site.terminate().await
    });
    assert!(exit.success() && answer.json()["status"] == "WAITING");
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs Debian's pebble"]
async fn the_keys_are_private_and_a_damaged_certificate_is_replaced() {
    use std::os::unix::fs::PermissionsExt;

    let pebble = Pebble::start().await;
    let mut site = pebble.site(&[]).await;
    site.settings.remove("CERTIFICATE_FOLDER");
    site.run().await;
    let first = until_certified(&pebble).await;
    let folder = fs::read_dir(site.path("data/certificates")).unwrap().next().unwrap().unwrap();
    let file = folder.path().join("duel.test.pem");
    for secret in [&file, &folder.path().join("account.key")] {
        assert_eq!(secret.metadata().unwrap().permissions().mode() & 0o077, 0);
    }

    fs::write(&file, &fs::read(&file).unwrap()[..400]).unwrap();
    site.run().await;
    assert_ne!(until_certified(&pebble).await, first);
    assert!(site.log().contains("duel.test.pem, and will replace it"));
    assert!(!site.log().contains("PRIVATE KEY"));
}

#[tokio::test]
#[ignore = "needs Debian's pebble"]
async fn an_authority_that_needs_an_external_account_is_not_blamed_on_the_domain() {
    let pebble = Pebble::start_with(true).await;
    let mut site = pebble.site(&[]).await;
    site.run().await;
    let line = failure(&site).await;
    assert!(line.contains("needs an external account (EAB)"), "{line}");
    assert!(line.contains("ACME_DIRECTORY") && !line.contains("DOMAIN"), "{line}");
}

#[tokio::test]
#[ignore = "needs Debian's pebble"]
async fn a_failed_order_is_logged_with_its_cause_and_its_fix() {
    let mut pebble = Pebble::start().await;
    let other_port = free_port().to_string();
    let cases = [
        (("HTTPS_PORT", other_port.as_str()), "Failed to connect", "Open port 443"),
        (("DOMAIN", BLOCKED_DOMAIN), "forbidden", "a public name that you own"),
    ];
    for (setting, cause, fix) in cases {
        let mut site = pebble.site(&[setting]).await;
        site.run().await;
        let line = failure(&site).await;
        assert!(line.contains(cause) && line.contains(fix) && line.contains("next_try"), "{line}");
        assert!(site.visitor().get("/").await.is(503).body.contains("no certificate for HTTPS"));
        site.manage(&["healthcheck"]);
    }

    // Another site answers at the name's address.
    let mut other = pebble.site(&[("DOMAIN", "other.test")]).await;
    other.run().await;
    eventually("it is certified", async || other.log().contains("got a certificate")).await;
    let mut site = pebble.site(&[("HTTPS_PORT", &other_port)]).await;
    site.run().await;
    assert!(failure(&site).await.contains("A and AAAA records"), "{}", site.log());
    drop((site, other));

    pebble.point_names_at("").await;
    let mut site = pebble.site(&[]).await;
    site.run().await;
    let line = failure(&site).await;
    assert!(line.contains("Could not resolve") && line.contains("A and AAAA records"), "{line}");
    drop(site);

    pebble.stop().await;
    let mut site = pebble.site(&[]).await;
    site.run().await;
    assert!(failure(&site).await.contains("internet connection"), "{}", site.log());
}

#[tokio::test]
#[ignore = "needs Debian's pebble"]
async fn a_failed_order_is_tried_again_after_a_pause_that_a_restart_does_not_skip() {
    let pebble = Pebble::start().await;
    pebble.point_names_at("").await;
    let mut site = pebble.site(&[]).await;
    site.run().await;
    failure(&site).await;
    // Four failures make the pause longer than this test can take.
    let folder = fs::read_dir(site.path("data/certificates")).unwrap().next().unwrap().unwrap();
    let file = folder.path().join("duel.test.attempts.json");
    fs::write(&file, fs::read_to_string(&file).unwrap().replace(r#""count":1"#, r#""count":4"#))
        .unwrap();

    pebble.point_names_at("127.0.0.1").await;
    site.run().await;
    eventually("it says so", async || site.log().contains("The last try failed")).await;
    assert_eq!(pebble.orders(), 1);

    let clock = site.new_clock();
    site.run_on(&clock).await;
    clock.advance(21 * MINUTE);
    until_certified(&pebble).await;
    assert_eq!(pebble.orders(), 2);
}

/// Its authority is a closed port on loopback, although each of these starts ends before an order.
fn site_that_cannot_start(settings: &[(&str, &str)]) -> Site {
    let (directory, port) = (format!("https://127.0.0.1:{}/dir", free_port()), free_port());
    let ours = [
        ("DOMAIN", DOMAIN),
        ("HOST", "127.0.0.1"),
        ("HTTPS_PORT", &port.to_string()),
        ("ACME_DIRECTORY", &directory),
    ];
    Site::on(None, &[&ours, settings].concat())
}

#[test]
fn a_bad_domain_stops_the_start_and_names_its_cause() {
    let cases = [
        ("localhost", "a local name"),
        ("laptop.local", "a local name"),
        ("192.0.2.7", "an IP address"),
        ("2001:db8::7", "an IP address"),
        ("*.duel.test", "a wildcard"),
        ("duel.test,www.duel.test", "a separator"),
        ("duel .test", "a space"),
        ("duel.test:8443", "a port"),
        ("https://duel.test/game", "a path"),
        ("me@duel.test", "an @"),
        ("duel..test", "only letters, digits"),
        ("my_duel.test", "only letters, digits"),
        ("-duel.test", "only letters, digits"),
        ("“duel.test”", "a quotation mark"),
        ("my–duel.test", "a dash"),
    ];
    for (domain, cause) in cases {
        let site = site_that_cannot_start(&[("DOMAIN", domain)]);
        let complaint = site.refusal(&["migrate"]);
        assert!(complaint.contains("DOMAIN is not valid") && complaint.contains(cause), "{domain}");
        assert!(!site.path("data").exists());
    }
}

#[test]
fn settings_that_conflict_with_the_domain_stop_the_start() {
    let cases: [(&[_], _); 6] = [
        (&[("PUBLIC_URL", "https://other.test")], "but PUBLIC_URL is https://other.test. Remove"),
        (&[("PUBLIC_URL", "http://duel.test")], "but PUBLIC_URL is http://duel.test. Remove"),
        (&[("PORT", "8443"), ("HTTPS_PORT", "8443")], "PORT and HTTPS_PORT are both 8443"),
        (&[("HTTPS_PORT", "https")], "HTTPS_PORT is not valid"),
        (&[("ACME_DIRECTORY", "http://127.0.0.1/dir")], "ACME_DIRECTORY is not valid"),
        (&[("ACME_ROOT_CERTIFICATE", "lost.pem")], "ACME_ROOT_CERTIFICATE is not valid"),
    ];
    for (settings, reason) in cases {
        let complaint = site_that_cannot_start(settings).refusal(&["migrate"]);
        assert!(complaint.contains(reason), "{complaint}");
    }
    let site = site_that_cannot_start(&[("ACME_ROOT_CERTIFICATE", "empty.pem")]);
    fs::write(site.path("empty.pem"), "").unwrap();
    assert!(site.refusal(&[]).contains("holds no certificate"));
}

#[test]
fn the_domain_alone_gives_the_address_and_the_ports() {
    let unset = ["HOST", "PORT", "HTTPS_PORT"].map(|name| (name, ""));
    let mut site = site_that_cannot_start(&unset);
    site.manage(&["migrate"]);
    let report = site.manage(&["check"]);
    for part in [" https://duel.test\n", " 0.0.0.0:80\n", " 0.0.0.0:443\n"] {
        assert!(report.contains(part), "{report}");
    }
    for (name, warning) in [("HOST", "Remove HOST"), ("TRUSTED_PROXIES", "with no proxy")] {
        site.settings.insert(name.into(), "127.0.0.1".into());
        assert!(String::from_utf8(site.command(&["check"]).stderr).unwrap().contains(warning));
    }
}
