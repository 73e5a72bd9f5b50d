//! Cookies that meet others in one browser: another site's, or a newer one.

use crate::support::{Client, DAY, PASSWORD, Site, free_port, until_polls_are_open};

#[tokio::test]
async fn two_sites_on_one_host_keep_their_own_cookies() {
    // Copies of one migrated database would share their suffix.
    let (mut club, mut class) = (Site::prepare(&[]).await, Site::prepare(&[]).await);
    tokio::join!(club.run(), class.run());
    class.players(["someone"]).await;
    let [at_club] = club.players(["mina"]).await;
    let at_class = at_club.at(&class);
    at_class.sign_up("mina").await.is(303);
    assert_eq!((at_club.me().await, at_class.me().await), (Some(1), Some(2)));

    at_class.get("/language?to=ko").await;
    at_class.post("/accounts/logout", &[]).await.is(303);
    let page = at_club.get("/").await;
    assert!(page.has("html[lang=en] [data-me]") && !page.has(".notice"));
    assert_eq!((at_club.me().await, at_class.get("/").await.has(".notice")), (Some(1), true));
}

#[tokio::test]
async fn a_poll_that_has_waited_has_the_usual_headers_and_extends_the_login() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina] = site.players(["mina"]).await;
    clock.advance(2 * DAY);
    let poll = mina.get("/games/news?since=0&wait=1").await;
    assert_eq!(poll.json()["news"], 0);
    assert!(poll.header("set-cookie").starts_with("login."));
    assert_eq!(poll.header("cache-control"), "no-store");
    assert_ne!(poll.header("x-request-id"), "");
}

#[tokio::test]
async fn a_poll_that_extends_the_login_does_not_undo_a_change_of_password() {
    let address = format!("127.0.0.1:{}", free_port());
    let (site, clock) = Site::start_with_clock(&[("METRICS_LISTEN", &address)]).await;
    let metrics = Client::new(&format!("http://{address}"));
    let [mina, jun] = site.players(["mina", "jun"]).await;
    clock.advance(2 * DAY);
    let (poll, ()) = tokio::join!(mina.get("/games/news?since=0&wait=25"), async {
        until_polls_are_open(&metrics, 1).await;
        let new = "ivory and gold";
        let form = [("old_password", PASSWORD), ("password", new), ("password_confirm", new)];
        mina.post("/accounts/password", &form).await.is(303);
        jun.attack(&mina).await;
    });
    assert_eq!(poll.header("set-cookie"), "");
    assert_eq!(mina.me().await, Some(mina.id));
}
