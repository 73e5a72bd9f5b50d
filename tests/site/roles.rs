//! Every route against every role.

use std::{collections::BTreeSet, path::Path};

use regex::Regex;

use crate::{
    social,
    support::{Class, Client, Site, Tournament, read_all},
};

/// `login` is a 303 to the login page. Forms are sent with a valid move and nothing else.
/// A game or link is a waiting one of the attacker's, and `{id}` of a player is the defender.
/// So the defender is an admin for the one row after `grant-admin`.
/// To move or resign in, a bluff match is dealt, and it is the defender's turn.
/// The attacker and the defender have joined the tournament. `tournaments/guests.rs` tries a guest,
/// and `classes/privacy.rs` pupils and teachers.
const TABLE: &str = "
    method route                           stranger third attacker defender suspended admin
    GET  /                                 200   200 200 200 200   200
    GET  /how-to-play                      200   200 200 200 200   200
    GET  /privacy                          200   200 200 200 200   200
    GET  /language                         303   303 303 303 303   303
    GET  /manifest.webmanifest             200   200 200 200 200   200
    GET  /favicon.ico                      200   200 200 200 200   200
    GET  /robots.txt                       200   200 200 200 200   200
    GET  /static/{version}/{*name}         200   200 200 200 200   200
    GET  /healthz                          200   200 200 200 200   200
    GET  /readyz                           200   200 200 200 200   200
    GET  /metrics                          404   404 404 404 404   404
    GET  /accounts/signup                  200   303 303 303 200   303
    POST /accounts/signup                  422   422 422 422 422   422
    GET  /accounts/login                   200   303 303 303 200   303
    POST /accounts/login                   422   422 422 422 422   422
    GET  /accounts/settings                login 200 200 200 login 200
    GET  /accounts/avatar                  303   303 303 303 303   303
    POST /accounts/avatar                  login 422 422 422 login 422
    GET  /accounts/presence                303   303 303 303 303   303
    POST /accounts/presence                login 422 422 422 login 422
    GET  /accounts/name                    303   303 303 303 303   303
    POST /accounts/name                    login 422 422 422 login 422
    GET  /accounts/password                303   303 303 303 303   303
    POST /accounts/password                login 422 422 422 login 422
    GET  /accounts/export                  login 200 200 200 login 200
    GET  /service-worker.js                200   200 200 200 200   200
    GET  /accounts/alerts                  login 200 200 200 login 200
    POST /accounts/alerts                  login 303 303 303 login 303
    GET  /accounts/alerts/devices          login 200 200 200 login 200
    POST /accounts/alerts/devices          login 422 422 422 login 422
    POST /accounts/alerts/devices/{id}/test   login 303 303 303 login 303
    POST /accounts/alerts/devices/{id}/remove login 303 303 303 login 303
    GET  /accounts/delete                  login 200 200 200 login 200
    GET  /accounts/reset/{token}           404   404 404 404 404   404
    POST /accounts/reset/{token}           404   404 404 404 404   404
    GET  /setup/{token}                    404   404 404 404 404   404
    POST /setup/{token}                    404   404 404 404 404   404
    POST /setup/{token}/restore            404   404 404 404 404   404
    GET  /auth/{provider}                  303   303 303 303 303   303
    GET  /auth/{provider}/callback         400   400 400 400 400   400
    GET  /auth/{provider}/name             400   303 303 303 400   303
    POST /auth/{provider}/name             400   303 303 303 400   303
    POST /auth/{provider}/link             login 200 200 200 login 200
    GET  /auth/{provider}/unlink           303   303 303 303 303   303
    POST /auth/{provider}/unlink           login 303 303 303 login 303
    GET  /auth/{provider}/symbol           200   200 200 200 200   200
    GET  /auth/kakao/webhook               401   401 401 401 401   401
    POST /auth/kakao/webhook               401   401 401 401 401   401
    GET  /games                            login 200 200 200 login 200
    GET  /games/attack                     login 200 200 200 login 200
    POST /games/attack                     login 422 422 422 login 422
    GET  /games/news                       401   200 200 200 401   200
    GET  /games/{id}                       login 404 200 200 login 404
    GET  /games/{id}/status                401   404 200 200 401   404
    GET  /games/{id}/attack                303   303 303 303 303   303
    POST /games/{id}/attack                login 404 404 404 login 404
    GET  /games/{id}/counter               303   303 303 303 303   303
    POST /games/{id}/counter               login 404 403 303 login 404
    GET  /games/{id}/cancel                303   303 303 303 303   303
    POST /games/{id}/cancel                login 404 303 403 login 404
    GET  /games/{id}/decline               303   303 303 303 303   303
    POST /games/{id}/decline               login 404 403 303 login 404
    GET  /bluff/new                        login 200 200 200 login 200
    POST /bluff/new                        login 422 422 422 login 422
    GET  /bluff/seek                       login 200 200 200 login 200
    POST /bluff/seek/cancel                login 303 303 303 login 303
    GET  /daily                            login 200 200 200 login 200
    POST /daily                            login 422 422 422 login 422
    GET  /bluff/{id}                       login 404 200 200 login 404
    GET  /bluff/{id}/status                401   404 200 200 401   404
    GET  /bluff/{id}/accept                303   303 303 303 303   303
    POST /bluff/{id}/accept                login 404 403 303 login 404
    GET  /bluff/{id}/cancel                303   303 303 303 303   303
    POST /bluff/{id}/cancel                login 404 303 403 login 404
    GET  /bluff/{id}/decline               303   303 303 303 303   303
    POST /bluff/{id}/decline               login 404 403 303 login 404
    GET  /bluff/{id}/move                  303   303 303 303 303   303
    POST /bluff/{id}/move                  login 404 403 303 login 404
    GET  /bluff/{id}/resign                303   303 303 303 303   303
    POST /bluff/{id}/resign                login 404 303 303 login 404
    GET  /challenges/{token}               200   200 303 200 200   200
    POST /challenges/{token}               login 303 303 303 login 303
    GET  /results/{id}/{token}             404   404 404 404 404   404
    GET  /join                             200   200 200 200 200   200
    GET  /join/{code}                      200   200 303 303 200   200
    POST /join/{code}                      422   303 303 303 422   303
    GET  /tournaments                      200   200 200 200 200   200
    POST /tournaments                      login 403 403 403 login 422
    GET  /tournaments/{id}                 login 200 200 200 login 200
    GET  /tournaments/{id}/screen          login 200 200 200 login 200
    GET  /tournaments/{id}/status          401   200 200 200 401   200
    GET  /tournaments/{id}/host            login 403 403 403 login 200
    GET  /tournaments/{id}/results.csv     login 403 403 403 login 200
    GET  /tournaments/{id}/report          login 403 403 403 login 200
    GET  /tournaments/{id}/moves.csv       login 403 403 403 login 200
    POST /tournaments/{id}/pause           login 403 303 303 login 403
    POST /tournaments/{id}/resume          login 403 303 303 login 403
    POST /tournaments/{id}/warm-up         login 403 303 303 login 403
    POST /tournaments/{id}/guess           login 403 422 422 login 403
    POST /tournaments/{id}/react           login 403 422 422 login 403
    POST /tournaments/{id}/leave           login 403 303 303 login 403
    GET  /tournaments/{id}/edit            login 403 403 403 login 200
    POST /tournaments/{id}/edit            login 403 403 403 login 303
    POST /tournaments/{id}/name-team       login 403 403 403 login 422
    POST /tournaments/{id}/players/{player}/team login 403 403 403 login 422
    POST /tournaments/{id}/reactions-off   login 403 403 403 login 303
    POST /tournaments/{id}/reactions-on    login 403 403 403 login 303
    POST /tournaments/{id}/hold            login 403 403 403 login 303
    POST /tournaments/{id}/void            login 403 403 403 login 303
    POST /tournaments/{id}/unvoid          login 403 403 403 login 303
    POST /tournaments/{id}/honour          login 403 403 403 login 303
    POST /tournaments/{id}/again           login 403 403 403 login 303
    POST /tournaments/{id}/rehearse        login 403 403 403 login 303
    POST /tournaments/{id}/discard         login 403 403 403 login 404
    POST /tournaments/{id}/start           login 403 403 403 login 303
    POST /tournaments/{id}/continue        login 403 403 403 login 303
    POST /tournaments/{id}/extend          login 403 403 403 login 303
    POST /tournaments/{id}/end             login 403 403 403 login 303
    POST /tournaments/{id}/cancel          login 403 403 403 login 303
    POST /tournaments/{id}/close           login 403 403 403 login 303
    POST /tournaments/{id}/open            login 403 403 403 login 303
    POST /tournaments/{id}/players/{player}/remove login 403 403 403 login 303
    POST /tournaments/{id}/players/{player}/rename login 403 403 403 login 404
    POST /tournaments/{id}/players/{player}/readmit login 403 403 403 login 303
    POST /tournaments/{id}/players/{player}/hide login 403 403 403 login 303
    POST /tournaments/{id}/players/{player}/show login 403 403 403 login 303
    POST /tournaments/{id}/players/{player}/seat-link login 403 403 403 login 404
    GET  /seats/{token}                    404   404 404 404 404   404
    POST /seats/{token}                    404   404 404 404 404   404
    GET  /classes                          login 200 200 200 login 200
    POST /classes                          login 403 403 403 login 422
    GET  /classes/{id}                     login 404 404 404 login 200
    GET  /classes/{id}/rankings            login 404 404 404 login 200
    GET  /classes/{id}/roster              303   303 303 303 303   303
    POST /classes/{id}/roster              login 404 404 404 login 422
    GET  /classes/{id}/slips               303   303 303 303 303   303
    POST /classes/{id}/slips               login 404 404 404 login 200
    POST /classes/{id}/logout              login 404 404 404 login 303
    GET  /classes/{id}/move                303   303 303 303 303   303
    POST /classes/{id}/move                login 404 404 404 login 422
    GET  /classes/{id}/pupils/{player}     login 404 404 404 login 200
    POST /classes/{id}/pupils/{player}     login 404 404 404 login 422
    POST /classes/{id}/pupils/{player}/release login 404 404 404 login 200
    POST /classes/{id}/pupils/{player}/erase login 404 404 404 login 303
    GET  /classes/{id}/teachers            303   303 303 303 303   303
    POST /classes/{id}/teachers            login 403 403 403 login 422
    POST /classes/{id}/members/{player}/remove login 404 404 404 login 303
    POST /classes/{id}/link                login 404 404 404 login 303
    POST /classes/{id}/archive             login 404 404 404 login 303
    POST /classes/{id}/reopen              login 404 404 404 login 303
    POST /classes/{id}/erase               login 404 404 404 login 303
    GET  /class-links/{token}              login 404 404 404 login 404
    POST /class-links/{token}              login 404 404 404 login 404
    GET  /slip                             200   200 200 200 200   200
    POST /slip                             422   422 422 422 422   422
    GET  /slip/{code}                      422   422 422 422 422   422
    POST /slip/{code}                      422   422 422 422 422   422
    GET  /rankings                         200   200 200 200 200   200
    GET  /rankings/me                      login 200 200 200 login 200
    GET  /rankings/week                    200   200 200 200 200   200
    GET  /rankings/week/me                 login 200 200 200 login 200
    GET  /rankings/bluff                   200   200 200 200 200   200
    GET  /rankings/bluff/me                login 200 200 200 login 200
    GET  /rankings/season                  200   200 200 200 200   200
    GET  /rankings/season/me               login 200 200 200 login 200
    GET  /rankings/cup                     200   200 200 200 200   200
    GET  /rankings/cup/me                  login 200 200 200 login 200
    GET  /seasons                          200   200 200 200 200   200
    GET  /seasons/{id}                     200   200 200 200 200   200
    GET  /seasons/{id}/me                  login 200 200 200 login 200
    GET  /seasons/{id}/{game}              200   200 200 200 200   200
    GET  /seasons/{id}/{game}/me           login 200 200 200 login 200
    GET  /players/{id}                     200   200 200 200 200   200
    POST /players/{id}/block               login 303 303 422 login 303
    POST /players/{id}/unblock             login 303 303 303 login 303
    GET  /blackjack/{table}                login 200 200 200 login 200
    POST /blackjack/{table}                login 303 303 303 login 303
    GET  /blackjack/{table}/records        200   200 200 200 200   200
    GET  /admin                            login 403 403 403 login 200
    GET  /admin/games                      login 403 403 403 login 200
    GET  /admin/log                        login 403 403 403 login 200
    GET  /admin/seasons                    login 403 403 403 login 200
    POST /admin/seasons                    login 403 403 403 login 422
    GET  /admin/boards/{file}              login 403 403 403 login 200
    GET  /admin/backup                     login 403 403 403 login 200
    POST /admin/backup                     login 403 403 403 login 200
    GET  /admin/site                       login 403 403 403 login 200
    POST /admin/site                       login 403 403 403 login 303
    GET  /admin/words                      login 403 403 403 login 200
    POST /admin/words                      login 403 403 403 login 303
    POST /admin/signup                     login 403 403 403 login 422
    GET  /admin/invitations                login 403 403 403 login 200
    POST /admin/invitations                login 403 403 403 login 303
    GET  /admin/invitations/{id}           login 403 403 403 login 303
    POST /admin/invitations/{id}/revoke    login 403 403 403 login 303
    GET  /admin/players                    login 403 403 403 login 200
    GET  /admin/players/{id}               login 403 403 403 login 200
    POST /admin/players/{id}               login 403 403 403 login 422
    POST /admin/players/{id}/revoke-reset-link login 403 403 403 login 303
    POST /admin/players/{id}/reset-link    login 403 403 403 login 200
    POST /admin/players/{id}/lock-name     login 403 403 403 login 303
    POST /admin/players/{id}/unlock-name   login 403 403 403 login 303
    POST /admin/players/{id}/grant-host    login 403 403 403 login 303
    POST /admin/players/{id}/revoke-host   login 403 403 403 login 303
    POST /admin/players/{id}/grant-admin   login 403 403 403 login 303
    POST /admin/players/{id}/revoke-admin  login 403 403 303 login 303
    POST /admin/players/{id}/restore       login 403 403 403 login 303
    POST /admin/players/{id}/suspend       login 403 403 403 login 303
    POST /accounts/logout                  303   303 303 303 303   303
    POST /accounts/logout-everywhere       login 303 303 303 login 303
    POST /accounts/delete                  login 303 303 303 login 303";

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    TABLE.lines().skip(2).map(|line| line.split_whitespace().collect())
}

