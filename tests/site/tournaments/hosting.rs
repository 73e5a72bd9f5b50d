//! Making a tournament, the host's buttons, and the spreadsheet.

use cardduel::internal::Time;

use crate::support::{Night, Site, Tournament, eventually};

#[tokio::test]
async fn bad_settings_are_named_and_nothing_typed_is_lost() {
    let site = Site::start().await;
    let host = site.admin().await;
    let cases = [
        ("name", " ", "1 to 40"),
        ("game", "chess", "Choose the bluff match"),
        ("minutes", "0", "1 to 180"),
        ("minutes", "181", "1 to 180"),
        ("move_seconds", "4", "5 to 120"),
        ("move_seconds", "121", "5 to 120"),
        ("final", "3", "2 or 4"),
        ("names", "secret", "typed or generated"),
        ("starts_at", "2020-01-01T10:00", "coming year"),
    ];
    for (field, typed, why) in cases {
        let page = host.post("/tournaments", &[("name", "<Club>"), (field, typed)]).await;
        assert_eq!(
            page.is(422).says(why).field("name"),
            if field == "name" { " " } else { "<Club>" }
        );
    }
    assert_eq!(site.db.number("SELECT count(*) FROM tournaments").await, 0);
    let tournament = Tournament::create(&host, &[("minutes", " ３０")]).await;
    assert_eq!(tournament.state().await["seconds_left"], 1800);
    host.get("/").await.says("Club night");
}

