//! Guessing the final's hidden rules, and reacting.

use serde_json::{Value, json};

use crate::{
    audits::assert_each_is_found,
    support::{Client, Form, Night, Page},
};

/// A final of two whose first game has been dealt, and a guest who watches it.
struct Final {
    night: Night,
    attacker: Client,
    defender: Client,
    fan: Client,
    game: String,
}

impl Final {
    async fn begin(game: &str) -> Self {
        let night = Night::new(&[("final", "2"), ("game", game)]).await;
        let [one, two, fan] = night.guests(["one", "two", "fan"]).await;
        fan.end(&night.path, "pause").await.is(303);
        fan.post(&format!("{}/guess", night.path), &[("rule", "LOW")])
            .await
            .is(422)
            .says("only during the final");
        night.press("start").await;
        let arena_game = night.next_game(3, &[&one, &two]).await;
        night.press("end").await;
        while night.game_of(&one).await.is_some() {
            for player in [&one, &two] {
                move_if_due(player, &arena_game).await;
            }
        }
        night.until_phase(3, "FINAL").await;
        let game = night.next_game(9, &[&one, &two]).await;
        let one_attacks = one.get(&game).await.has("[name=card]");
        let (attacker, defender) = if one_attacks { (one, two) } else { (two, one) };
        Self { night, attacker, defender, fan, game }
    }

    async fn guess(&self, who: &Client, fields: &[(&str, &str)]) -> Page {
        who.post(&format!("{}/guess", self.night.path), fields).await
    }

    async fn record(&self) -> Value {
        self.fan.status(&self.night.path).await["me"]["guesses"].clone()
    }

    async fn screen(&self) -> Page {
        self.night.host.get(&format!("{}/screen", self.night.path)).await
    }
}

/// Plays the lowest card, and LOW if it is an attack of a bluff match.
async fn move_if_due(player: &Client, game: &str) {
    let page = player.get(game).await;
    if page.has("[name=card]") {
        let (card, action) =
            (page.cards().remove(0), page.attribute("form:has([name=card])", "action"));
        let version = page.attribute("[data-version]", "data-version");
        player
            .post(&action, &[("card", &card), ("rule", "LOW"), ("version", &version)])
            .await
            .is(303);
    }
}

#[tokio::test]
async fn a_guess_can_change_until_the_reveal_and_only_then_shows_in_the_split_and_the_record() {
    let final_ = Final::begin("bluff").await;
    let Final { night, attacker, defender, fan, game } = &final_;
    let first_round = fan.get(&night.path).await.field("round");
    move_if_due(attacker, game).await;
    let form =
        Form::on(fan, &night.path, &format!("{}/guess", night.path), &[("rule", "HIGH")]).await;
    for tap in <[Page; 2]>::from(tokio::join!(form.send_from(fan), form.send_from(fan))) {
        assert_eq!(
            fan.follow(&tap).await.attribute("[name=rule][aria-pressed=true]", "value"),
            "HIGH"
        );
    }
    final_.guess(fan, &[("rule", " low ")]).await.is(303);
    final_.guess(fan, &[("rule", "MIDDLE")]).await.is(422).says("Guess that high wins");
    final_.guess(defender, &[("rule", "HIGH")]).await.is(403).says("Finalists cannot guess");
    final_.guess(&night.host, &[("rule", "HIGH")]).await.is(403).says("not joined");
    night.step().await;
    assert_eq!(final_.record().await, json!({ "right": 0, "made": 0 }));
    assert!(!final_.screen().await.says("1 person has guessed").has(".splits span"));

    move_if_due(defender, game).await;
    for late in [&[("rule", "HIGH")][..], &[("rule", "HIGH"), ("round", &first_round)]] {
        final_.guess(fan, late).await.is(422).says("Too late");
    }
    night.step().await;
    assert_eq!(final_.record().await, json!({ "right": 1, "made": 1 }));
    assert_eq!(final_.screen().await.texts(".splits b"), ["▲0", "▼1"]);

    // A round that is never revealed counts for nothing.
    let second_round = fan.get(&night.path).await.says("Right!").field("round");
    final_.guess(fan, &[("rule", "HIGH"), ("round", &second_round)]).await.is(303);
    defender.end(game, "resign").await.is(303);
    defender.end(&night.next_game(9, &[defender, attacker]).await, "resign").await.is(303);
    night.until_phase(9, "FINISHED").await;
    assert_eq!(final_.record().await, json!({ "right": 1, "made": 1 }));
    let award = format!(".awards [data-player='{}'] b", fan.id);
    assert_eq!(final_.screen().await.texts(&award), ["Best guesser"]);
    let export = fan.get("/accounts/export").await.json()["tournaments"][0].clone();
    assert_eq!(
        (&export["awards"], &export["guesses"][0]["rule"]),
        (&json!(["GUESS"]), &json!("LOW"))
    );

    let by = |player: &Client| format!("UPDATE tournament_guesses SET player_id = {}", player.id);
    let status = |status| format!("UPDATE tournaments SET status = '{status}'");
    let cases = [
        (&*by(attacker), "by a player of the game", &*by(fan)),
        (&status("CANCELLED"), "has not finished", &status("FINISHED")),
    ];
    assert_each_is_found(&night.site, &cases).await;
    fan.post("/accounts/delete", &[]).await.is(303);
    assert_eq!(night.site.db.number("SELECT count(*) FROM tournament_guesses").await, 0);
}

