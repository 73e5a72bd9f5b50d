//! Every form of the site, sent twice. It acts once, and the player ends where one tap would lead.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use regex::Regex;

use crate::{
    roles, social,
    support::{
        BrowserKeys, CASINO, Client, Database, MINUTE, PASSWORD, Page, Site, Tournament,
        eventually, read_each,
    },
};

const NEW_PASSWORD: &str = "ivory and gold";

/// A form as a browser holds it, ready to send.
struct Form {
    browser: Client,
    action: String,
    fields: Vec<(String, String)>,
}

impl Form {
    /// The form on `page` with this action, with its hidden fields and then these.
    async fn on(browser: &Client, page: &str, action: &str, typed: &[(&str, &str)]) -> Self {
        let page = browser.get(page).await;
        let form = format!("form[method=post]:is([action='{action}'], [action^='{action}?'])");
        let hidden = format!("{form} [type=hidden]");
        let hidden =
            page.attributes(&hidden, "name").into_iter().zip(page.attributes(&hidden, "value"));
        assert!(page.has(&form), "no form for {action} in {}", page.body);
        let typed = typed.iter().map(|(name, value)| (name.to_string(), value.to_string()));
        Self {
            browser: browser.clone(),
            action: action.into(),
            fields: hidden.chain(typed).collect(),
        }
    }

    async fn send_from(&self, browser: &Client) -> Page {
        let fields: Vec<_> = self.fields.iter().map(|(name, value)| (&**name, &**value)).collect();
        browser.post(&self.action, &fields).await
    }
}

