//! Logging in again, to prove who one is.

use super::start;
use crate::support::PASSWORD;

const AGAIN: &str = "/accounts/login?again=1&next=%2Faccounts%2Fdelete";

#[tokio::test]
async fn only_the_players_own_ways_in_are_offered() {
    let (site, _fakes) = start(&[]).await;
    let mut mina = site.visitor();
    mina.sign_up_with("kakao", "1", "mina").await;
    let page = mina.get(AGAIN).await;
    assert_eq!(page.texts(".provider"), ["Login with Kakao"]);
    assert!(!page.has("[type=password], .divider, a[href*=signup]"));

    let [jun] = site.players(["jun"]).await;
    let page = jun.get(AGAIN).await;
    assert!(page.has("[type=password]") && !page.has(".provider, a[href*=signup]"));
}

#[tokio::test]
async fn an_identity_that_is_not_the_players_is_refused() {
    let (site, _fakes) = start(&[]).await;
    let (mut mina, mut jun) = (site.visitor(), site.visitor());
    mina.sign_up_with("kakao", "1", "mina").await;
    jun.sign_up_with("kakao", "2", "jun").await;
    for (provider, id) in [("kakao", "2"), ("kakao", "3"), ("naver", "1")] {
        let button = format!("/auth/{provider}?next=/accounts/delete");
        let page = mina.come_through(&button, &[("id", id)]).await;
        assert_eq!(page.is(403).says("is not linked").attribute("main .primary", "href"), AGAIN);
        assert_eq!(mina.me().await, Some(mina.id));
    }
    assert_eq!(site.db.number("SELECT count(*) FROM flows").await, 0);
    mina.log_in_with("kakao", "1").await.redirects_to("/");
}

#[tokio::test]
async fn another_players_password_is_refused() {
    let (site, _fakes) = start(&[]).await;
    let [mina, _] = site.players(["mina", "jun"]).await;
    let action = mina.get(AGAIN).await.attribute("main form", "action");
    let form = |name| [("username", name), ("password", PASSWORD), ("next", "/accounts/delete")];
    let page = mina.post(&action, &form("jun")).await;
    assert_eq!(page.is(422).says("log out first").attribute("main form", "action"), action);
    assert!(!page.has(".provider"));
    assert_eq!(mina.me().await, Some(mina.id));
    mina.post(&action, &form("mina")).await.redirects_to("/accounts/delete");
}

#[tokio::test]
async fn the_provider_is_told_to_ask_again() {
    let (site, _fakes) = start(&[]).await;
    let [mina] = site.players(["mina"]).await;
    for (button, parameter) in [
        ("/auth/kakao", "&prompt=login"),
        ("/auth/naver", "&auth_type=reauthenticate"),
        ("/auth/google", "&prompt=select_account"),
    ] {
        assert!(mina.get(button).await.location().contains(parameter), "{button}");
        assert!(!site.visitor().get(button).await.location().contains(parameter), "{button}");
    }
}
