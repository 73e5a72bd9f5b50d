//! The host's private rehearsal.

use crate::support::{MINUTE, Night, eventually};

const ROWS: &str = "SELECT (SELECT count(*) FROM players) + (SELECT count(*) FROM name_terms)
    + (SELECT count(*) FROM matches) + (SELECT count(*) FROM match_seats) + (SELECT count(*) FROM tournaments)
    + (SELECT count(*) FROM tournament_entries) + (SELECT count(*) FROM tournament_games)
    + (SELECT count(*) FROM admin_actions) + (SELECT count(*) FROM events)";

#[tokio::test]
async fn a_rehearsal_plays_itself_unseen_by_members_and_leaves_nothing() {
    for game in ["bluff", "duel"] {
        let night = Night::new(&[("game", game), ("final", "2")]).await;
        let ([mina], host) = (night.site.players(["mina"]).await, &night.host);
        let before = night.site.db.number(ROWS).await;
        host.end(&night.path, "rehearse").await.redirects_to("/tournaments/2/host");
        let path = "/tournaments/2";
        let door = format!("/join/{}", host.status(path).await["code"].as_str().unwrap());
        for hidden in [path, "/tournaments/2/screen", "/tournaments/2/status", &door] {
            mina.get(hidden).await.is(404);
        }
        for list in ["/", "/tournaments"] {
            assert_eq!(mina.get(list).await.numbers("[data-tournament]", "data-tournament"), [1]);
        }
        host.end(path, "start").await.is(303);
        night
            .within(90, async || {
                (host.status(path).await["standings"][0]["games"] != 0).then_some(())
            })
            .await;
        host.end(path, "end").await.is(303);
        night.within(400, async || host.status(path).await["champion"].as_i64()).await;
        assert_eq!(
            mina.get("/tournaments").await.numbers("[data-tournament]", "data-tournament"),
            [1]
        );
        night.site.manage(&["check"]);

        mina.post(&format!("/players/{}/block", mina.id + 1), &[]).await.is(303);
        host.end(path, "discard").await.redirects_to("/tournaments");
        assert_eq!(night.site.db.number(ROWS).await, before);
        night.site.manage(&["check"]);
    }
}

#[tokio::test]
async fn a_forgotten_rehearsal_goes_by_itself_with_the_hosts_own_games() {
    let night = Night::new(&[]).await;
    let (host, path) = (&night.host, "/tournaments/2");
    host.end(&night.path, "discard").await.is(404);
    host.end(&night.path, "rehearse").await.is(303);
    host.post(&format!("/join/{}", host.status(path).await["code"].as_str().unwrap()), &[])
        .await
        .is(303);
    host.end(path, "start").await.is(303);
    night.within(90, async || host.status(path).await["my_game"].as_str().map(drop)).await;
    night.clock.advance(61 * MINUTE);
    eventually("it is gone", async || host.get(path).await.status == 404).await;
    assert!(!host.get("/games").await.is(200).has(".game"));
    night.site.manage(&["check"]);
}
