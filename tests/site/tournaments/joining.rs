//! Codes, nicknames and the door.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{Night, Site, Tournament};

#[tokio::test]
async fn a_guest_types_a_nickname_and_a_member_taps_once() {
    let night = Night::new(&[]).await;
    let [mina] = night.site.players(["mina"]).await;
    assert!(!mina.get(&night.door).await.is(200).has("[name=username]"));
    assert!(night.site.visitor().get(&night.door).await.is(200).has("[name=username]"));
    assert_eq!(night.state().await["standings"], json!([]), "a GET joins nobody");

    let [jun] = night.guests(["준이"]).await;
    night.enter(&mina).await;
    night.enter(&mina).await;
    jun.get(&night.door).await.says("Still 준이?");
    let standing = |rank, player| json!({"rank": rank, "player": player, "points": 0, "games": 0});
    let expected = json!({
        "status": "LOBBY", "held": false, "version": 3, "code": night.door.strip_prefix("/join/"), "seconds_left": 3600,
        "my_game": null, "standings": [standing(1, jun.id), standing(2, mina.id)],
        "teams": [], "champion": null,
        "me": {"rank": 2, "player": mina.id, "points": 0, "games": 0, "team": null, "guesses": {"right": 0, "made": 0}},
    });
    assert_eq!(mina.status(&night.path).await, expected);
    night.host.get(&format!("{}/screen", night.path)).await.says("준이").says("2 players");
}

#[tokio::test]
async fn a_code_is_understood_as_people_type_it() {
    let night = Night::new(&[]).await;
    let (visitor, code) = (night.site.visitor(), night.door.strip_prefix("/join/").unwrap());
    let (head, tail) = code.split_at(3);
    let wide: String = code.chars().map(|c| char::from_u32(c as u32 + 0xFEE0).unwrap()).collect();
    for typed in [format!(" {head} {tail}"), format!("{head}-{tail}"), wide] {
        visitor.get(&format!("/join?code={typed}")).await.redirects_to(&night.door);
        visitor.get(&format!("/join/{typed}")).await.is(200).says("Club night");
    }
    assert_eq!(visitor.get("/join?code=12a").await.is(422).says("six digits").field("code"), "12a");
}

#[tokio::test]
async fn each_refusal_names_its_cause_and_joins_nobody() {
    let night = Night::new(&[]).await;
    let (visitor, [mina]) = (night.site.visitor(), night.guests(["Mina"]).await);
    let join = async |door: &str, name: &str| visitor.post(door, &[("username", name)]).await;
    let wrong = if night.door == "/join/111111" { "/join/222222" } else { "/join/111111" };
    join(wrong, "jun").await.is(404).says("No tournament has that code");
    assert_eq!(join(&night.door, "MINA").await.is(422).says("taken").field("username"), "MINA");
    join(&night.door, "j").await.is(422).says("2 to 20");
    night.press("close").await;
    join(&night.door, "jun").await.is(403).says("closed the door");
    night.enter(&mina).await;
    night.press("cancel").await;
    join(&night.door, "jun").await.is(404).says("is over");
    assert_eq!(night.state().await["code"], json!(null));

    let members_only = Tournament::create(&night.host, &[("guests", "")]).await;
    assert!(join(&members_only.door, "jun").await.location().starts_with("/accounts/login"));
    mina.post(&members_only.door, &[]).await.is(403).says("for members");
    assert_eq!(night.site.db.number("SELECT count(*) FROM players").await, 2);
    assert_eq!(night.site.db.number("SELECT count(*) FROM tournament_entries").await, 1);
}

#[tokio::test]
async fn the_thousand_and_first_player_is_turned_away() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "999", "--games", "0", "--password", "x"]);
    site.run().await;
    let tournament = Tournament::create(&site.admin().await, &[]).await;
    let sql =
        "INSERT INTO tournament_entries (tournament_id, player_id, number, rank, present_until)
               SELECT 1, id, id, id, 0 FROM players WHERE id < 1000";
    site.db.execute(sql).await;
    tournament.guest(&site, "last").await;
    site.visitor().post(&tournament.door, &[("username", "late")]).await.is(403).says("full");
    assert_eq!(tournament.state().await["standings"].as_array().unwrap().len(), 20);
}

#[tokio::test]
async fn a_class_behind_one_address_meets_no_limit_but_a_guesser_does() {
    let night = Night::new(&[]).await;
    let (visitor, mut class) = (night.site.visitor(), Vec::new());
    let wrong = if night.door == "/join/111111" { "/join/222222" } else { "/join/111111" };
    for number in 0..100 {
        visitor.get(wrong).await.is(404);
        visitor.get(&night.door).await.is(200);
        class.push(night.guest(&night.site, &format!("pupil {number}")).await);
    }
    let poll = format!("{}/status?wait=25&since={}", night.path, night.state().await["version"]);
    let (answers, _) =
        tokio::join!(join_all(class.iter().map(|pupil| pupil.get(&poll))), night.press("close"));
    assert!(answers.iter().all(|answer| answer.status == 200));
    night.press("open").await;

    let mut guesses = 0;
    while visitor.get(wrong).await.status == 404 {
        guesses += 1;
        assert!(guesses < 1000, "wrong codes are not limited");
    }
    night.enter(&class[0]).await;
    night.clock.advance(60);
    visitor.get(&night.door).await.is(200);
}
