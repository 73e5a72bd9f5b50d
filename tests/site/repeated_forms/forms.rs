//! How a browser comes to each form of the site.

use crate::support::{
    BrowserKeys, CASINO, Class, Client, Form, PASSWORD, Site, Tournament, eventually,
};

const NEW_PASSWORD: &str = "ivory and gold";

/// Brings a new player to the form that posts to this route. Returns `None` for a route that no
/// form of the site posts to.
pub async fn open_form(site: &Site, admin: &Client, route: &str, take: usize) -> Option<Form> {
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
        "/bluff/new" => {
            let (page, opponent) = ("/bluff/new?q=j", jun.id.to_string());
            Form::on(&mina, page, route, &[("opponent", &opponent)]).await
        }
        "/bluff/seek/cancel" => Form::on(&mina, &mina.challenge("live").await, route, &[]).await,
        "/daily" => {
            Form::on(&mina, route, route, &[("card", &mina.get(route).await.cards()[0])]).await
        }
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
        "/admin/players/{id}/revoke-reset-link" => {
            admin.post(&format!("{admin_page}/reset-link"), &[]).await.is(200);
            Form::on(admin, &admin_page, &action, &[]).await
        }
        "/admin/players/{id}/restore" => {
            admin.post(&format!("{admin_page}/suspend"), &[]).await.is(303);
            Form::on(admin, &admin_page, &action, &[]).await
        }
        "/admin/seasons" => Form::on(admin, "/admin/seasons?name=Spring", route, &[]).await,
        "/admin/site" => Form::on(admin, route, route, &[("contact", "Room 3")]).await,
        "/admin/words" => Form::on(admin, route, route, &[("blocked", "outcast")]).await,
        "/admin/players/{id}/grant-admin"
        | "/admin/players/{id}/grant-host"
        | "/admin/players/{id}/lock-name" => Form::on(admin, &admin_page, &action, &[]).await,
        "/admin/players/{id}/revoke-admin"
        | "/admin/players/{id}/revoke-host"
        | "/admin/players/{id}/unlock-name" => {
            admin
                .post(&action.replace("revoke", "grant").replace("unlock", "lock"), &[])
                .await
                .is(303);
            Form::on(admin, &admin_page, &action, &[]).await
        }
        // It needs a site without an admin, so `setup.rs` sends it twice.
        "/setup/{token}" => return None,
        // A second download is logged like the first, and `handover/` sends an upload twice.
        "/admin/backup" | "/setup/{token}/restore" => return None,
        // It needs a final, so `tournaments/audience.rs` sends it twice.
        "/tournaments/{id}/guess" => return None,
        "/tournaments" => Form::on(admin, route, route, &[("name", "Club night")]).await,
        "/join/{code}" => {
            let door = Tournament::create(admin, &[]).await.door;
            Form::on(&visitor, &door, &door, &new_name).await
        }
        "/seats/{token}" => {
            let tournament = Tournament::create(admin, &[]).await;
            let seat = format!(
                "{}/players/{}",
                tournament.path,
                tournament.guest(site, &names[2]).await.id
            );
            let link = admin.end(&seat, "seat-link").await.shared_link();
            Form::on(&visitor, &link, &link, &[]).await
        }
        _ if route.starts_with("/tournaments/") || route == "/games/{id}/attack" => {
            tournament_form(site, admin, route, [&mina, &jun], &names[2]).await
        }
        _ if route.starts_with("/accounts/alerts") => alerts_form(&mina, route).await,
        "/classes" => Form::on(admin, route, route, &[("name", "3-2")]).await,
        // The scanned slip's form posts to `/slip`.
        "/auth/kakao/webhook" | "/slip/{code}" => return None,
        _ if route.starts_with("/class") || route == "/slip" => {
            class_form(admin, route, (&mina, &names[0]), &visitor).await
        }
        _ => panic!("add the form of {route} here, or return None if it has no form"),
    })
}

async fn class_form(
    admin: &Client,
    route: &str,
    (mina, name): (&Client, &str),
    visitor: &Client,
) -> Form {
    let class = Class::create(admin, "3-2", "1 김민수").await;
    let player = if route.contains("/members/") { mina.id } else { class.pupil_ids().await[0] };
    let action =
        route.replace("/classes/{id}", &class.path).replace("{player}", &player.to_string());
    let (mut page, mut typed) =
        (class.path.clone(), vec![("roster", "2 이서연"), ("confirm", "on")]);
    if route.contains("/pupils/") {
        page = format!("{page}/pupils/{player}");
    }
    let other = Class::create(admin, "3-3", "2 박솔").await;
    let nickname = admin.get(&format!("/players/{player}")).await.texts("h1").concat();
    match route.rsplit('/').next().unwrap() {
        "slip" => {
            return Form::on(visitor, route, route, &[("code", &class.print_slips().await[0])])
                .await;
        }
        "{token}" => {
            let link = class.link().await;
            return Form::on(mina, &link, &link, &[]).await;
        }
        "remove" => drop(class.post("teachers", &[("username", name)]).await),
        "reopen" => drop(class.post("archive", &[]).await),
        "erase" => {
            typed = vec![("confirm", if route.contains("/pupils/") { &nickname } else { "3-2" })]
        }
        _ => typed.extend([("username", name), ("to", &other.id), ("all", "on")]),
    }
    Form::on(admin, &page, &action, &[&typed[..], &[("name", "김민서")]].concat()).await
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
    let tournament = Tournament::create(admin, &[("game", "duel"), ("teams", "2")]).await;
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
        "reactions-on" => drop(tournament.press("reactions-off").await),
        "open" => drop(tournament.press("close").await),
        "hold" | "continue" => {
            tournament.press("start").await;
            tournament.press(if verb == "hold" { "continue" } else { "hold" }).await;
        }
        "void" | "again" | "unvoid" => {
            tournament.press("cancel").await;
            tournament.press(if verb == "unvoid" { "void" } else { "unvoid" }).await;
        }
        "honour" => {
            site.visitor()
                .post(&tournament.door, &[("username", "robot"), ("simulated", "on")])
                .await
                .is(303);
        }
        "readmit" => drop(tournament.press(&format!("players/{}/remove", guest.id)).await),
        "show" => drop(tournament.press(&format!("players/{}/hide", mina.id)).await),
        "discard" => {
            let controls = admin.end(path, "rehearse").await.location().to_owned();
            return Form::on(admin, &controls, &controls.replace("host", verb), &[]).await;
        }
        _ => {}
    }
    let player = if verb == "show" { mina.id } else { guest.id };
    let action = route.replace("/tournaments/{id}", path).replace("{player}", &player.to_string());
    match verb {
        "react" => Form::on(mina, path, &action, &[("reaction", "clap")]).await,
        "team" | "name-team" => {
            let typed = [("team", "1"), ("name", "Tigers")];
            Form::on(admin, &format!("{path}/host"), &action, &typed).await
        }
        "pause" | "leave" | "warm-up" => {
            tournament.enter(jun).await;
            Form::on(jun, path, &action, &[]).await
        }
        "edit" => Form::on(admin, &action, &action, &[("minutes", "9")]).await,
        "resume" => Form::on(mina, path, &action, &[]).await,
        _ => {
            let new_name = format!("{nickname}x");
            Form::on(admin, &format!("{path}/host"), &action, &[("username", &new_name)]).await
        }
    }
}
