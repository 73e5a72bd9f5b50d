//! Logins that fail: each gets a page with a retry, a log line, and no account.

use futures_util::future::join_all;

use super::{PROVIDERS, start};
use crate::support::{Page, Site};

#[track_caller]
fn assert_retry(page: &Page, status: u16, reason: &str) {
    let retry = page.is(status).says(reason).attribute("main .primary", "href");
    assert!(retry.starts_with("/accounts/login"), "{retry}");
}

async fn assert_logged_and_harmless(site: &Site, causes: &[&str]) {
    let log = site.log();
    assert!(causes.iter().all(|cause| log.contains(cause)), "{log}");
    assert!(!log.contains("SECRET") && !log.contains("-secret"), "{log}");
    for table in ["players", "identities", "flows WHERE kind = 'newcomer'", "logins"] {
        assert_eq!(site.db.number(format!("SELECT count(*) FROM {table}")).await, 0);
    }
}

#[tokio::test]
async fn a_cancel_offers_a_retry_that_remembers_the_way() {
    let (site, _fakes) = start(&[]).await;
    for provider in PROVIDERS {
        let page = site
            .visitor()
            .come_through(&format!("/auth/{provider}?next=/games"), &[("deny", "1")])
            .await;
        assert_retry(&page, 400, "You cancelled");
        assert_eq!(page.attribute("main .primary", "href"), "/accounts/login?next=%2Fgames");
    }
    assert_logged_and_harmless(&site, &["access_denied"]).await;
}

#[tokio::test]
async fn without_this_browsers_state_no_code_is_exchanged() {
    let (site, fakes) = start(&[]).await;
    for (provider, other) in PROVIDERS.into_iter().zip(["kakao", "naver", "google"]) {
        let visitor = site.visitor();
        let callback = visitor
            .consent(visitor.get(&format!("/auth/{provider}")).await.location(), &[("id", "1")])
            .await;
        assert_retry(&site.visitor().get(&callback).await, 400, "another browser");
        for altered in [
            callback.replace("state=", "state=0"),
            callback.replace("state=", "x="),
            callback.replace(provider, other),
        ] {
            assert_retry(&visitor.get(&altered).await, 400, "another browser");
        }
        assert_retry(&visitor.get(&callback.replace("code=", "x=")).await, 400, "did not accept");
    }
    assert_eq!(fakes.records.lock().unwrap().exchanges, 0);
    assert_logged_and_harmless(&site, &["missing or unknown state", "missing code"]).await;
}

#[tokio::test]
async fn a_state_and_a_code_each_work_once() {
    let (site, fakes) = start(&[]).await;
    for provider in PROVIDERS {
        let (visitor, button) = (site.visitor(), format!("/auth/{provider}"));
        let callback = visitor.consent(visitor.get(&button).await.location(), &[("id", "1")]).await;
        let replayer = visitor.copied();
        visitor.get(&callback).await.is(303);
        assert_retry(&replayer.get(&callback).await, 400, "already used");

        let fresh = visitor.consent(visitor.get(&button).await.location(), &[("id", "1")]).await;
        let used_code = format!(
            "{}&code={}",
            fresh.split_once("&code=").unwrap().0,
            callback.split_once("&code=").unwrap().1
        );
        assert_retry(&visitor.get(&used_code).await, 400, "did not accept");
    }
    assert_eq!(fakes.records.lock().unwrap().exchanges, 6);
    site.db.execute("UPDATE flows SET expires_at = 0").await;
    assert_retry(
        &site.visitor().post("/auth/kakao/name", &[("username", "mina")]).await,
        400,
        "too old",
    );
    site.db.execute("DELETE FROM flows").await;
    assert_logged_and_harmless(&site, &["state already used", "KOE320", "refused with HTTP 200"])
        .await;
}

#[tokio::test]
async fn a_wrong_secret_is_named_in_the_log() {
    let wrong = ["GOOGLE", "KAKAO", "NAVER"].map(|name| format!("{name}_CLIENT_SECRET"));
    let (site, _fakes) = start(&wrong.each_ref().map(|name| (name.as_str(), "wrong-secret"))).await;
    for provider in PROVIDERS {
        assert_retry(&site.visitor().log_in_with(provider, "1").await, 400, "did not accept");
    }
    assert_logged_and_harmless(&site, &["invalid_client", "KOE010", "HTTP 200"]).await;
}

#[tokio::test]
async fn a_provider_that_hangs_or_talks_nonsense_is_survived() {
    let (site, _fakes) = start(&[]).await;
    let cases = [
        ("1", "hang", 502, "did not answer properly"),
        ("1", "html", 502, "did not answer properly"),
        ("1", "no-token-type", 502, "did not answer properly"),
        ("", "", 502, "did not answer properly"),
        ("1", "redirect", 400, "did not accept"),
        ("1", "revoked", 400, "did not accept"),
    ];
    let all = PROVIDERS.into_iter().flat_map(|provider| cases.map(|case| (provider, case)));
    join_all(all.map(async |(provider, (id, fault, status, reason))| {
        let page = site
            .visitor()
            .come_through(&format!("/auth/{provider}"), &[("id", id), ("fault", fault)])
            .await;
        assert_retry(&page, status, reason);
    }))
    .await;
    let causes =
        ["timed out", "not JSON", "no usable token", "no usable id", "HTTP 307", "024", "-401"];
    assert_logged_and_harmless(&site, &causes).await;
}
