//! Profiles.

use crate::support::{PASSWORD, Site};

#[tokio::test]
async fn a_profile_adds_up_the_games_played() {
    let site = Site::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    let mut gains = Vec::new();
    for opponent in [&jun, &jun, &sora].into_iter().cycle().take(12) {
        gains.push((opponent.id, mina.gains(&mina.duel(opponent).await).await.0.signum()));
    }
    let count = |against: &[i64], sign| {
        gains.iter().filter(|g| against.contains(&g.0) && g.1 == sign).count()
    };
    let runs: Vec<usize> = gains.split(|gain| gain.1 != 1).map(<[_]>::len).collect();
    let [wins, losses, draws] = [1, -1, 0].map(|sign| count(&[2, 3], sign));
    let record = [wins, losses, draws, 12, runs[runs.len() - 1], *runs.iter().max().unwrap()];

    let page = jun.get("/players/1").await;
    assert_eq!(page.texts("#record dd"), record.map(|n| n.to_string()));
    assert_eq!(
        page.texts("#head-to-head dd"),
        [-1, 1, 0].map(|sign| count(&[2], sign).to_string())
    );
    let theirs = mina.get("/players/2").await.texts("#head-to-head dd");
    assert_eq!(theirs, [1, -1, 0].map(|sign| count(&[2], sign).to_string()));
    assert_eq!(
        page.attribute("[data-chart=score] polyline", "points").split_whitespace().count(),
        13
    );
    page.says(&format!(
        "#{}",
        jun.get("/rankings").await.attribute("[data-player='1']", "data-rank")
    ));
    jun.get("/players/9").await.is(404);
}

#[tokio::test]
async fn a_long_career_is_charted_from_a_fixed_sample() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "2", "--games", "1000", "--password", PASSWORD]);
    site.run().await;
    let page = site.visitor().get("/players/1").await;
    let points = page.attribute("[data-chart=score] polyline", "points");
    // The highest and the lowest score may lie between the evenly spaced points.
    assert!((41..=43).contains(&points.split_whitespace().count()), "{points}");
    assert_eq!(page.attribute("[data-chart=score] circle", "cx"), "312");
}

#[tokio::test]
async fn the_chart_reaches_the_highest_and_the_lowest_score() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "6", "--games", "3000", "--password", PASSWORD]);
    site.run().await;
    for id in 1..=6 {
        let extreme = async |which: &str| {
            site.db
                .number(format!("SELECT {which}(score) FROM score_history WHERE player_id = {id}"))
                .await
        };
        let expected = [extreme("max").await.max(10), extreme("min").await.min(-10)];
        let page = site.visitor().get(&format!("/players/{id}")).await;
        let labels = page.texts("[data-chart=score] :is(text[y='16'], text[y='128'])");
        assert_eq!(labels, expected.map(|score| score.to_string().replace('-', "−")));
    }
}
