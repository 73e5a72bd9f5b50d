//! `/admin/site`: the site's name, and turning blackjack off.

use std::sync::Arc;

use crate::support::{CASINO, Client, Database, Site, eventually};

const PATH: &str = "/admin/site";

/// The name, the contact, the added text, who may sign up, and blackjack, as the form shows them.
async fn shown(admin: &Client) -> Vec<String> {
    let page = admin.get(PATH).await;
    let typed = vec![page.field("name"), page.field("contact")];
    [typed, page.texts("textarea"), page.attributes("[checked]", "value")].concat()
}

#[tokio::test]
async fn the_name_shows_everywhere_as_text_until_it_is_emptied() {
    let site = Site::start().await;
    let (admin, visitor) = (site.admin().await, site.visitor());
    let (_, challenge) = admin.make_link().await;
    let name = r#"<b>"3반"</b> & { $site } '"#;
    admin.post(PATH, &[("name", name)]).await.redirects_to(PATH);

    for path in ["/", "/accounts/login", "/accounts/signup", &challenge, "/privacy", "/nowhere"] {
        let page = visitor.get(path).await;
        assert_eq!(page.texts(".brand"), [name], "{path}");
        assert!(page.texts("title")[0].ends_with(name) && !page.body.contains("<b>\""), "{path}");
        assert_eq!(page.attribute("[name=apple-mobile-web-app-title]", "content"), name);
        assert!(!page.body.contains("Card Duel"), "{path}");
    }
    assert_eq!(
        visitor.get(&challenge).await.attribute("[property='og:site_name']", "content"),
        name
    );
    assert_eq!(visitor.get("/manifest.webmanifest").await.json()["name"], name);
    let invitations = admin.follow(&admin.post("/admin/invitations", &[]).await).await;
    let preview = visitor.get(&invitations.shared_link()).await;
    let invited = format!("You are invited to {name}");
    assert_eq!(invitations.attribute(".share", "data-share-text"), invited);
    assert_eq!(preview.attribute("[property='og:title']", "content"), invited);

    admin.post(PATH, &[("name", " ")]).await.is(303);
    assert_eq!(visitor.get("/").await.texts(".brand"), ["Card Duel"]);
    assert_eq!(
        visitor.with("accept-language", "ko").get("/").await.texts(".brand"),
        ["한 장 승부"]
    );
}

#[tokio::test]
async fn a_field_that_is_left_out_keeps_its_value_and_only_changes_are_logged() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let mut expected = ["", "", "", "open", "on"];
    let steps = [
        ("name", " \u{1106}\u{1175}\u{11AB}\u{3000} club ", "민 club"),
        ("contact", "club@example.org", "club@example.org"),
        ("privacy", "Our\0 rules", "Our rules"),
        ("signup", "closed", "closed"),
        ("blackjack", "off", "off"),
    ];
    for (index, (field, typed, stored)) in steps.into_iter().enumerate() {
        for _ in 0..2 {
            admin.post(PATH, &[(field, typed)]).await.is(303);
        }
        expected[index] = stored;
        assert_eq!(shown(&admin).await, expected);
    }
    admin.post(PATH, &[]).await.is(303);
    assert_eq!(shown(&admin).await, expected);
    // The first line is the operator's grant.
    assert_eq!(admin.get("/admin/log").await.texts(".records li").len(), 1 + steps.len());
}

#[tokio::test]
async fn bad_input_changes_nothing_and_the_longest_good_input_fits_in_a_form() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let before = shown(&admin).await;
    let [name, contact, text] = [40, 200, 1500].map(|length| "가".repeat(length));
    let cases = [
        ("name", format!("{name}가"), "has 41 characters"),
        ("contact", format!("{contact}가"), "has 201 characters"),
        ("privacy", format!("{text}가"), "has 1501 characters"),
        ("name", "a\u{202E}b".into(), "invisible"),
        ("contact", "a\r\nb".into(), "invisible"),
        ("blackjack", "maybe".into(), "on or off"),
        ("signup", String::new(), "Pick who"),
    ];
    for (field, typed, why) in cases {
        let page =
            admin.post(PATH, &[("name", "Club"), ("privacy", "Kept"), (field, &typed)]).await;
        assert!(page.is(422).texts(".alert").concat().contains(why), "{why}");
        assert_eq!(page.field("name"), if field == "name" { &typed } else { "Club" });
        assert_eq!(page.texts("textarea"), [if field == "privacy" { &typed } else { "Kept" }]);
        assert_eq!(shown(&admin).await, before);
    }
    let form_id = admin.get(PATH).await.attribute("main [name=form_id]", "value");
    let longest =
        [("name", &*name), ("contact", &contact), ("privacy", &text), ("form_id", &form_id)];
    admin.post(PATH, &longest).await.is(303);
}

#[tokio::test]
async fn with_blackjack_off_its_routes_and_mentions_are_gone_and_its_data_stays() {
    let site = Site::start().await;
    let (admin, [mina]) = (site.admin().await, site.players(["mina"]).await);
    site.stack(&mina, CASINO, 1_000, "T 9 2 8").await;
    mina.sit(CASINO, "100").await;
    let table = mina.get(CASINO).await.position();
    let export = mina.get("/accounts/export").await.without_presence().json();
    let mentions = async || {
        let paths = "/ /how-to-play /privacy /rankings /players/2 /games /accounts/settings /accounts/delete";
        let mut found = Vec::new();
        for path in paths.split(' ') {
            let [english, korean] = ["en", "ko"].map(|code| mina.with("accept-language", code));
            let both = english.get(path).await.body + &korean.get(path).await.body;
            if both.to_lowercase().contains("blackjack") || both.contains("블랙잭") {
                found.push(path);
            }
        }
        found
    };
    assert!(mentions().await.contains(&"/"));

    admin.post(PATH, &[("blackjack", "off")]).await.is(303);
    assert_eq!(mentions().await, [""; 0]);
    for browser in [&mina, &admin, &site.visitor()] {
        for path in [CASINO, "/blackjack/classic", "/blackjack/casino/records"] {
            browser.get(path).await.is(404);
        }
        browser.post(CASINO, &[("action", "stand")]).await.is(404);
    }
    assert_eq!(mina.get("/accounts/export").await.without_presence().json(), export);

    admin.post(PATH, &[("blackjack", "on")]).await.is(303);
    assert_eq!(mina.get(CASINO).await.position(), table);
}

#[tokio::test]
async fn only_a_usable_invitation_is_shown_on_a_big_screen() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let link = crate::admin::invite(&admin, "3").await;
    let big = admin.get("/admin/invitations").await.attribute(".panel a.button", "href");
    assert_eq!(admin.get(&big).await.says("Places left: 3").shared_link(), link);
    admin.post(&format!("{big}/revoke"), &[]).await.is(303);
    admin.follow(&admin.get(&big).await).await.says("That invitation no longer works");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_change_reaches_another_node_even_after_a_lost_connection() {
    let db = Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"));
    let [mut one, mut two] = [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[]));
    tokio::join!(one.run(), two.run());
    let admin = one.admin().await;
    for (name, blackjack, status) in [("First", "off", 404), ("Second", "on", 200)] {
        admin.post(PATH, &[("name", name), ("blackjack", blackjack)]).await.is(303);
        let there = admin.at(&two);
        eventually("it arrives", async || there.get("/").await.texts(".brand") == [name]).await;
        there.get(CASINO).await.is(status);
        let sql = "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity
                   WHERE datname = current_database() AND query LIKE 'LISTEN%'";
        db.execute(sql).await;
    }
}
