//! A tournament that is over: voiding it, a suspended champion, and the next one.

use serde_json::json;

use crate::support::{Client, Night};

/// A season's tournament that jun has won against mina.
async fn finished() -> (Night, Client, Client) {
    let night = Night::new(&[("move_seconds", "77")]).await;
    let [mina, jun] = night.site.players(["mina", "jun"]).await;
    night.enter(&mina).await;
    night.enter(&jun).await;
    night.host.post("/admin/seasons", &[("name", "Spring")]).await.is(303);
    for verb in ["void", "again"] {
        night.press(verb).await.says("not over");
    }
    night.play_one_round(&[&mina, &jun]).await;
    night.until_phase(3, "FINISHED").await;
    night.host.post("/admin/seasons", &[("name", "Summer")]).await.is(303);
    (night, mina, jun)
}

#[tokio::test]
async fn a_voided_tournament_leaves_lists_seasons_and_profiles_until_that_is_undone() {
    let (night, mina, jun) = finished().await;
    let profile = format!("/players/{}", jun.id);
    let shown = async || {
        let mut shown = Vec::new();
        for (path, part) in [
            ("/tournaments", "[data-tournament]"),
            ("/seasons/1", "#champions"),
            (&profile, "#trophies"),
            (&profile, "#nights"),
        ] {
            shown.push(mina.get(path).await.has(part));
        }
        shown
    };
    assert_eq!(shown().await, [true; 4]);
    night.press("void").await;
    night.press("void").await.says("already voided");
    assert_eq!(shown().await, [false; 4]);
    assert!(night.host.get("/tournaments?voided=1").await.has("[data-tournament]"));
    assert!(!mina.get("/tournaments?voided=1").await.has("[data-tournament]"));
    assert_eq!(jun.get("/accounts/export").await.json()["tournaments"][0]["voided"], true);
    night.press("unvoid").await;
    night.press("unvoid").await.says("nothing to undo");
    assert_eq!(shown().await, [true; 4]);
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_champion_is_not_honoured_while_suspended() {
    let (night, mina, jun) = finished().await;
    for (verb, champion, is_named) in [("suspend", &mina, false), ("restore", &jun, true)] {
        night.host.end(&format!("/admin/players/{}", jun.id), verb).await.is(303);
        assert_eq!(night.state().await["champion"], champion.id);
        for path in [&night.path, &format!("{}/results.csv", night.path), "/seasons/1"] {
            assert_eq!(night.host.get(path).await.body.contains("jun"), is_named, "{path}");
        }
        night.site.manage(&["check"]);
    }
}

#[tokio::test]
async fn the_next_tournament_has_the_same_settings_and_the_old_pages_lead_there() {
    let (night, mina, _) = finished().await;
    let screen = format!("{}/screen", night.path);
    assert!(night.host.get(&screen).await.has("[data-live]"));
    for _ in 0..2 {
        night.host.end(&night.path, "again").await.redirects_to("/tournaments/2");
    }
    assert_eq!(night.state().await["next"], json!("/tournaments/2"));
    let live = night.host.get(&format!("/games/news?page={screen}")).await.json();
    assert_eq!(live["page"]["address"], "/tournaments/2/screen");
    let door = mina.get(&night.path).await.attribute("[data-part=next]", "action");
    mina.follow(&mina.post(&door, &[]).await).await.says("77 s a move").says("1 player");
}
