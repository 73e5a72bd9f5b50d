//! Kakao's unlink webhook.

use super::start;
use crate::support::Site;

const WEBHOOK: &str = "/auth/kakao/webhook";
const COUNT: &str = "SELECT count(*) FROM identities";

#[tokio::test]
async fn an_unlink_at_kakao_removes_that_identity_and_keeps_the_account() {
    let (site, fakes) = start(&[]).await;
    let (mut mina, mut jun) = (site.visitor(), site.visitor());
    mina.sign_up_with("kakao", "4300000000", "mina").await;
    jun.sign_up_with("kakao", "7", "jun").await;
    jun.link("naver", "7").await.is(303);
    let kakao = site.visitor().with("authorization", "KakaoAK kakao-admin");

    let form = [("app_id", "1"), ("user_id", "4300000000"), ("referrer_type", "UNLINK_FROM_APPS")];
    for _ in 0..2 {
        kakao.post(WEBHOOK, &form).await.is(200);
        assert_eq!(site.db.number(COUNT).await, 2);
    }
    kakao.get(&format!("{WEBHOOK}?app_id=1&user_id=7&referrer_type=ACCOUNT_DELETE")).await.is(200);
    assert_eq!(site.db.texts("SELECT provider FROM identities").await, ["naver"]);
    kakao.post(WEBHOOK, &[("user_id", "\0")]).await.is(400);

    mina.get("/accounts/login?again=1").await.is(200).says("ask an admin for a reset link");
    assert!(fakes.records.lock().unwrap().unlinked.is_empty());
    assert!(!site.log().contains("kakao-admin"));
}

#[tokio::test]
async fn without_the_admin_key_nothing_is_unlinked() {
    let (site, _fakes) = start(&[]).await;
    site.visitor().sign_up_with("kakao", "7", "jun").await;
    for key in ["", "KakaoAK", "KakaoAK kakao-id", "KakaoAK kakao-admin2", "kakao-admin"] {
        let sender = site.visitor().with("authorization", key);
        sender.post(WEBHOOK, &[("user_id", "7")]).await.is(401);
        sender.get(&format!("{WEBHOOK}?user_id=7")).await.is(401);
    }
    assert_eq!(site.db.number(COUNT).await, 1);

    let keyless = Site::start_with(&[("KAKAO_REST_API_KEY", "key")]).await;
    let sender = keyless.visitor().with("authorization", "KakaoAK ");
    sender.post(WEBHOOK, &[("user_id", "7")]).await.is(404);
}
