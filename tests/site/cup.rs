//! The cup, and tournaments that repeat.

use crate::support::{Client, DAY, MINUTE, Night, Site, Tournament, eventually};

async fn table(viewer: &Client, path: &str) -> Vec<(i64, i64)> {
    let page = viewer.get(path).await;
    let players = page.is(200).numbers("[data-rank]", "data-player");
    players.into_iter().zip(page.numbers("[data-rank]", "data-score")).collect()
}

#[tokio::test]
async fn the_cup_adds_up_a_seasons_tournaments_and_gives_trophies() {
    let mut night = Night::new(&[]).await;
    let admin = night.host.clone();
    admin.post("/admin/seasons", &[("name", "Spring")]).await.is(303);
    let [mina, jun, sora, absent] = night.site.players(["mina", "jun", "sora", "absent"]).await;
    let mut totals = vec![(mina.id, 0), (jun.id, 0), (sora.id, 0)];
    let mut after_each = Vec::new();
    for _ in 0..2 {
        let [guest] = night.guests(["guest"]).await;
        for member in [&mina, &jun, &sora, &absent] {
            night.enter(member).await;
        }
        absent.end(&night.path, "pause").await.is(303);
        night.press("start").await;
        let players = [&mina, &jun, &sora, &guest];
        night.next_game(3, &players).await;
        night.press("end").await;
        for player in players {
            while let Some(game) = night.game_of(player).await {
                let turn = player.status(&game).await["turn"].clone();
                players.iter().find(|each| turn == each.id).unwrap().move_lowest(&game).await;
            }
        }
        let state = night.until_phase(3, "FINISHED").await;
        for (row, points) in state["standings"].as_array().unwrap().iter().zip([
            10 + 3 + 15,
            10 + 2 + 10,
            10 + 1 + 5,
            10,
        ]) {
            totals
                .iter_mut()
                .filter(|(id, _)| row["player"] == *id)
                .for_each(|(_, total)| *total += points);
        }
        totals.sort_by_key(|(id, total)| (-total, *id));
        assert_eq!(table(&mina, "/rankings/cup").await, totals);
        after_each.push((night.path.clone(), totals.clone()));
        assert!(mina.get("/").await.has(&format!("#champion a[href='{}']", night.path)));
        night.tournament = Tournament::create(&admin, &[]).await;
    }
    admin.end(&after_each[1].0, "void").await.is(303);
    let expected = &after_each[0].1;
    assert_eq!(&table(&mina, "/rankings/cup/me").await, expected);
    let file = admin.get("/admin/boards/cup.csv").await.body;
    assert!(
        file.lines().nth(1).unwrap().ends_with(&format!(",{},{}", expected[0].1, expected[0].0)),
        "{file}"
    );

    let profile = format!("/players/{}", expected[0].0);
    assert!(!mina.get(&profile).await.has("[data-cup]"));
    admin.post("/admin/seasons", &[("name", "Autumn")]).await.is(303);
    assert_eq!(mina.get(&profile).await.numbers("[data-cup]", "data-place"), [1]);
    assert_eq!(
        (table(&mina, "/rankings/cup").await, &table(&mina, "/seasons/1/cup").await),
        (Vec::new(), expected)
    );
    assert_eq!(admin.get("/admin/boards/season-1-cup.csv").await.body, file);
    assert_eq!(mina.get("/accounts/export").await.json()["cup"][0]["name"], "Spring");
}

#[tokio::test]
async fn a_weekly_tournament_is_followed_by_the_next_and_outlasts_a_week_when_nobody_comes() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let admin = site.admin().await;
    assert!(!admin.get("/rankings").await.has("a[href='/rankings/cup']"));
    admin
        .post("/tournaments", &[("name", "Friday"), ("weekly", "on")])
        .await
        .is(422)
        .says("time to start");
    let start =
        clock.calendar.local(clock.now().plus(DAY.into())).strftime("%Y-%m-%dT%H:%M").to_string();
    let tournament = Tournament::create(&admin, &[("weekly", "on"), ("starts_at", &start)]).await;
    let night = Night { site, clock, tournament };
    let first = night.site.db.number("SELECT starts_at FROM tournaments").await;
    let is_planned_for = async |weeks: i64| {
        night.clock.advance(MINUTE);
        let sql =
            "SELECT coalesce(max(starts_at), 0) FROM tournaments WHERE weekly AND status = 'LOBBY'";
        night.site.db.number(sql).await == first + weeks * 7 * i64::from(DAY)
    };
    night.clock.advance(2 * DAY);
    eventually("the lobby moves on", async || is_planned_for(1).await).await;

    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.play_one_round(&[&mina, &jun]).await;
    night.until_phase(3, "FINISHED").await;
    eventually("the next is planned", async || is_planned_for(2).await).await;
    let lobby = admin.get("/").await;
    assert!(lobby.says("weekly").has("#champion"));
    admin.end(&lobby.attribute("[data-tournament] a", "href"), "cancel").await.is(303);
    assert_eq!(night.site.db.number("SELECT count(*) FROM tournaments WHERE weekly").await, 0);
}