#[tokio::test]
async fn each_button_acts_once_and_is_logged() {
    let night = Night::new(&[]).await;
    let [mina] = night.guests(["mina"]).await;
    night.host.end(&night.path, "start").await.is(422).says("two players");
    night.press("end").await.says("not started");
    let [jun, rude] = night.guests(["jun", "rude"]).await;
    let rename = format!("{}/players/{}/rename", night.path, rude.id);
    night.host.post(&rename, &[("username", "mina")]).await.is(422).says("taken");
    for _ in 0..2 {
        night.host.post(&rename, &[("username", "kind")]).await.is(303);
        night.host.post(&format!("{}/extend", night.path), &[("minutes", "60")]).await.is(303);
    }
    assert_eq!(night.state().await["seconds_left"], 65 * 60);
    let remove = format!("players/{}/remove", rude.id);
    for (verb, again) in
        [(&*remove, "already been"), ("close", "is closed"), ("start", "already started")]
    {
        night.press(verb).await;
        night.press(verb).await.says(again);
    }
    rude.get(&night.path).await.is(403).says("removed");
    rude.post(&night.door, &[]).await.is(403).says("removed");
    let game = night.next_game(3, &[&mina, &jun]).await;
    for (verb, again) in [("end", "already up"), ("cancel", "already over")] {
        night.press(verb).await;
        night.press(verb).await.says(again);
    }
    assert_eq!(mina.status(&game).await["status"], "CANCELLED");
    assert_eq!(night.state().await["status"], "CANCELLED");

    let log = night.host.get("/admin/log").await.texts(".records li > p");
    let expected =
        ["Cancelled", "Ended", "Started", "Closed", "Removed", "Added time", "kind", "Made a t"];
    assert_eq!(log.len(), expected.len() + 1, "{log:?}");
    assert!(log.iter().zip(expected).all(|(line, word)| line.contains(word)), "{log:?}");
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn the_lobby_can_be_edited_and_keeps_its_code_and_players() {
    let night = Night::new(&[]).await;
    let ([mina, _], edit) = (night.guests(["mina", "jun"]).await, format!("{}/edit", night.path));
    let before = night.state().await;
    let refused = night.host.post(&edit, &[("name", "Renamed"), ("minutes", "0")]).await;
    assert_eq!(refused.is(422).says("1 to 180").field("name"), "Renamed");
    night
        .host
        .post(&edit, &[("name", "Renamed"), ("game", "duel"), ("minutes", "5")])
        .await
        .is(303);
    let after = night.state().await;
    assert!(after["code"] == before["code"] && after["standings"] == before["standings"]);
    assert!(after["seconds_left"] == 300 && after["version"] != before["version"]);
    mina.get(&night.path).await.says("Renamed").says("One-card duel · 5 min · 120 s");
    night.guests(["sora"]).await;

    night.press("start").await;
    night
        .host
        .follow(&night.host.post(&edit, &[("name", "Late")]).await)
        .await
        .says("cannot change")
        .says("Renamed");
}

#[tokio::test]
async fn a_host_needs_no_other_right_and_is_dealt_games_on_the_hosts_page() {
    let night = Night::new(&[]).await;
    let [mina] = night.site.players(["mina"]).await;
    let rights = format!("/admin/players/{}", mina.id);
    night.host.end(&rights, "grant-host").await.is(303);
    let own = Tournament::create(&mina, &[]).await;
    mina.get("/admin").await.is(403);
    assert_eq!(mina.get("/accounts/export").await.json()["account"]["is_host"], true);
    own.enter(&mina).await;
    night.clock.advance(60);
    let jun = own.guest(&night.site, "jun").await;
    mina.end(&own.path, "start").await.is(303);
    let controls = format!("{}/host", own.path);
    night
        .within(30, async || {
            own.game_of(&jun).await;
            mina.get(&controls).await.has("#host-game").then_some(())
        })
        .await;
    night.host.end(&format!("/admin/players/{}", jun.id), "grant-host").await.is(422).says("guest");
    night.host.end(&rights, "revoke-host").await.is(303);
    mina.get(&controls).await.is(403).says("Only a host");
}

#[tokio::test]
async fn a_tournament_starts_at_its_set_time_once_two_have_joined() {
    let (site, clock) = Site::start_with_clock(&[("TIME_ZONE", "Asia/Seoul")]).await;
    clock.set(Time("2030-05-01T09:00:00Z".parse::<jiff::Timestamp>().unwrap().as_second()));
    let tournament =
        Tournament::create(&site.admin().await, &[("starts_at", "2030-05-01T19:00")]).await;
    let mina = tournament.guest(&site, "mina").await;
    mina.get(&tournament.path).await.says("May 1, 2030, 19:00").says("Come back to this page");
    clock.advance(3600);
    mina.get(&tournament.path).await.says("Keep this page open");
    assert_eq!(tournament.state().await["status"], "LOBBY");
    tournament.guest(&site, "jun").await;
    eventually("it starts", async || tournament.state().await["status"] == "RUNNING").await;
}

#[tokio::test]
async fn the_spreadsheet_keeps_hangul_and_runs_no_name() {
    let night = Night::new(&[]).await;
    night.guests(["김민아", "=1+1", "@a,\"b\""]).await;
    let url = format!("{}/results.csv", night.path);
    let file = night.host.request(reqwest::Method::GET, &url).send().await.unwrap().bytes().await;
    let expected = "\u{FEFF}rank,name,points,games,wins,opponent_points,place,player\r\n\
                    1,김민아,0,0,0,0,,2\r\n2,'=1+1,0,0,0,0,,3\r\n3,\"'@a,\"\"b\"\"\",0,0,0,0,,4\r\n";
    assert_eq!(std::str::from_utf8(&file.unwrap()).unwrap(), expected);
}

#[tokio::test]
async fn one_command_fills_a_tournament_with_players_who_play_either_game() {
    let site = Site::start().await;
    let host = site.admin().await;
    assert!(site.refusal(&["rehearse", "123456"]).contains("no open tournament"));
    host.post("/admin/seasons", &[("name", "Spring")]).await.is(303);
    for (game, names) in [("bluff", "typed"), ("duel", "generated")] {
        let tournament = Tournament::create(&host, &[("game", game), ("names", names)]).await;
        let code = tournament.door.strip_prefix("/join/").unwrap();
        let mut command = tokio::process::Command::from(site.binary());
        command.args(["rehearse", code, "--players", "4", "--think", "0"]).kill_on_drop(true);
        let (output, ()) = tokio::join!(command.output(), async {
            eventually("all join", async || !tournament.state().await["standings"][3].is_null())
                .await;
            tournament.press("start").await;
            eventually("all play", async || tournament.state().await["standings"][3]["games"] != 0)
                .await;
            tournament.press("end").await;
        });
        assert!(String::from_utf8(output.unwrap().stdout).unwrap().contains("is over"));
        assert!(tournament.state().await["champion"].is_i64());
        host.get(&tournament.path).await.says("gives no trophies");
    }
    host.post("/admin/seasons", &[("name", "Autumn")]).await.is(303);
    assert!(!host.get("/seasons/1").await.is(200).has("#champions"));
    host.end("/tournaments/2", "honour").await.is(303);
    assert_eq!(host.get("/seasons/1").await.texts("#champions li").len(), 1);
    site.manage(&["check"]);
}
