//! No way of leaving escapes a loss, and a match ends once.

use serde_json::json;

use crate::support::{Client, DAY, MINUTE, PASSWORD, Site, eventually, hand};

#[tokio::test]
async fn every_way_of_leaving_loses_the_match() {
    let site = Site::start().await;
    for (take, way) in ["resign", "block", "delete"].into_iter().enumerate() {
        for leaver_challenges in [true, false] {
            let names = ["leaver", "stayer"].map(|name| format!("{name}{take}{leaver_challenges}"));
            let [leaver, stayer] = site.players([&*names[0], &names[1]]).await;
            let game = match leaver_challenges {
                true => leaver.deal_with(&stayer).await,
                false => stayer.deal_with(&leaver).await,
            };
            let (first, second) =
                if leaver_challenges { (&stayer, &leaver) } else { (&leaver, &stayer) };
            first.move_lowest(&game).await;
            second.move_lowest(&game).await;
            let path = match way {
                "resign" => format!("{game}/resign"),
                "block" => format!("/players/{}/block", stayer.id),
                _ => "/accounts/delete".into(),
            };
            leaver.post(&path, &[]).await.is(303);
            assert_eq!(stayer.status(&game).await["winner"], stayer.id, "{way}");
            stayer.get(&game).await.says("Your opponent resigned");
            assert_eq!(stayer.rating().await, Some(1662));
            assert_eq!(leaver.rating().await, (way != "delete").then_some(1338));
        }
    }
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_missed_deadline_loses_and_each_move_has_its_own() {
    let (site, clock) = Site::start_with_clock(&[("GAME_EXPIRY_DAYS", "2")]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (game, unanswered) = (mina.deal_with(&jun).await, mina.challenge(jun.id).await);
    clock.advance(2 * DAY - MINUTE);
    jun.move_lowest(&game).await;
    clock.advance(2 * DAY - MINUTE);
    assert_eq!(mina.status(&game).await["status"], "PLAYING");
    assert_eq!(mina.status(&unanswered).await["status"], "EXPIRED");
    jun.follow(&jun.end(&unanswered, "accept").await).await.says("has expired");

    // Nobody opens the match, so the periodic job must end it.
    clock.advance(2 * MINUTE);
    eventually("the late player has lost", async || mina.rating().await == Some(1338)).await;
    mina.get(&game).await.says("You ran out of time");
    site.manage(&["check"]);
}

#[tokio::test]
async fn nothing_that_a_late_player_does_undoes_the_loss() {
    let site = Site::start().await;
    let admin = site.admin().await;
    for way in ["move", "suspend", "their resignation"] {
        let [mina, jun] = site.players([&format!("mina {way:.4}"), &format!("jun {way:.4}")]).await;
        let game = mina.deal_with(&jun).await;
        let status = jun.status(&game).await;
        site.db.execute("UPDATE matches SET deadline = 1 WHERE ended_at IS NULL").await;
        let (version, card) = (status["version"].to_string(), hand(&status, jun.id).remove(0));
        let form = [("version", &*version), ("card", &card), ("rule", "LOW")];
        match way {
            "move" => jun.post(&format!("{game}/move"), &form).await,
            "suspend" => admin.post(&format!("/admin/players/{}/suspend", jun.id), &[]).await,
            _ => mina.end(&game, "resign").await,
        }
        .is(303);
        let end = mina.status(&game).await;
        assert_eq!((&end["winner"], hand(&end, jun.id).len()), (&json!(mina.id), 5), "{way}");
    }
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_suspension_voids_the_match() {
    let site = Site::start().await;
    let ([mina, jun], admin) = (site.players(["mina", "jun"]).await, site.admin().await);
    let game = mina.deal_with(&jun).await;
    jun.move_lowest(&game).await;
    admin.post("/admin/players/2/suspend", &[]).await.is(303);
    assert_eq!(mina.status(&game).await["status"], "CANCELLED");
    assert!(!mina.get(&game).await.says("called this match off").has("#receipt"));
    assert_eq!(mina.rating().await, None);
    assert_eq!(mina.get("/accounts/export").await.json()["bluff_matches"][0]["seed"], json!(null));
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_restore_voids_a_match_in_play_and_keeps_a_challenge() {
    let mut site = Site::on_sqlite().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (playing, waiting) = (mina.deal_with(&jun).await, mina.challenge(jun.id).await);
    site.manage(&["backup", "saved.db"]);
    site.kill();
    site.manage(&["restore", "saved.db"]);
    site.run().await;
    let mina = site.visitor();
    mina.log_in("mina", PASSWORD).await.is(303);
    assert_eq!(mina.status(&playing).await["status"], "CANCELLED");
    assert_eq!(mina.status(&waiting).await["status"], "WAITING");
    site.manage(&["check"]);
}

#[tokio::test]
async fn deletion_takes_the_rating_the_habit_and_the_practice() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.deal_with(&jun).await;
    mina.play_out(&jun, &game).await;
    mina.challenge("bot").await;
    mina.post("/accounts/delete", &[]).await.is(303);
    for table in ["ratings", "rating_history", "bluff_habits", "bluffs", "matches"] {
        assert_eq!(site.db.number(format!("SELECT count(*) FROM {table}")).await, 1, "{table}");
    }
    jun.get(&game).await.says("former player").says("Review");
    site.manage(&["check"]);
}

/// Both players resign, the one whose turn it is moves, and the deadline passes, all at once.
async fn race_endings(site: &Site, other_node: &Site) {
    let [mina, jun] = site.players(["mina", "jun"]).await;
    const MATCHES: i64 = 12;
    for take in 0..MATCHES {
        let game = mina.deal_with(&jun).await;
        for mover in [&jun, &mina] {
            mover.move_lowest(&game).await;
        }
        let status = mina.status(&game).await;
        let (version, card) = (status["version"].to_string(), hand(&status, mina.id).remove(0));
        let send = async |player: Client, verb: &str| {
            let form = [("version", &*version), ("card", &card), ("rule", "LOW")];
            player.post(&format!("{game}/{verb}"), &form).await.redirects_to(&game);
        };
        let pass_deadline = async {
            if take % 2 == 0 {
                site.db.execute("UPDATE matches SET deadline = 1 WHERE ended_at IS NULL").await;
                jun.at(other_node).status(&game).await;
            }
        };
        tokio::join!(
            send(mina.at(other_node), "move"),
            send(mina.at(site), "move"),
            send(mina.at(site), "resign"),
            send(jun.at(other_node), "resign"),
            pass_deadline,
        );
        assert_eq!(mina.status(&game).await["status"], "FINISHED");
    }
    assert_eq!(site.db.number("SELECT count(*) FROM rating_history").await, 2 * MATCHES);
    site.manage(&["check"]);
}

#[tokio::test]
async fn racing_endings_end_a_match_and_move_ratings_once() {
    let site = Site::start().await;
    race_endings(&site, &site).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn racing_endings_on_two_nodes_end_a_match_and_move_ratings_once() {
    let site = Site::start().await;
    let mut other = Site::on(Some(site.db.clone()), &[]);
    other.run().await;
    race_endings(&site, &other).await;
}
