//! Linking and unlinking providers.

use super::{start, start_cluster};
use crate::support::{MINUTE, PASSWORD, eventually};

#[tokio::test]
async fn a_linked_provider_logs_in_until_it_is_unlinked() {
    let (site, fakes) = start(&[]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.link("kakao", "77").await.redirects_to("/accounts/settings");
    let elsewhere = site.visitor();
    elsewhere.log_in_with("kakao", "77").await.redirects_to("/");
    assert_eq!(elsewhere.me().await, Some(mina.id));

    jun.link("kakao", "77").await.is(422).says("linked to another player");
    mina.link("kakao", "78").await.is(422).says("Unlink it first");
    assert_eq!(jun.me().await, Some(jun.id));

    mina.post("/auth/kakao/unlink", &[]).await.redirects_to("/accounts/settings");
    site.visitor().log_in_with("kakao", "77").await.redirects_to("/auth/kakao/name");
    eventually("Kakao is asked", async || fakes.records.lock().unwrap().unlinked == ["77"]).await;
}

#[tokio::test]
async fn of_two_last_ways_in_that_are_unlinked_at_once_one_stays() {
    let (site, _fakes) = start_cluster().await;
    let mut mina = site.visitor();
    mina.sign_up_with("google", "1", "mina").await;
    mina.link("naver", "1").await.is(303);
    let both =
        tokio::join!(mina.post("/auth/google/unlink", &[]), mina.post("/auth/naver/unlink", &[]));
    assert_eq!(both.0.status + both.1.status, 303 + 422);
}

#[tokio::test]
async fn the_last_way_in_stays() {
    let (mut site, _fakes) = start(&[]).await;
    let mut mina = site.visitor();
    mina.sign_up_with("google", "1", "mina").await;
    mina.link("naver", "1").await.is(303);
    site.settings.remove("NAVER_CLIENT_ID");
    site.run().await;
    mina.post("/auth/google/unlink", &[]).await.is(422).says("only way to log in");

    mina.post("/accounts/password", &[("password", PASSWORD), ("password_confirm", PASSWORD)])
        .await
        .is(303);
    mina.post("/auth/google/unlink", &[]).await.is(303);
    site.visitor().log_in("mina", PASSWORD).await.is(303);
}

#[tokio::test]
async fn a_link_is_for_the_player_who_asked_for_it() {
    let (site, _fakes) = start(&[]).await;
    let [browser, _] = site.players(["mina", "jun"]).await;
    let onward = browser.post("/auth/naver/link", &[]).await.attribute("main .primary", "href");
    browser.log_in("jun", PASSWORD).await;
    browser.get(&browser.consent(&onward, &[("id", "1")]).await).await.is(400);
    assert_eq!(site.db.number("SELECT count(*) FROM identities").await, 0);
}

#[tokio::test]
async fn an_old_login_can_neither_add_a_way_in_nor_delete() {
    let (mut site, _fakes) = start(&[]).await;
    let clock = site.new_clock();
    site.run_on(&clock).await;
    let mut mina = site.visitor();
    mina.sign_up_with("google", "1", "mina").await;
    let onward = mina.post("/auth/naver/link", &[]).await.attribute("main .primary", "href");
    clock.advance(10 * MINUTE + 1);
    mina.get(&mina.consent(&onward, &[("id", "2")]).await).await.is(403).says("last ten minutes");
    let form = [("password", PASSWORD), ("password_confirm", PASSWORD)];
    for path in ["/auth/kakao/link", "/accounts/password", "/accounts/delete"] {
        mina.post(path, &form).await.is(403).says("last ten minutes");
    }
    let again =
        mina.get(&mina.get("/accounts/delete").await.attribute("a[href*=again]", "href")).await;
    mina.come_through(&again.attribute(".google", "href"), &[("id", "1")])
        .await
        .redirects_to("/accounts/delete");
    mina.post("/accounts/delete", &[]).await.redirects_to("/");
}

#[tokio::test]
async fn deletion_unlinks_at_kakao_and_goes_through_even_if_that_fails() {
    for key in ["kakao-admin", "SECRET-but-wrong"] {
        let (site, fakes) = start(&[("KAKAO_ADMIN_KEY", key)]).await;
        let mut mina = site.visitor();
        mina.sign_up_with("kakao", "4300000000", "mina").await;
        mina.post("/accounts/delete", &[]).await.redirects_to("/");
        eventually("Kakao is asked", async || match key {
            "kakao-admin" => fakes.records.lock().unwrap().unlinked == ["4300000000"],
            _ => site.log().contains("cannot unlink at Kakao"),
        })
        .await;
        assert!(!site.log().contains("SECRET"));
        assert_eq!(site.log().contains("lets that key call 연결 해제"), key != "kakao-admin");
        assert_eq!(site.db.number("SELECT count(*) FROM flows WHERE kind = 'newcomer'").await, 0);
        mina.sign_up_with("kakao", "4300000000", "mina").await;
        assert_eq!(mina.id, 2);
    }
}

#[tokio::test]
async fn a_link_in_flight_does_not_land_after_a_reset() {
    let (site, fakes) = start(&[]).await;
    let [intruder] = site.players(["mina"]).await;
    let reset = site.admin().await.post("/admin/players/1/reset-link", &[]).await.shared_link();
    let gate = fakes.hold_requests();
    let (linking, ()) = tokio::join!(intruder.link("naver", "666"), async {
        eventually("Naver is asked", async || fakes.records.lock().unwrap().exchanges == 1).await;
        let form = [("password", "ivory and gold"), ("password_confirm", "ivory and gold")];
        site.visitor().post(&reset, &form).await.redirects_to("/");
        gate.notify_one();
    });
    assert!(linking.location().starts_with("/accounts/login"));
    assert_eq!(site.db.number("SELECT count(*) FROM identities").await, 0);
}

#[tokio::test]
async fn unlinking_does_not_wait_for_kakao() {
    let (site, fakes) = start(&[]).await;
    let [mina] = site.players(["mina"]).await;
    mina.link("kakao", "77").await.is(303);
    let gate = fakes.hold_requests();
    mina.post("/auth/kakao/unlink", &[]).await.redirects_to("/accounts/settings");
    assert!(!site.log().contains("cannot unlink at Kakao"));
    gate.notify_one();
    eventually("Kakao is asked", async || fakes.records.lock().unwrap().unlinked == ["77"]).await;
}
