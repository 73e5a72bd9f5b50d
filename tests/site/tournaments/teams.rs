//! Dealing, naming and scoring teams.

use serde_json::json;

use crate::{
    audits::assert_each_is_found,
    support::{Client, Night, Page, resign_after_a_move},
};

async fn teams_of(night: &Night, players: &[Client]) -> Vec<Option<i64>> {
    let mut teams = Vec::new();
    for player in players {
        teams.push(player.status(&night.path).await["me"]["team"].as_i64());
    }
    teams
}

async fn send(night: &Night, route: &str, fields: &[(&str, &str)]) -> Page {
    night.host.post(&format!("{}/{route}", night.path), fields).await
}

#[tokio::test]
async fn players_are_dealt_evenly_and_a_count_that_does_not_fit_is_refused() {
    let night = Night::new(&[("teams", "4")]).await;
    let players = night.guests(["ant", "bee", "cat"]).await;
    assert_eq!(teams_of(&night, &players).await, [1, 2, 3].map(Some));
    send(&night, "start", &[])
        .await
        .is(422)
        .says("4 teams need at least 4 players, and 3 have joined");
    for count in ["1", "9", "-2", "two"] {
        send(&night, "edit", &[("teams", count)]).await.is(422).says("from 2 to 8 teams");
    }
    send(&night, "edit", &[("teams", "0")]).await.is(303);
    assert_eq!(teams_of(&night, &players).await, [None; 3]);
    assert_eq!(night.state().await["teams"], json!([]));
    send(&night, "edit", &[("teams", "２")]).await.is(303);
    assert_eq!(teams_of(&night, &players).await, [1, 2, 1].map(Some));

    let move_to = async |player: &Client, team| {
        send(&night, &format!("players/{}/team", player.id), &[("team", team)]).await
    };
    move_to(&players[1], "3").await.is(422).says("no such team");
    move_to(&players[1], "1").await.is(303);
    send(&night, "start", &[]).await.is(422).says("One team has no players");
    move_to(&players[0], "2").await.is(303);
    night.press("start").await;
    night.host.follow(&move_to(&players[0], "1").await).await.says("Teams are fixed");
    let late = night.guests(["dog", "eel"]).await;
    assert_eq!(teams_of(&night, &players).await, [2, 1, 1].map(Some));
    assert_eq!(teams_of(&night, &late).await, [2, 1].map(Some));
    let [spoil, mend] =
        ["+", "-"].map(|sign| format!("UPDATE tournament_entries SET team = team {sign} 1"));
    assert_each_is_found(&night.site, &[(&spoil, "whose team is not", &mend)]).await;
}

#[tokio::test]
async fn a_name_is_filtered_stays_text_and_passes_on_to_the_next_tournament() {
    let night = Night::new(&[("teams", "2")]).await;
    night.guests(["ant", "bee"]).await;
    let name =
        async |team, name| send(&night, "name-team", &[("team", team), ("name", name)]).await;
    let refused = name("1", "씨발 팀").await;
    assert_eq!(
        refused.is(422).says("not allowed").attribute("#team-1[open] [name=name]", "value"),
        "씨발 팀"
    );
    name("1", "bLUE").await.is(422).says("Another team has that name");
    name("1", "=1+<b>x</b>").await.is(303);
    name("2", "=1+<b>x</b>").await.is(422);
    let screen = night.host.get(&format!("{}/screen", night.path)).await;
    assert_eq!(screen.texts(".teams .name"), ["=1+<b>x</b>", "Blue"]);
    let file = night.host.get(&format!("{}/results.csv", night.path)).await.body;
    let teams: Vec<_> = file.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(teams, ["team", "'=1+<b>x</b>", "Blue"]);

    night.press("cancel").await;
    let next = send(&night, "again", &[]).await.location().to_owned();
    assert_eq!(night.host.status(&next).await["teams"][0]["name"], "=1+<b>x</b>");
    name("1", " ").await.is(303);
    let in_korean = night.host.with("accept-language", "ko").status(&night.path).await;
    assert_eq!(in_korean["teams"][0]["name"], "빨강 팀");
}

#[tokio::test]
async fn a_score_is_per_member_who_has_played_and_the_end_crowns_a_team() {
    let night = Night::new(&[("teams", "2")]).await;
    // The first and the second would meet without teams.
    let [ant, bee, cat, dog, absent] = night.guests(["ant", "bee", "cat", "dog", "absent"]).await;
    for (player, team) in [(&bee, "1"), (&cat, "2")] {
        send(&night, &format!("players/{}/team", player.id), &[("team", team)]).await.is(303);
    }
    absent.end(&night.path, "pause").await.is(303);
    night.press("start").await;
    let everyone = [&ant, &bee, &cat, &dog];
    night.next_game(3, &everyone).await;
    night.press("end").await;
    for loser in [&ant, &bee] {
        resign_after_a_move(&everyone, &night.game_of(loser).await.unwrap(), loser).await;
    }
    let teams = json!([
        { "team": 2, "name": "Blue", "players": 2, "score": 1.0 },
        { "team": 1, "name": "Red", "players": 3, "score": -1.0 },
    ]);
    assert_eq!(night.until_phase(3, "FINISHED").await["teams"], teams);
    let screen = night.host.get(&format!("{}/screen", night.path)).await;
    assert_eq!(screen.texts(".best-team .name"), ["Blue"]);
    assert!(cat.get(&night.path).await.texts(".my-award").concat().contains("Winning team"));
    night.site.manage(&["check"]);
}
