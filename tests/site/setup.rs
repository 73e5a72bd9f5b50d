//! The one-time link that names the site and makes its first admin.

use std::sync::Arc;

use futures_util::future::join_all;

use crate::support::{Client, Database, PASSWORD, Page, Site, Tournament};

const ADMINS: &str = "SELECT count(*) FROM players WHERE is_admin";

/// Sends the form for a new account with this name. Later fields replace earlier ones.
async fn set_up(browser: &Client, link: &str, name: &str, more: &[(&str, &str)]) -> Page {
    let account = [("username", name), ("password", PASSWORD), ("password_confirm", PASSWORD)];
    browser.post(link, &[&account, more].concat()).await
}

#[tokio::test]
async fn the_printed_link_sets_the_site_up_once_and_ends_on_an_invitation() {
    let mut site = Site::start().await;
    let (link, teacher) = (site.setup_link().unwrap(), site.visitor());
    teacher.get(&link).await.is(200).says("adults-only");
    let token = link.strip_prefix("/setup/").unwrap();
    let stored = site.db.bytes("SELECT token_hash FROM setup_links").await;
    assert_eq!(stored, <sha2::Sha256 as sha2::Digest>::digest(token).to_vec());

    let choices = [("name", "3학년 2반"), ("signup", "invitation"), ("blackjack", "off")];
    let page = teacher.follow(&set_up(&teacher, &link, "teacher", &choices).await).await;
    assert_eq!(page.says("you are its admin").texts(".brand, h1"), ["3학년 2반"; 2]);
    teacher.get("/blackjack/casino").await.is(404);
    teacher.get("/admin/log").await.says("Site set up: teacher").says("Blackjack turned off");

    let pupil = site.visitor();
    pupil.sign_up("pupil").await.is(403);
    let invitation = pupil.get(&page.shared_link()).await.field("invitation");
    set_up(&pupil, "/accounts/signup", "pupil", &[("invitation", &invitation)]).await.is(303);
    pupil.get(&link).await.is(404).says("already set up");
    set_up(&pupil, &link, "pupil", &[("name", "Mine")]).await.is(404).says("already set up");
    assert_eq!(site.db.number(ADMINS).await, 1);
    assert!(site.log().contains("/setup/{token}") && !site.log().contains(token));

    site.run().await;
    assert_eq!(site.setup_link(), None);
    assert_eq!(pupil.get("/").await.texts(".brand"), ["3학년 2반"]);
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_wrong_link_does_nothing_and_signing_up_first_makes_no_admin() {
    let site = Site::start().await;
    let [first] = site.players(["first"]).await;
    first.get("/admin").await.is(403).says("set-up link");
    let link = site.setup_link().unwrap();
    let cut_short = link.split_at(link.len() - 1).0;
    for wrong in [&format!("/setup/{}", "0".repeat(32)), cut_short, "/setup/x"] {
        first.get(wrong).await.is(404).says("not copied whole");
        set_up(&first, wrong, "first", &[]).await.is(404).says("not copied whole");
    }
    assert_eq!(site.db.number(ADMINS).await, 0);
    first.get(&format!("{link}).")).await.is(200);
    first.get(&format!("{link}/more")).await.redirects_to(&link);
}

#[tokio::test]
async fn each_start_prints_a_link_and_all_of_them_die_with_the_first_admin() {
    let mut site = Site::start_with(&[("LOG_LEVEL", "error"), ("LOG_FORMAT", "json")]).await;
    let printed: serde_json::Value = serde_json::from_str(&site.printed()).unwrap();
    let first = site.setup_link().unwrap();
    assert_eq!(printed["link"], site.url.replace("127.0.0.1", "localhost") + &first);
    site.run().await;
    let links = [first, site.setup_link().unwrap()];
    assert_ne!(links[0], links[1]);
    let statuses = async |site: &Site| {
        [site.visitor().get(&links[0]).await.status, site.visitor().get(&links[1]).await.status]
    };
    assert_eq!(statuses(&site).await, [200, 200]);

    site.admin().await;
    site.manage(&["admin", "revoke", "boss"]);
    assert_eq!(statuses(&site).await, [404, 404]);
    site.run().await;
    site.visitor().get(&site.setup_link().unwrap()).await.is(200);
    site.db.execute("UPDATE players SET is_admin = TRUE").await;
    assert!(site.refusal(&["check"]).contains("set-up links on a site that has an admin: 1"));
}

#[tokio::test]
async fn an_existing_account_takes_its_password_or_its_login() {
    for logged_in in [false, true] {
        let site = Site::start().await;
        let ([_, mina], link) = (site.players(["jun", "mina"]).await, site.setup_link().unwrap());
        let browser = if logged_in { mina } else { site.visitor() };
        let wrong = [("password", "ivory and gold"), ("password_confirm", "ivory and gold")];
        set_up(&browser, &link, "jun", &wrong).await.is(422).says("password is wrong");
        assert_eq!(browser.get(&link).await.has("[name=password]"), !logged_in);

        let typed = [("username", " MINA "), ("password", PASSWORD)];
        browser.post(&link, if logged_in { &[] } else { &typed }).await.is(303);
        browser.get("/admin").await.is(200);
        assert_eq!(site.db.texts("SELECT name FROM players WHERE is_admin").await, ["mina"]);
    }
}

#[tokio::test]
async fn a_guest_cannot_become_the_first_admin() {
    let mut site = Site::start().await;
    let guest = Tournament::create(&site.admin().await, &[]).await.guest(&site, "mina").await;
    site.manage(&["admin", "revoke", "boss"]);
    site.run().await;
    guest.post(&site.setup_link().unwrap(), &[]).await.is(422).says("A guest has no password");
    assert_eq!(site.db.number(ADMINS).await, 0);
}

#[tokio::test]
async fn bad_input_keeps_the_link_and_what_was_typed() {
    let site = Site::start().await;
    site.players(["barred"]).await;
    site.db.execute("UPDATE players SET status = 'SUSPENDED'").await;
    let (link, browser) = (site.setup_link().unwrap(), site.visitor());
    let long = "가".repeat(41);
    let cases = [
        (("username", "x"), "2 to 20 characters"),
        (("username", "barred"), "suspended"),
        (("password", "short"), "8 to 128"),
        (("password_confirm", "another one"), "don't match"),
        (("password_confirm", ""), "No account has that name"),
        (("name", &long), "has 41 characters"),
        (("signup", "maybe"), "Pick who"),
    ];
    for (fault, why) in cases {
        let typed = [("contact", "Room 3"), ("blackjack", "off"), fault];
        let page = set_up(&browser, &link, "teacher", &typed).await;
        assert!(page.is(422).texts(".alert").concat().contains(why), "{why}");
        assert_eq!(page.field("contact"), "Room 3");
        assert!(page.has("[value=off][checked]") && !page.field("username").is_empty());
        assert!(!page.body.contains(PASSWORD));
    }
    assert_eq!(site.db.number("SELECT count(*) FROM players").await, 1);
    let done = set_up(&browser, &link, "teacher", &[("signup", "closed")]).await;
    browser.follow(&done).await.says("Sign-up is closed");
}

#[tokio::test]
async fn a_double_tap_sets_up_once_and_both_taps_are_logged_in() {
    let site = Site::start().await;
    let (link, taps) = (site.setup_link().unwrap(), [site.visitor(), site.visitor()]);
    let form_id = taps[0].get(&link).await.field("form_id");
    let form = [("form_id", &*form_id)];
    let answers = join_all(taps.iter().map(|tap| set_up(tap, &link, "teacher", &form))).await;
    for (tap, answer) in taps.iter().zip(answers) {
        tap.get(answer.redirects_to("/admin/invitations/1").location()).await.is(200);
    }
}

/// Six organisers send the form at once, spread over these nodes.
async fn assert_a_race_makes_one_admin(nodes: &[&Site]) {
    let racers = (0..6).zip(nodes.iter().cycle()).map(async |(number, node)| {
        let (name, link) = (format!("racer{number}"), node.setup_link().unwrap());
        set_up(&node.visitor(), &link, &name, &[("name", &name)]).await.status
    });
    let mut statuses = join_all(racers).await;
    statuses.sort();
    assert_eq!(statuses, [303, 404, 404, 404, 404, 404]);
    let players = nodes[0].db.texts("SELECT name FROM players").await;
    assert_eq!(players, nodes[0].db.texts("SELECT name FROM site").await);
    assert_eq!(nodes[0].db.number(ADMINS).await, 1);
}

#[tokio::test]
async fn racing_set_ups_make_one_admin() {
    assert_a_race_makes_one_admin(&[&Site::start().await]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn racing_set_ups_on_two_nodes_make_one_admin() {
    let db = Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"));
    let [mut one, mut two] = [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[]));
    tokio::join!(one.run(), two.run());
    one.visitor().get(&two.setup_link().unwrap()).await.is(200);
    two.visitor().get(&one.setup_link().unwrap()).await.is(200);
    assert_a_race_makes_one_admin(&[&one, &two]).await;
}

#[tokio::test]
async fn a_restore_does_not_bring_back_a_used_link() {
    let mut site = Site::on_sqlite().await;
    let link = site.setup_link().unwrap();
    site.manage(&["backup", "before.db"]);
    set_up(&site.visitor(), &link, "teacher", &[]).await.is(303);
    site.kill();
    site.manage(&["restore", "before.db"]);
    site.run().await;
    site.visitor().get(&link).await.is(404);
    site.visitor().get(&site.setup_link().unwrap()).await.is(200);
}
