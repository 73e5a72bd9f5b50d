//! After a logout, nothing that the browser still holds opens the last person's account.

use crate::{
    social,
    support::{Client, Form, PASSWORD, Site, Tournament},
};

const LOGIN: &str = "/accounts/login";
const NEW_PASSWORD: [(&str, &str); 2] = [("password", PASSWORD), ("password_confirm", PASSWORD)];

async fn log_out(browser: &Client) {
    Form::on(browser, "/accounts/settings", "/accounts/logout", &[]).await.send().await.is(303);
    assert!(!is_logged_in(browser).await);
}

async fn is_logged_in(browser: &Client) -> bool {
    browser.get("/games/news").await.status == 200
}

async fn login_form(browser: &Client, page: &str, name: &str, password: &str) -> Form {
    Form::on(browser, page, LOGIN, &[("username", name), ("password", password)]).await
}

#[tokio::test]
async fn no_form_in_the_history_of_any_way_in_lets_the_next_person_in() {
    let site = Site::start().await;
    let (browser, mut history) = (site.visitor(), Vec::new());
    let named = |name| [&[("username", name)][..], &NEW_PASSWORD].concat();
    let mut come_and_go = async |form: Form| {
        form.send().await.is(303);
        assert!(is_logged_in(&browser).await);
        history.push(form);
        log_out(&browser).await;
        for form in &history {
            form.send().await.is(409).says("Open the page again");
            assert!(!is_logged_in(&browser).await, "{}", form.action);
        }
    };
    let setup = site.setup_link().unwrap();
    come_and_go(Form::on(&browser, &setup, &setup, &named("boss")).await).await;
    let signup = "/accounts/signup";
    come_and_go(Form::on(&browser, signup, signup, &named("mina")).await).await;
    come_and_go(login_form(&browser, LOGIN, "mina", PASSWORD).await).await;

    let boss = site.visitor();
    boss.log_in("boss", PASSWORD).await;
    let reset = boss.post("/admin/players/2/reset-link", &[]).await.shared_link();
    come_and_go(Form::on(&browser, &reset, &reset, &NEW_PASSWORD).await).await;
    let door = Tournament::create(&boss, &[]).await.door;
    come_and_go(Form::on(&browser, &door, &door, &[("username", "guest")]).await).await;
}

#[tokio::test]
async fn a_right_password_that_was_refused_cannot_be_sent_again_after_its_owner_has_been_here() {
    let site = Site::start().await;
    let [phone] = site.players(["mina"]).await;
    let browser = site.visitor();
    for _ in 0..5 {
        browser.log_in("mina", "a wrong guess").await.is(422);
    }
    let refused = login_form(&browser, LOGIN, "mina", PASSWORD).await;
    refused.send().await.is(429);
    // A restart ends the pause.
    let mut site = site;
    site.run().await;
    browser.log_in("mina", PASSWORD).await.is(303);
    let again = login_form(&browser, "/accounts/login?again=1", "mina", PASSWORD).await;

    phone.post("/accounts/logout-everywhere", &[]).await.is(303);
    for form in [refused, again] {
        form.send().await;
        assert!(!is_logged_in(&browser).await);
    }
    login_form(&browser, LOGIN, "mina", PASSWORD).await.send().await.redirects_to("/");
}

#[tokio::test]
async fn a_name_page_that_was_left_behind_opens_no_account() {
    let (site, _fakes) = social::start(&[]).await;
    for (id, how) in [("1", "second attempt"), ("2", "link"), ("3", "another browser")] {
        let (mut browser, name) = (site.visitor(), format!("player {id}"));
        let page = browser.log_in_with("kakao", id).await.location().to_owned();
        match how {
            "second attempt" => browser.sign_up_with("kakao", id, &name).await,
            "link" => {
                browser.sign_up(&name).await.is(303);
                browser.link("kakao", id).await.is(303);
            }
            _ => site.visitor().sign_up_with("kakao", id, &name).await,
        }
        browser.post("/accounts/logout", &[]).await;
        browser.post(&page, &[("username", "next person")]).await.is(400).says("Start it again");
        assert!(!is_logged_in(&browser).await, "{how}");
    }
}

#[tokio::test]
async fn after_a_logout_every_provider_must_ask_and_an_old_consent_page_leads_nowhere() {
    let (site, _fakes) = social::start(&[]).await;
    let asking = [
        ("google", "prompt=select_account"),
        ("kakao", "prompt=login"),
        ("naver", "auth_type=reauthenticate"),
    ];
    for (provider, parameter) in asking {
        let (mut browser, button) = (site.visitor(), format!("/auth/{provider}"));
        let abandoned = browser.get(&button).await.location().to_owned();
        assert!(!abandoned.contains(parameter));
        browser.sign_up_with(provider, "7", &format!("{provider} fan")).await;
        log_out(&browser).await;

        browser.get(&browser.consent(&abandoned, &[("id", "7")]).await).await.is(400);
        assert!(!is_logged_in(&browser).await);
        assert!(browser.get(&button).await.location().contains(parameter));
    }
}

#[tokio::test]
async fn a_login_never_lands_on_a_download_or_on_deleting_the_account() {
    let site = Site::start().await;
    let night = Tournament::create(&site.admin().await, &[]).await.path;
    let cases = [
        ("/accounts/export", "/accounts/settings"),
        ("/admin/boards/week.csv", "/admin/seasons"),
        (&format!("{night}/results.csv"), &night),
        (&format!("{night}/moves.csv"), &night),
        ("/accounts/delete", "/"),
        ("/games?page=2", "/games?page=2"),
    ];
    for (wanted, landing) in cases {
        let browser = site.visitor();
        let page = browser.get(wanted).await;
        login_form(&browser, page.location(), "boss", PASSWORD)
            .await
            .send()
            .await
            .redirects_to(landing);
    }

    let [browser] = site.players(["mina"]).await;
    browser.post("/accounts/delete", &[]).await.is(303);
    browser.follow(&browser.get("/accounts/delete").await).await.is(200);
    let (signup, typed) =
        ("/accounts/signup", [&[("username", "jun")][..], &NEW_PASSWORD].concat());
    Form::on(&browser, signup, signup, &typed).await.send().await.redirects_to("/");
}

#[tokio::test]
async fn logging_out_in_an_old_tab_of_another_account_logs_this_browser_out() {
    let site = Site::start().await;
    let [browser, juns_phone] = site.players(["mina", "jun"]).await;
    for route in ["/accounts/logout", "/accounts/logout-everywhere"] {
        browser.log_in("mina", PASSWORD).await;
        let old_tab = Form::on(&browser, "/accounts/settings", route, &[]).await;
        browser.log_in("jun", PASSWORD).await;
        old_tab.send().await.redirects_to("/");
        assert!(!is_logged_in(&browser).await && is_logged_in(&juns_phone).await);
    }
}

#[tokio::test]
async fn a_reset_link_that_was_opened_but_not_needed_ends_at_its_players_logout() {
    let site = Site::start().await;
    let ([mina], admin) = (site.players(["mina"]).await, site.admin().await);
    let link =
        admin.post(&format!("/admin/players/{}/reset-link", mina.id), &[]).await.shared_link();
    admin.get(&link).await.is(200);
    log_out(&admin).await;
    log_out(&mina).await;

    mina.get(&link).await.is(200);
    mina.log_in("mina", PASSWORD).await.is(303);
    log_out(&mina).await;
    mina.get(&link).await.is(404);
}