/// Brings a new player to the form that posts to this route. Returns `None` for a route that no
/// form of the site posts to.
async fn open_form(site: &Site, admin: &Client, route: &str, take: usize) -> Option<Form> {
    let names = ["mina", "jun", "new"].map(|name| format!("{name}{take}"));
    let [mina, jun] = site.players([&*names[0], &names[1]]).await;
    let (visitor, settings) = (site.visitor(), "/accounts/settings");
    let new_name = [("username", &*names[2])];
    let passwords = [("password", NEW_PASSWORD), ("password_confirm", NEW_PASSWORD)];
    let action = route.replace("{id}", &jun.id.to_string()).replace("{provider}", "kakao");
    let (profile, admin_page) =
        (format!("/players/{}", jun.id), format!("/admin/players/{}", jun.id));
    Some(match route {
        "/accounts/signup" => {
            Form::on(&visitor, route, route, &[&new_name[..], &passwords].concat()).await
        }
        "/accounts/login" => {
            Form::on(&visitor, route, route, &[("username", &names[0]), ("password", PASSWORD)])
                .await
        }
        "/accounts/avatar" => Form::on(&mina, settings, route, &[("avatar", "owl")]).await,
        "/accounts/presence" => Form::on(&mina, settings, route, &[("presence", "hidden")]).await,
        "/accounts/name" => Form::on(&mina, settings, route, &new_name).await,
        "/accounts/password" => {
            Form::on(
                &mina,
                settings,
                route,
                &[&[("old_password", PASSWORD)][..], &passwords].concat(),
            )
            .await
        }
        "/accounts/logout" | "/accounts/logout-everywhere" | "/auth/{provider}/link" => {
            Form::on(&mina, settings, &action, &[]).await
        }
        "/accounts/delete" => Form::on(&mina, route, route, &[]).await,
        "/accounts/reset/{token}" => {
            let link = admin.post(&format!("{admin_page}/reset-link"), &[]).await.shared_link();
            Form::on(&visitor, &link, &link, &passwords).await
        }
        "/auth/{provider}/name" => {
            visitor.log_in_with("kakao", &take.to_string()).await.is(303);
            Form::on(&visitor, &action, &action, &new_name).await
        }
        "/auth/{provider}/unlink" => {
            mina.link("kakao", &take.to_string()).await.is(303);
            Form::on(&mina, settings, &action, &[]).await
        }
        "/games/attack" => {
            let card = mina.get(route).await.cards().remove(0);
            Form::on(&mina, route, route, &[("card", &card), ("opponent", &jun.id.to_string())])
                .await
        }
        "/games/{id}/counter" | "/games/{id}/decline" | "/games/{id}/cancel" => {
            let game = mina.attack(&jun).await;
            let card = jun.get(&game).await.cards().remove(0);
            let player = if route.ends_with("cancel") { &mina } else { &jun };
            Form::on(player, &game, &route.replace("/games/{id}", &game), &[("card", &card)]).await
        }
        "/bluff/new" => Form::on(&mina, route, route, &[("opponent", &jun.id.to_string())]).await,
        "/bluff/{id}/accept" | "/bluff/{id}/decline" | "/bluff/{id}/cancel" => {
            let game = mina.challenge(jun.id).await;
            let player = if route.ends_with("cancel") { &mina } else { &jun };
            Form::on(player, &game, &route.replace("/bluff/{id}", &game), &[]).await
        }
        "/bluff/{id}/move" | "/bluff/{id}/resign" => {
            let game = mina.deal_with(&jun).await;
            let card = jun.get(&game).await.cards().remove(0);
            let typed = [("card", &*card), ("rule", "LOW")];
            Form::on(&jun, &game, &route.replace("/bluff/{id}", &game), &typed).await
        }
        "/challenges/{token}" => {
            let (_, link) = mina.make_link().await;
            Form::on(&jun, &link, &link, &[]).await
        }
        "/players/{id}/block" => Form::on(&mina, &profile, &action, &[]).await,
        "/players/{id}/unblock" => {
            mina.post(&format!("{profile}/block"), &[]).await.is(303);
            Form::on(&mina, &profile, &action, &[]).await
        }
        "/blackjack/{table}" => {
            Form::on(&mina, CASINO, CASINO, &[("action", "bet"), ("bet", "10")]).await
        }
        "/admin/signup" => {
            Form::on(admin, "/admin/invitations", route, &[("signup", "open")]).await
        }
        "/admin/invitations" => {
            Form::on(admin, route, route, &[("days", "1"), ("uses", "1")]).await
        }
        "/admin/invitations/{id}/revoke" => {
            admin.post("/admin/invitations", &[]).await.is(303);
            let id = site.db.number("SELECT max(id) FROM invitations").await;
            Form::on(admin, "/admin/invitations", &route.replace("{id}", &id.to_string()), &[])
                .await
        }
        "/admin/players/{id}" => Form::on(admin, &admin_page, &action, &new_name).await,
        "/admin/players/{id}/reset-link" | "/admin/players/{id}/suspend" => {
            Form::on(admin, &admin_page, &action, &[]).await
        }
        "/admin/players/{id}/restore" => {
            admin.post(&format!("{admin_page}/suspend"), &[]).await.is(303);
            Form::on(admin, &admin_page, &action, &[]).await
        }
        "/admin/seasons" => Form::on(admin, "/admin/seasons?name=Spring", route, &[]).await,
        "/admin/site" => Form::on(admin, route, route, &[("contact", "Room 3")]).await,
        "/admin/players/{id}/grant-admin" | "/admin/players/{id}/lock-name" => {
            Form::on(admin, &admin_page, &action, &[]).await
        }
        "/admin/players/{id}/revoke-admin" | "/admin/players/{id}/unlock-name" => {
            admin
                .post(&action.replace("revoke", "grant").replace("unlock", "lock"), &[])
                .await
                .is(303);
            Form::on(admin, &admin_page, &action, &[]).await
        }
        // It needs a site without an admin, so `setup.rs` sends it twice.
        "/setup/{token}" => return None,
        "/tournaments" => Form::on(admin, route, route, &[("name", "Club night")]).await,
        "/join/{code}" => {
            let door = Tournament::create(admin, &[]).await.door;
            Form::on(&visitor, &door, &door, &new_name).await
        }
        _ if route.starts_with("/tournaments/") || route == "/games/{id}/attack" => {
            tournament_form(site, admin, route, [&mina, &jun], &names[2]).await
        }
        _ if route.starts_with("/accounts/alerts") => alerts_form(&mina, route).await,
        "/auth/kakao/webhook" => return None,
        _ => panic!("add the form of {route} here, or return None if it has no form"),
    })
}

/// The site sends its test to the fake login providers, which answer that the device is gone.
async fn alerts_form(mina: &Client, route: &str) -> Form {
    let (page, devices) = ("/accounts/alerts", "/accounts/alerts/devices");
    let keys = BrowserKeys::random();
    let endpoint = format!("https://fcm.googleapis.com/{}", mina.id);
    let [p256dh, auth] = keys.encoded();
    let subscription = [("endpoint", &*endpoint), ("p256dh", &p256dh), ("auth", &auth)];
    let Some(verb) = route.strip_prefix("/accounts/alerts/devices/{id}/") else {
        return Form::on(mina, page, route, &subscription).await;
    };
    mina.post(devices, &subscription).await.is(303);
    let id = mina.get(page).await.attribute("[data-device]", "data-device");
    Form::on(mina, page, &format!("{devices}/{id}/{verb}"), &[]).await
}

