//! The checklist on the admin's first page.

use crate::support::{Client, Cluster, Site, eventually};

const PHONE: &str = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148";

async fn item(admin: &Client, name: &str) -> (String, String) {
    let (page, selector) = (admin.get("/admin").await, format!("#check-{name}"));
    (page.attribute(&selector, "data-state"), page.texts(&selector).concat())
}

async fn expect(admin: &Client, name: &str, state: &str, words: &str) {
    let found = item(admin, name).await;
    assert!(found.0 == state && found.1.contains(words), "{name}: {found:?}");
}

#[tokio::test]
async fn it_knows_whether_a_phone_has_come_by_todays_address() {
    let mut nodes = Cluster::start().await;
    let on_laptop = nodes.admin().await;
    let admin = on_laptop.with("host", "192.168.7.20:8000");
    expect(&on_laptop, "address", "to-do", "cardduel --lan").await;
    expect(&admin, "address", "good", "http://192.168.7.20:8000").await;

    // A phone cannot come by the loopback address, so this is a browser's phone view.
    nodes.visitor().with("user-agent", PHONE).get("/").await.is(200);
    expect(&admin, "phones", "to-do", "No phone has reached").await;
    assert!(admin.get("/admin").await.has("#check-phones details[open] .qr"));

    nodes
        .visitor()
        .with("user-agent", PHONE)
        .with("host", "192.168.7.20:8000")
        .get("/")
        .await
        .is(200);
    eventually("the phone is noted", async || item(&admin, "phones").await.0 == "good").await;
    nodes.run().await;
    expect(&admin, "phones", "good", "A phone last reached").await;
    expect(&on_laptop.with("host", "10.0.0.4:8000"), "phones", "to-do", "by another address").await;
}

#[cfg(unix)]
#[tokio::test]
async fn it_knows_the_last_backup_and_download() {
    let mut site = Site::start().await;
    let admin = site.admin().await;
    expect(&admin, "backup", "to-do", "no automatic backup yet").await;
    site.terminate().await;
    site.run().await;
    expect(&admin, "backup", "to-do", "last backed itself up").await;
    admin.post("/admin/backup", &[]).await.is(200);
    expect(&admin, "backup", "good", "last downloaded").await;
}

#[tokio::test]
async fn it_knows_what_is_turned_on() {
    let settings = [("KAKAO_REST_API_KEY", "key"), ("BACKUPS_KEPT", "0")];
    let (plain, with_kakao) = tokio::join!(Site::start(), Site::start_with(&settings));
    let admin = plain.admin().await;
    expect(&admin, "logins", "good", "are off").await;
    expect(&admin, "alerts", "off", "https://").await;
    let by_tunnel = admin.with("host", "duel.example.com").with("x-forwarded-proto", "https");
    expect(&by_tunnel, "alerts", "good", "On.").await;
    let admin = with_kakao.admin().await;
    expect(&admin, "logins", "good", "Password, Kakao").await;
    expect(&admin, "backup", "to-do", "turned off").await;
}
