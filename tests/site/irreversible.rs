//! What cannot be undone takes typed text, and a form saves only what its sender changed.

use crate::support::{Client, Form, Site, Tournament};

#[tokio::test]
async fn taps_alone_delete_no_account_start_no_season_and_cancel_no_tournament() {
    let site = Site::start().await;
    let (admin, [mina]) = (site.admin().await, site.players(["Mina 🐯"]).await);
    let night = Tournament::create(&admin, &[]).await;
    let (host_page, cancel) = (format!("{}/host", night.path), format!("{}/cancel", night.path));
    let cases = [
        (&mina, "/accounts/delete", "/accounts/delete", "mina", "players WHERE status = 'DELETED'"),
        (&admin, "/admin/seasons?name=Spring", "/admin/seasons", " spring", "seasons"),
        (
            &admin,
            &host_page,
            &cancel,
            night.door.trim_start_matches("/join/"),
            "tournaments WHERE status = 'CANCELLED'",
        ),
    ];
    for (browser, page, action, text, rows) in cases {
        let done = async || site.db.number(format!("SELECT count(*) FROM {rows}")).await;
        assert!(
            browser
                .get(page)
                .await
                .has(&format!("[action='{action}'] [name=confirm][required]:not([value])"))
        );
        for typed in ["", "yes"] {
            let form = Form::on(browser, page, action, &[("confirm", typed)]).await;
            form.send().await.is(422).says("Nothing was changed. To confirm, type");
            assert_eq!(done().await, 0);
        }
        Form::on(browser, page, action, &[("confirm", text)]).await.send().await.is(303);
        assert_eq!(done().await, 1);
    }
}

/// The Site form as a browser would send it, after these edits.
async fn site_form(admin: &Client, edits: &[(&str, &str)]) -> Form {
    let page = admin.get("/admin/site").await;
    let chosen = |name| page.attribute(&format!("[name={name}][checked]"), "value");
    let privacy = page.texts("[name=privacy]").remove(0);
    let (name, contact) = (page.field("name"), page.field("contact"));
    let (signup, blackjack) = (chosen("signup"), chosen("blackjack"));
    let shown = [
        ("name", &*name),
        ("contact", &contact),
        ("privacy", &privacy),
        ("signup", &signup),
        ("blackjack", &blackjack),
    ];
    Form::on(admin, "/admin/site", "/admin/site", &[&shown, edits].concat()).await
}

#[tokio::test]
async fn a_form_that_was_opened_before_another_change_saves_only_its_own() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let old_tab = site_form(&admin, &[("name", "Chess club")]).await;
    let old_signup =
        Form::on(&admin, "/admin/invitations", "/admin/signup", &[("signup", "open")]).await;
    let edits = [("signup", "closed"), ("privacy", "Ask Ms Han."), ("blackjack", "off")];
    site_form(&admin, &edits).await.send().await.is(303);

    old_tab.send().await.is(303);
    old_signup.send().await.is(303);
    let visitor = site.visitor();
    visitor.get("/accounts/signup").await.is(403);
    admin.get("/blackjack/casino").await.is(404);
    assert_eq!(visitor.get("/privacy").await.says("Ask Ms Han.").texts(".brand"), ["Chess club"]);

    site_form(&admin, &[("signup", "open"), ("privacy", "")]).await.send().await.is(303);
    visitor.get("/accounts/signup").await.is(200);
    assert!(!visitor.get("/privacy").await.body.contains("Ms Han"));
}

#[tokio::test]
async fn alert_settings_in_an_old_tab_save_only_what_was_changed_there() {
    let site = Site::start().await;
    let ([mina], path) = (site.players(["mina"]).await, "/accounts/alerts");
    let ticked = |names: [&'static str; 4]| names.map(|name| (name, "on"));
    let no_results =
        Form::on(&mina, path, path, &ticked(["challenges", "turns", "deadlines", "tournaments"]))
            .await;
    let no_turns =
        Form::on(&mina, path, path, &ticked(["challenges", "results", "deadlines", "tournaments"]))
            .await;
    for form in [no_results, no_turns] {
        form.send().await.is(303);
    }
    let left = mina.get(path).await.attributes("[type=checkbox][checked]", "name");
    assert_eq!(left, ["challenges", "deadlines", "tournaments"]);
}