async fn tournament_form(
    site: &Site,
    admin: &Client,
    route: &str,
    [mina, jun]: [&Client; 2],
    nickname: &str,
) -> Form {
    let tournament = Tournament::create(admin, &[("game", "duel")]).await;
    let (path, verb) = (&tournament.path, route.rsplit('/').next().unwrap());
    tournament.enter(mina).await;
    let guest = tournament.guest(site, nickname).await;
    if verb == "attack" {
        tournament.press("start").await;
        eventually("they are paired", async || tournament.game_of(mina).await.is_some()).await;
        let game = tournament.game_of(mina).await.unwrap();
        let card = mina.get(&game).await.cards().remove(0);
        return Form::on(mina, &game, &format!("{game}/attack"), &[("card", &card)]).await;
    }
    // A game that began by itself would add rows while the test counts them.
    for player in [mina, &guest] {
        player.end(path, "pause").await.is(303);
    }
    match verb {
        "pause" | "end" => drop(tournament.press("start").await),
        "open" => drop(tournament.press("close").await),
        _ => {}
    }
    let action =
        route.replace("/tournaments/{id}", path).replace("{player}", &guest.id.to_string());
    match verb {
        "pause" => {
            tournament.enter(jun).await;
            Form::on(jun, path, &action, &[]).await
        }
        "resume" => Form::on(mina, path, &action, &[]).await,
        _ => {
            let new_name = format!("{nickname}x");
            Form::on(admin, &format!("{path}/host"), &action, &[("username", &new_name)]).await
        }
    }
}

fn whole_answer(page: &Page) -> (u16, &str, BTreeSet<&str>, &str) {
    let cookies = page.headers.get_all("set-cookie").iter().map(|line| line.to_str().unwrap());
    let cookies = cookies.filter(|cookie| !cookie.starts_with("last-form"));
    (page.status, page.header("location"), cookies.collect(), &page.body)
}

/// A number that rises with anything that a form can add.
async fn rows_written(site: &Site) -> i64 {
    let tables =
        ["players", "logins", "matches", "events", "invitations", "admin_actions", "flows"];
    let counts = tables.map(|table| format!("(SELECT count(*) FROM {table})"));
    site.db.number(format!("SELECT {}", counts.join(" + "))).await
}

#[test]
fn every_post_form_in_the_templates_has_a_form_id() {
    let form = Regex::new(r#"(?s)<form [^>]*method="post".*?</form>"#).unwrap();
    let mut forms = 0;
    for (path, text) in read_each(Path::new("templates")) {
        for found in form.find_iter(&text) {
            assert!(found.as_str().contains("form_id()"), "{path:?}: {}", found.as_str());
            forms += 1;
        }
    }
    assert!(forms > 20);
}

#[tokio::test]
async fn every_form_that_is_sent_twice_acts_once_and_answers_alike() {
    let (site, _fakes) = social::start(&[]).await;
    let admin = site.admin().await;
    for (take, route) in (1..).zip(roles::post_routes()) {
        let Some(form) = open_form(&site, &admin, route, take).await else { continue };
        // Each copy is the browser as it was before any answer, which is what a second tap sends.
        let [first, second, late] = [(); 3].map(|()| form.browser.copied());
        let taps = tokio::join!(form.send_from(&first), form.send_from(&second));
        let expected = whole_answer(&taps.0);
        assert!([200, 303].contains(&expected.0), "{route}: {}", expected.0);
        assert!(!expected.1.starts_with("/accounts/login"), "{route}");
        assert!(
            !expected
                .2
                .iter()
                .any(|cookie| cookie.contains("already") || cookie.contains("moved-on"))
        );
        assert_eq!(whole_answer(&taps.1), expected, "{route}, at once");

        let rows = rows_written(&site).await;
        assert_eq!(whole_answer(&form.send_from(&late).await), expected, "{route}, later");
        assert_eq!(
            whole_answer(&form.send_from(&first).await),
            expected,
            "{route}, with the new cookies"
        );
        assert_eq!(rows_written(&site).await, rows, "{route}");
        let ends_logged_out = route.contains("logout") || route == "/accounts/delete";
        assert_eq!(!late.get("/how-to-play").await.has("[data-me]"), ends_logged_out, "{route}");
    }
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_double_tap_takes_an_invitations_last_seat_once() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.post("/admin/signup", &[("signup", "invitation")]).await.is(303);
    let made = admin.post("/admin/invitations", &[("uses", "1")]).await;
    let link = admin.follow(&made).await.shared_link();
    let typed = [("username", "mina"), ("password", PASSWORD), ("password_confirm", PASSWORD)];
    let form = Form::on(&site.visitor(), &link, "/accounts/signup", &typed).await;
    let (first, second) = (site.visitor(), site.visitor());
    tokio::join!(form.send_from(&first), form.send_from(&second));
    assert_eq!((first.me().await, second.me().await), (Some(2), Some(2)));
}

#[tokio::test]
async fn a_reload_shows_the_same_reset_link_but_only_to_the_same_login() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let admin = site.admin().await;
    let form = open_form(&site, &admin, "/admin/players/{id}/reset-link", 1).await.unwrap();
    let link = form.send_from(&admin).await.shared_link();
    clock.advance(60 * MINUTE);
    assert_eq!(form.send_from(&admin).await.shared_link(), link);
    site.visitor().get(&link).await.is(200);

    let stored = site.db.bytes("SELECT answer FROM form_answers").await;
    assert!(!String::from_utf8_lossy(&stored).contains("accounts/reset"));
    site.manage(&["admin", "revoke", "boss"]);
    form.send_from(&admin).await.is(403);
    site.manage(&["admin", "grant", "boss"]);
    admin.copied().post("/accounts/logout-everywhere", &[]).await.is(303);
    assert!(form.send_from(&admin).await.location().starts_with("/accounts/login"));
}