#[tokio::test]
async fn the_guesses_of_a_duel_are_counted_as_it_ends() {
    let final_ = Final::begin("duel").await;
    move_if_due(&final_.attacker, &final_.game).await;
    final_.guess(&final_.fan, &[("rule", "HIGH")]).await.is(303);
    move_if_due(&final_.defender, &final_.game).await;
    final_.night.step().await;
    let was_high = final_.defender.status(&final_.game).await["rule"] == "HIGH";
    assert_eq!(final_.record().await, json!({ "right": i64::from(was_high), "made": 1 }));
}

#[tokio::test]
async fn flipping_the_stored_rule_changes_nothing_that_anyone_can_see() {
    let final_ = Final::begin("bluff").await;
    let Final { night, attacker, defender, fan, game } = &final_;
    move_if_due(attacker, game).await;
    night.step().await;
    let varying = regex::Regex::new(
        r#"(form_id" value|data-time-left|data-seconds-left)="[^"]*"( data-seconds="\d+")?|data-seconds="\d+" ?>\d+<"#,
    );
    let (varying, mut looks) = (varying.unwrap(), Vec::new());
    for rule in ["HIGH", "LOW"] {
        let flip = format!("UPDATE bluff_rounds SET rule = '{rule}' WHERE defender_card IS NULL");
        night.site.db.execute(flip).await;
        let mut seen = vec![final_.guess(fan, &[("rule", "LOW")]).await.is(303).body.clone()];
        night.step().await;
        let paths = ["", "/screen", "/status"].map(|page| format!("{}{page}", night.path));
        for viewer in [fan, defender, &night.host] {
            for path in paths.iter().map(String::as_str).chain(["/games/news"]) {
                seen.push(viewer.get(path).await.is(200).body.clone());
            }
        }
        seen.push(fan.get("/accounts/export").await.json()["tournaments"].to_string());
        seen.push(defender.get(game).await.texts("#move").concat());
        seen.push(defender.status(game).await.to_string());
        looks.push(Vec::from_iter(
            seen.iter().map(|body| varying.replace_all(body, "").into_owned()),
        ));
    }
    for (high, low) in looks[0].iter().zip(&looks[1]) {
        assert_eq!(high, low);
    }
}

#[tokio::test]
async fn reactions_float_up_the_screen_for_a_moment_within_a_limit_unless_the_host_stops_them() {
    let night = Night::new(&[]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    let route = format!("{}/react", night.path);
    let react = async |who: &Client, reaction| who.post(&route, &[("reaction", reaction)]).await;
    let floating =
        async || night.host.get(&format!("{}/screen", night.path)).await.texts(".floating i");
    react(&jun, "<b>").await.is(422).says("one of the reactions");
    let version = night.state().await["version"].clone();
    for _ in 0..5 {
        react(&mina, "clap").await.is(303);
    }
    let mut flood = Vec::new();
    for _ in 0..10 {
        flood.push(react(&mina, "clap").await.status);
    }
    assert!(flood.iter().filter(|status| **status == 429).count() > 5, "{flood:?}");
    assert_eq!(floating().await, ["👏"]);
    assert_eq!(night.state().await["version"], version, "no phone is woken");
    night.clock.advance(6);
    assert!(floating().await.is_empty());

    react(&jun, "fire").await.is(303);
    night.press("reactions-off").await.says("Reactions are off");
    react(&jun, "fire").await.is(403).says("switched off");
    assert!(floating().await.is_empty() && !jun.get(&night.path).await.has(".reactions"));
    night.press("reactions-on").await;
    react(&jun, "fire").await.is(303);
}
