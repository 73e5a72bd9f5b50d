//! What holds for every page: headers, origins, languages, error pages and static files.

use reqwest::Method;

use crate::support::{DAY, PASSWORD, Site};

#[tokio::test]
async fn pages_carry_security_headers_and_no_inline_code() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.duel(&jun).await;
    for path in ["/", "/games/attack", "/games/1", "/rankings/", "/players/2", "/nowhere"] {
        let page = mina.get(path).await;
        assert!(
            page.header("content-security-policy")
                .starts_with("default-src 'none'; script-src 'self';")
        );
        assert_eq!(page.header("cache-control"), "no-store");
        assert_eq!(page.header("x-content-type-options"), "nosniff");
        assert_eq!(page.header("referrer-policy"), "same-origin");
        assert_eq!(page.header("strict-transport-security"), "");
        assert!(!page.has("script:not([src]), style, [style], [onclick]"), "{path}");
    }
}

#[tokio::test]
async fn forms_from_other_origins_are_refused_and_logged() {
    let site = Site::start_with(&[("PUBLIC_URL", "http://game.test:8080")]).await;
    let [mina] = site.players(["mina"]).await;
    let proxied = mina.with("host", "game.test");
    let foreign = [
        proxied.with("origin", "http://evil.example"),
        proxied.with("origin", "null"),
        proxied.with("sec-fetch-site", "cross-site"),
    ];
    for tab in foreign {
        tab.post("/accounts/logout", &[]).await.is(403).says("http://game.test:8080");
    }
    assert_eq!(mina.me().await, Some(1));
    assert!(site.log().contains(r#"origin="http://evil.example" host="game.test""#));

    proxied.with("origin", "http://game.test:8080").post("/accounts/logout", &[]).await.is(303);
    assert_eq!(mina.me().await, None);
}

#[tokio::test]
async fn an_https_site_secures_its_cookies_and_names_its_address_over_http() {
    let site = Site::start_with(&[("PUBLIC_URL", "https://game.test/")]).await;
    let page = site.visitor().with("origin", "https://game.test").sign_up("mina").await;
    assert!(page.is(303).header("strict-transport-security").starts_with("max-age="));
    for cookie in page.headers.get_all("set-cookie") {
        let cookie = cookie.to_str().unwrap();
        assert!(["Secure", "HttpOnly", "SameSite=Lax"].iter().all(|flag| cookie.contains(flag)));
    }
    let plain =
        site.visitor().with("host", "game.test:8000").with("origin", "http://game.test:8000");
    plain.log_in("mina", PASSWORD).await.is(403).says("Open the site at https://game.test");
}

#[tokio::test]
async fn the_language_follows_the_browser_until_it_is_switched() {
    let site = Site::start().await;
    let visitor = site.visitor().with("accept-language", "ko-KR,ko;q=0.9,en;q=0.8");
    visitor.log_in("nobody", "nothing").await.says("이름이나 비밀번호가 맞지 않아요");
    let page = visitor.get("/nowhere").await;
    assert_eq!(page.is(404).says("찾을 수 없어요").attribute("html", "lang"), "ko");

    visitor.get(&page.attribute("a[lang=en]", "href")).await.redirects_to("/nowhere");
    visitor.get("/nowhere").await.says("Nothing here");
}

#[tokio::test]
async fn a_failure_gets_a_page_that_shows_no_internals() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.db.execute("ALTER TABLE hands RENAME TO lost").await;
    let page = mina.get("/games/attack").await;
    assert!(!page.is(500).says("Something went wrong").body.contains("hands"));
    let id = page.header("x-request-id");
    assert!(site.log().lines().any(|line| line.contains(id) && line.contains("hands")));

    mina.get("/accounts/logout").await.is(405).says("Use the button");
    mina.post("/games/attack", &[("salt", &"x".repeat(20_000))])
        .await
        .is(413)
        .says("too much text");
    mina.send(mina.request(Method::DELETE, "/games/1")).await.unwrap().is(405);
}

#[tokio::test]
async fn static_files_are_compressed_and_cached_by_their_hash() {
    let site = Site::start().await;
    let visitor = site.visitor();
    let sheet = visitor.get("/").await.attribute("link[rel=stylesheet]", "href");
    let file = visitor.with("accept-encoding", "gzip").get(&sheet).await;
    assert_eq!(file.is(200).header("content-encoding"), "gzip");
    assert!(file.header("cache-control").contains("immutable"));
    assert_eq!(visitor.get("/static/old/css/site.css").await.header("cache-control"), "no-cache");
    visitor.get("/static/old/..%2FCargo.toml").await.is(404);

    let manifest = visitor.get("/manifest.webmanifest").await.json();
    assert_eq!(manifest["display"], "standalone");
    visitor.get(manifest["icons"][1]["src"].as_str().unwrap()).await.is(200);
}

#[tokio::test]
async fn times_are_shown_in_the_sites_zone_without_zone_files() {
    let site = Site::start_with(&[("TZDIR", "/nonexistent"), ("TZ", "UTC")]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.duel(&jun).await;
    let moment: jiff::Timestamp = "2026-12-31T15:30:00Z".parse().unwrap();
    site.db.execute(format!("UPDATE matches SET ended_at = {}", moment.as_second())).await;
    mina.get(&game).await.says("Jan 1, 2027, 00:30");
    mina.with("accept-language", "ko").get(&game).await.says("2027년 1월 1일 00:30");
}

#[tokio::test]
async fn no_page_has_a_date_in_iso_form_or_offers_a_name_for_translation() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina, jun] = site.players(["Mina", "Rose"]).await;
    let (finished, (_, link)) = (mina.duel(&jun).await, jun.make_link().await);
    let (sent, received) = (mina.attack(&jun).await, jun.attack(&mina).await);
    jun.sit("/blackjack/classic", "deal pass save").await;
    clock.advance(2 * DAY);
    let fixed =
        "/ /games /games/attack /rankings /rankings/week /players/2 /blackjack/classic/records";
    let iso_date = regex::Regex::new(r"\d{4}-\d\d-\d\d").unwrap();
    for path in fixed.split(' ').chain([&*finished, &sent, &received, &link]) {
        let page = mina.get(path).await;
        let (text, marked) =
            (page.is(200).texts("main").concat(), page.texts("main [translate=no]").concat());
        assert!(!iso_date.is_match(&text), "{path}: {text}");
        for name in ["Mina", "Rose"] {
            assert_eq!(text.matches(name).count(), marked.matches(name).count(), "{path}");
        }
    }
}

#[tokio::test]
async fn browsers_and_crawlers_find_the_files_that_they_ask_for_by_themselves() {
    let site = Site::start().await;
    let icon = site.visitor().get("/favicon.ico").await;
    assert!(icon.is(200).header("content-type") == "image/png" && icon.body.contains("PNG"));
    let robots = site.visitor().get("/robots.txt").await;
    assert!(robots.is(200).header("content-type").starts_with("text/plain"));
    assert!(robots.body.contains("Disallow: /admin\n") && !robots.body.contains("/challenges"));
}