#[tokio::test]
async fn an_old_tab_can_do_again_what_another_tab_has_undone() {
    let site = Site::start().await;
    let [mina, _] = site.players(["mina", "jun"]).await;
    let block = Form::on(&mina, "/players/2", "/players/2/block", &[]).await;
    block.send_from(&mina).await.is(303);
    Form::on(&mina, "/players/2", "/players/2/unblock", &[]).await.send_from(&mina).await.is(303);
    block.send_from(&mina).await.is(303);
    mina.get("/players/2").await.says("You have blocked");
}

#[tokio::test]
async fn repeating_a_form_lets_nobody_in() {
    let (site, _fakes) = social::start(&[]).await;
    let admin = site.admin().await;
    for (take, route) in
        (1..).zip(["/accounts/login", "/accounts/reset/{token}", "/accounts/password"])
    {
        let form = open_form(&site, &admin, route, take).await.unwrap();
        let (owner, thief) = (form.browser.copied(), form.browser.copied());
        form.send_from(&owner).await.is(303);
        form.send_from(&thief.with("sec-fetch-site", "cross-site")).await.is(403);
        owner.post("/accounts/logout-everywhere", &[]).await.is(303);
        form.send_from(&thief).await;
        assert_eq!(thief.me().await, None, "{route}");
    }
    let form = open_form(&site, &admin, "/auth/{provider}/name", 9).await.unwrap();
    form.send_from(&form.browser).await.is(303);
    let stranger = site.visitor();
    form.send_from(&stranger).await.is(400);
    assert_eq!(stranger.me().await, None);
}

#[tokio::test]
async fn the_same_values_from_a_later_page_are_a_new_form() {
    let site = Site::start().await;
    let admin = site.admin().await;
    for count in 1..=3 {
        let form = Form::on(&admin, "/admin/invitations", "/admin/invitations", &[]).await;
        form.send_from(&admin).await.is(303);
        assert_eq!(site.db.number("SELECT count(*) FROM invitations").await, count);
    }
}

#[tokio::test]
async fn an_old_tab_does_not_act_for_the_account_that_has_logged_in_since() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let table = jun.get(CASINO).await.position();
    for (page, typed) in [(CASINO, [("bet", "500")]), ("/accounts/delete", [("password", "")])] {
        let old_tab = Form::on(&mina, page, page, &typed).await;
        old_tab.send_from(&jun).await.is(409).says("Another account has logged in");
    }
    assert_eq!(jun.get(CASINO).await.position(), table);
}

#[tokio::test]
async fn a_refused_form_is_tried_again() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let form =
        Form::on(&mina, "/accounts/settings", "/accounts/name", &[("username", "jun")]).await;
    form.send_from(&mina).await.is(422);
    jun.post("/accounts/name", &[("username", "sora")]).await.is(303);
    form.send_from(&mina).await.is(303);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_second_tap_may_reach_another_node() {
    let db = Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"));
    let [mut one, mut two] = [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[]));
    tokio::join!(one.run(), two.run());
    let form = open_form(&one, &one.admin().await, "/accounts/password", 1).await.unwrap();
    let (here, there) = (form.browser.copied(), form.browser.copied().at(&two));
    let taps = tokio::join!(form.send_from(&here), form.send_from(&there));
    assert_eq!(whole_answer(taps.0.is(303)), whole_answer(&taps.1));
    assert!(there.me().await.is_some());
}