pub fn all_routes() -> impl Iterator<Item = (&'static str, &'static str)> {
    rows().map(|row| (row[0], row[1]))
}

pub fn post_routes() -> impl Iterator<Item = &'static str> {
    rows().filter(|row| row[0] == "POST").map(|row| row[1])
}

pub fn routes_that_need_a_login() -> impl Iterator<Item = (&'static str, &'static str)> {
    rows()
        .filter(|row| ["login", "401"].contains(&row[2]) && row[3] != "401")
        .map(|row| (row[0], row[1]))
}

/// The six roles, in the table's order. The suspended player was an admin, and is suspended
/// directly so that their login still exists.
async fn cast(site: &Site, take: usize) -> [Client; 6] {
    let names =
        ["third", "attacker", "defender", "suspended", "boss"].map(|role| format!("{role}{take}"));
    let [third, attacker, defender, suspended, admin] =
        site.players(names.each_ref().map(String::as_str)).await;
    site.db
        .execute(format!("UPDATE players SET is_admin = TRUE WHERE id >= {}", suspended.id))
        .await;
    let sql = format!("UPDATE players SET status = 'SUSPENDED' WHERE id = {}", suspended.id);
    site.db.execute(sql).await;
    [site.visitor(), third, attacker, defender, suspended, admin]
}

