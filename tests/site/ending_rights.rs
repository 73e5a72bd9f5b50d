//! No link, permission or poll outlives the right that it came from.

use crate::support::{Client, DAY, Form, PASSWORD, Site, Tournament, until_polls_are_open};

async fn reset_link(admin: &Client, player: &Client) -> String {
    admin.post(&format!("/admin/players/{}/reset-link", player.id), &[]).await.shared_link()
}

async fn invitation(admin: &Client) -> String {
    admin.follow(&admin.post("/admin/invitations", &[]).await).await.shared_link()
}

#[tokio::test]
async fn an_admins_links_end_however_they_lose_their_rights() {
    let site = Site::start().await;
    let (boss, [mina]) = (site.admin().await, site.players(["mina"]).await);
    boss.post("/admin/signup", &[("signup", "invitation")]).await;
    let (own_reset, own_invitation) = (reset_link(&boss, &mina).await, invitation(&boss).await);
    for way in ["revoke-admin", "suspend", "command", "delete"] {
        let (mut helper, name) = (site.visitor(), format!("by {way:.6}"));
        let typed = [("username", &*name), ("password", PASSWORD), ("password_confirm", PASSWORD)];
        Form::on(&helper, &own_invitation, "/accounts/signup", &typed).await.send().await.is(303);
        helper.identify().await;
        site.manage(&["admin", "grant", &name]);
        let links = [reset_link(&helper, &boss).await, invitation(&helper).await];
        let open = async || {
            [site.visitor().get(&links[0]).await.status, site.visitor().get(&links[1]).await.status]
        };
        assert_eq!(open().await, [200, 200]);
        match way {
            "command" => drop(site.manage(&["admin", "revoke", &name])),
            "delete" => drop(helper.post("/accounts/delete", &[]).await),
            verb => drop(boss.end(&format!("/admin/players/{}", helper.id), verb).await),
        }
        assert_eq!(open().await, [404, 403], "{way}");
    }
    site.visitor().get(&own_reset).await.is(200);
    site.manage(&["check"]);
}

#[tokio::test]
async fn an_admin_sees_the_open_reset_links_and_revokes_one() {
    let site = Site::start().await;
    let (boss, [mina, jun]) = (site.admin().await, site.players(["mina", "jun"]).await);
    let link = reset_link(&boss, &mina).await;
    site.manage(&["admin", "reset-link", "jun"]);
    let listed =
        async || boss.get("/admin/players").await.numbers("[data-reset-link]", "data-reset-link");
    assert_eq!(listed().await, [mina.id, jun.id]);

    let page = format!("/admin/players/{}", mina.id);
    boss.get(&page).await.says("Made by boss");
    Form::on(&boss, &page, &format!("{page}/revoke-reset-link"), &[]).await.send().await.is(303);
    assert_eq!(listed().await, [jun.id]);
    site.visitor().get(&link).await.is(404);
    boss.get("/admin/log").await.says("Reset link revoked");
}

#[tokio::test]
async fn a_guest_who_was_removed_stays_out_of_a_closed_site() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.post("/admin/signup", &[("signup", "closed")]).await;
    let night = Tournament::create(&admin, &[("keep", "on")]).await;
    let (removed, welcome) = (night.guest(&site, "rude").await, night.guest(&site, "kind").await);
    night.press(&format!("players/{}/remove", removed.id)).await;
    for (guest, status) in [(removed, 403), (welcome, 303)] {
        let form = [("password", PASSWORD), ("password_confirm", PASSWORD)];
        guest.post("/accounts/password", &form).await.is(status);
    }
}

#[tokio::test]
async fn a_set_up_link_lasts_a_day() {
    let mut site = Site::start().await;
    let (link, clock) = (site.setup_link().unwrap(), site.new_clock());
    for (seconds, status) in [(DAY - 600, 200), (1200, 404)] {
        site.kill();
        clock.advance(seconds);
        site.run_on(&clock).await;
        site.visitor().get(&link).await.is(status);
    }
}

#[tokio::test]
async fn every_poll_that_began_before_a_logout_answers_401() {
    let mut site = Site::prepare_migrated(&[]).await;
    let metrics = site.run_with_metrics().await;
    let (admin, [mina, jun]) = (site.admin().await, site.players(["mina", "jun"]).await);
    let night = Tournament::create(&admin, &[]).await.path;
    let (duel, bluff) = (mina.attack(&jun).await, mina.deal_with(&jun).await);
    for logout in ["/accounts/logout", "/accounts/logout-everywhere"] {
        mina.log_in("mina", PASSWORD).await;
        let news = mina.get("/games/news").await.json()["news"].take();
        let polls = [
            format!("/games/news?wait=25&since={news}"),
            format!("{duel}/status?wait=25"),
            format!("{bluff}/status?wait=25&since={}", mina.status(&bluff).await["version"]),
            format!("{night}/status?wait=25&since={}", mina.status(&night).await["version"]),
        ];
        let waiting = futures_util::future::join_all(polls.iter().map(|poll| mina.get(poll)));
        let (answers, ()) = tokio::join!(waiting, async {
            until_polls_are_open(&metrics, polls.len()).await;
            mina.post(logout, &[]).await.is(303);
            jun.attack(&mina).await;
        });
        assert_eq!(answers.iter().map(|answer| answer.status).collect::<Vec<_>>(), [401; 4]);
    }
}
