//! A running server: its logs, metrics, limits, health and shutdown.

use futures_util::future::join_all;

use crate::support::{Site, until_polls_are_open};

#[cfg(unix)]
#[tokio::test]
async fn sigterm_answers_open_polls_and_exits_cleanly() {
    let mut site = Site::prepare(&[]).await;
    let metrics = site.run_with_metrics().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let poll = format!("{}/status?wait=25", mina.attack(&jun).await);
    let (answer, exit) = tokio::join!(mina.get(&poll), async {
        until_polls_are_open(&metrics, 1).await;
        site.terminate().await
    });
    assert_eq!(answer.json()["status"], "WAITING");
    assert!(exit.success() && !site.log().contains("before every request had finished"));
}

#[tokio::test]
async fn metrics_have_their_own_port_and_refuse_what_a_proxy_forwards() {
    let mut site = Site::prepare(&[]).await;
    let metrics = site.run_with_metrics().await;
    site.visitor().get("/games/7").await;
    site.visitor().get("/metrics").await.is(404);
    let line = r#"cardduel_requests_total{method="GET",route="/games/{id}",status="303"} 1"#;
    assert!(metrics.get("/metrics").await.body.contains(line));
    metrics.with("x-forwarded-for", "198.51.100.7").get("/metrics").await.is(403);
}

#[tokio::test]
async fn json_logs_have_one_object_a_line_with_the_request_id() {
    let site = Site::start_with(&[("LOG_FORMAT", "json")]).await;
    let page =
        site.visitor().with("origin", "http://\"quoted\"").post("/accounts/login", &[]).await;
    let lines: Vec<serde_json::Value> =
        site.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let last = lines.last().unwrap();
    assert_eq!(last["span"]["id"], page.header("x-request-id"));
    assert_eq!((&last["route"], &last["status"]), (&"/accounts/login".into(), &403.into()));
}

#[tokio::test]
async fn healthcheck_says_whether_the_site_is_ready() {
    let mut site = Site::start().await;
    site.manage(&["healthcheck"]);
    assert!(site.refusal(&[]).contains("Is the port in use?"));
    site.kill();
    assert!(site.refusal(&["healthcheck"]).contains("nothing answers"));
}

#[tokio::test]
async fn a_flood_of_attacks_is_refused_unless_limits_are_off() {
    for (limits, refuses) in [("on", true), ("off", false)] {
        let site = Site::start_with(&[("RATE_LIMITS", limits)]).await;
        let [mina, jun] = site.players(["mina", "jun"]).await;
        let mut refusals = Vec::new();
        for _ in 0..10 {
            refusals.extend(join_all((0..20).map(|_| mina.post("/games/attack", &[]))).await);
        }
        refusals.retain(|page| page.status == 429);
        assert_eq!(!refusals.is_empty(), refuses);
        assert!(
            refusals
                .iter()
                .all(|page| !page.says("Too many requests").header("retry-after").is_empty())
        );
        jun.attack(&mina).await;
    }
}
