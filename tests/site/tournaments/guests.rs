//! How far a guest gets, and what becomes of the account.

use crate::{
    roles, social,
    support::{DAY, Night, PASSWORD, Tournament, eventually},
};

const NEW_PASSWORD: [(&str, &str); 2] = [("password", PASSWORD), ("password_confirm", PASSWORD)];

#[tokio::test]
async fn a_guest_is_refused_by_every_route_that_is_not_about_their_night_or_their_account() {
    let night = Night::new(&[]).await;
    let other = Tournament::create(&night.host, &[]).await;
    let [guest] = night.guests(["guest"]).await;
    let own_account =
        ["/accounts/settings", "/accounts/password", "/accounts/export", "/accounts/delete"];
    let mut tried = 0;
    for (method, route) in roles::routes_that_need_a_login() {
        if own_account.contains(&route) || route == "/games/news" {
            continue;
        }
        let path = route.replace("/tournaments/{id}", &other.path).replace("{table}", "casino");
        let path =
            path.replace("{id}", "1").replace("{player}", "1").replace("{provider}", "kakao");
        let page =
            if method == "GET" { guest.get(&path).await } else { guest.post(&path, &[]).await };
        assert!([403, 404].contains(&page.status), "{method} {route}: {}", page.status);
        tried += 1;
    }
    assert!(tried > 40, "{tried}");
    for path in
        ["/rankings", "/rankings/bluff", "/players/1", "/tournaments", "/blackjack/casino/records"]
    {
        for (signup, status) in [("open", 200), ("closed", 403)] {
            night.host.post("/admin/signup", &[("signup", signup)]).await.is(303);
            guest.get(path).await.is(status);
        }
    }
    for path in ["/accounts/login", "/accounts/signup"] {
        guest.follow(&guest.get(path).await).await.says("log out below");
    }
    guest.get("/").await.redirects_to(&night.path);
    assert!(!guest.get(&night.path).await.is(200).has("nav.menu"));
}

#[tokio::test]
async fn a_guest_is_on_no_board_and_in_no_search_or_suggestion() {
    let night = Night::new(&[]).await;
    let [guest] = night.guests(["visitor"]).await;
    for verb in ["suspend", "restore"] {
        night.host.end(&format!("/admin/players/{}", guest.id), verb).await.is(303);
    }
    for path in ["/rankings", "/games/attack", "/games/attack?q=vis", "/bluff/new?q=isit"] {
        assert!(!night.host.get(path).await.is(200).body.contains("visitor"), "{path}");
    }
    night.host.get(&format!("/players/{}", guest.id)).await.is(404).says("guest");
    night.host.try_attack(&guest.id.to_string()).await.is(422);
    night.host.try_attack("random").await.is(422);
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_guest_keeps_the_account_only_where_sign_up_is_open_or_the_host_allowed_it() {
    let night = Night::new(&[]).await;
    let [early, late] = night.guests(["early", "late"]).await;
    early.post("/accounts/password", &NEW_PASSWORD).await.redirects_to("/");
    night.host.post("/admin/signup", &[("signup", "closed")]).await.is(303);
    assert!(!late.get("/accounts/settings").await.is(200).has("[name=password]"));
    late.post("/accounts/password", &NEW_PASSWORD).await.is(403);
    late.get("/rankings").await.is(403);

    Tournament::create(&night.host, &[("keep", "on")]).await.enter(&late).await;
    night.clock.advance(DAY);
    late.post("/accounts/password", &NEW_PASSWORD).await.redirects_to("/");
    late.get("/rankings").await.says("early").says("late");
    night.site.visitor().log_in("late", PASSWORD).await.redirects_to("/");
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_provider_keeps_the_account_too() {
    let (site, _fakes) = social::start(&[]).await;
    let guest = Tournament::create(&site.admin().await, &[]).await.guest(&site, "mina").await;
    guest.link("kakao", "7").await.is(303);
    guest.get("/rankings").await.is(200).says("mina");
}

#[tokio::test]
async fn a_guest_is_erased_after_seven_days_and_the_results_keep_the_nickname() {
    let night = Night::new(&[]).await;
    let [stays, leaves] = night.guests(["stays", "leaves"]).await;
    night.play_one_round(&[&leaves, &stays]).await;
    night.until_phase(3, "FINISHED").await;
    let export = stays.get("/accounts/export").await.json();
    assert!(export["tournaments"][0]["place"] == 1 && export["account"]["guest_until"].is_string());
    leaves.post("/accounts/delete", &[]).await.redirects_to("/");

    night.clock.advance(7 * DAY - 3600);
    stays.get(&night.path).await.is(200);
    night.clock.advance(3600);
    eventually("the guest is erased", async || stays.get(&night.path).await.status == 303).await;
    let results = night.host.get(&night.path).await;
    assert_eq!(results.texts(".standings .name"), ["stays", "A former player"]);
    night.site.players(["stays"]).await;
    night.site.manage(&["check"]);
}