#[test]
fn the_table_has_every_route() {
    let source = read_all(Path::new("src"));
    let route =
        Regex::new(r#"\.route\([ \n]*"([^"]+)",((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)"#).unwrap();
    let other_method = Regex::new(r"(^|[ .])(put|patch|delete|any|on|[a-z]+_service)\(").unwrap();
    assert!([".nest", ".route_service"].iter().all(|way| !source.contains(way)));
    let mut routed = BTreeSet::new();
    for found in route.captures_iter(&source) {
        let methods = [("GET", "get("), ("GET", "back()"), ("POST", "post(")];
        assert!(
            !other_method.is_match(&found[2]),
            "the table knows only GET and POST: {}",
            &found[0]
        );
        let used = methods.iter().filter(|(_, call)| found[2].contains(call));
        routed.extend(used.map(|(method, _)| format!("{method} {}", &found[1])));
    }
    assert_eq!(route.find_iter(&source).count(), source.matches(".route(").count());
    assert_eq!(routed, rows().map(|row| row[..2].join(" ")).collect());
}

#[tokio::test]
async fn every_role_gets_what_the_table_says() {
    let (site, _fakes) = social::start(&[("RATE_LIMITS", "off")]).await;
    let mut roles = cast(&site, 0).await;
    for (take, row) in rows().enumerate() {
        let (method, route) = (row[0], row[1]);
        if route.starts_with("/accounts/logout") || (method, route) == ("POST", "/accounts/delete")
        {
            roles = cast(&site, take).await;
        }
        let [_, _, attacker, defender, _, admin] = &roles;
        let mut route_here = route.replace("{player}", &defender.id.to_string());
        if route.contains("/tournaments/") || route == "/join/{code}" {
            let tournament = Tournament::create(admin, &[]).await;
            for player in [attacker, defender] {
                tournament.enter(player).await;
                // Nobody is paired, so the other rows find no game in their way.
                player.end(&tournament.path, "pause").await.is(303);
            }
            route_here = route_here.replace("/tournaments/{id}", &tournament.path);
            route_here = route_here.replace("/join/{code}", &tournament.door);
        }
        if route.starts_with("/classes/") {
            let class = Class::create(admin, "3-2", "1 김민수").await;
            let pupil = class.pupil_ids().await[0].to_string();
            route_here = route.replace("/classes/{id}", &class.path).replace("{player}", &pupil);
        }
        if route == "/seasons" {
            for name in ["Spring", "Autumn"] {
                admin.post("/admin/seasons", &[("name", name)]).await.is(303);
            }
        }
        route_here =
            route_here.replace("/seasons/{id}", "/seasons/1").replace("{file}", "week.csv");
        let mut answers = Vec::new();
        for role in &roles {
            let mut path = route_here.replace("{provider}", "kakao").replace("{table}", "casino");
            path = path.replace("{game}", "bluff");
            let (mut game, mut card) = (None, String::new());
            if route.starts_with("/games/{id}") {
                let game = game.insert(attacker.attack(defender).await);
                card = defender.get(game).await.cards().remove(0);
                path = path.replace("/games/{id}", game);
            } else if route.starts_with("/bluff/{id}") {
                let game = game.insert(attacker.challenge(defender.id).await);
                if route.ends_with("move") || route.ends_with("resign") {
                    defender.end(game, "accept").await.is(303);
                    card = defender.get(game).await.cards().remove(0);
                }
                path = path.replace("/bluff/{id}", game);
            } else if route.starts_with("/challenges") {
                let (made, link) = attacker.make_link().await;
                (game, path) = (Some(made), link);
            }
            let path =
                path.replace("{id}", &defender.id.to_string()).replace("{*name}", "css/site.css");
            let path = path.replace(['{', '}'], "");

            let before = match &game {
                Some(game) => attacker.status(game).await,
                None => serde_json::Value::Null,
            };
            let version = before["version"].to_string();
            let page = match method {
                "GET" => role.get(&path).await,
                _ => {
                    role.post(&path, &[("card", &card), ("rule", "LOW"), ("version", &version)])
                        .await
                }
            };
            let to_login = page.header("location").starts_with("/accounts/login");
            answers.push(if to_login { "login".into() } else { page.status.to_string() });
            if let Some(game) = game {
                let moved = attacker.status(&game).await != before;
                let may_move = method == "POST"
                    && !route.starts_with("/challenges")
                    && page.status == 303
                    && !to_login;
                assert_eq!(moved, may_move, "{method} {route}");
                attacker.end(&game, "cancel").await;
                attacker.end(&game, "resign").await;
            }
        }
        assert_eq!(answers, row[2..], "{method} {route}");
    }
}
