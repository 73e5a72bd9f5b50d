//! Accounts with very many matches: the cap on open challenges, and suspension and deletion.

use crate::{
    audits::assert_each_is_found,
    support::{Client, PASSWORD, Site},
};

/// Copies the match at `game` until there are `total`. Only a waiting challenge is whole without
/// rows of its game.
async fn multiply(site: &Site, game: &str, total: i64) {
    let id = game.rsplit('/').next().unwrap();
    let columns = "kind, status, challenger_id, opponent_id, against_bot, turn_id, deadline, scored, created_at";
    let sql = format!(
        "WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < {total})
         INSERT INTO matches ({columns}) SELECT {columns} FROM matches, copies WHERE id = {id}"
    );
    site.db.execute(sql).await;
}

async fn count_open(site: &Site) -> i64 {
    site.db.number("SELECT count(*) FROM matches WHERE ended_at IS NULL").await
}

async fn last_page_of(player: &Client, status: &str) -> Vec<i64> {
    let page = player.get(&format!("/games?status={status}&page=9999")).await;
    page.numbers("[data-match]", "data-match")
}

#[tokio::test]
async fn a_player_may_have_300_open_challenges() {
    let site = Site::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    multiply(&site, &mina.challenge(jun.id).await, 299).await;
    let (last, link) = mina.make_link().await;

    let refusal = "300 of your challenges have not ended";
    mina.try_attack(&sora.id.to_string()).await.is(422).says(refusal);
    mina.try_attack("link").await.is(422).says(refusal);
    mina.post("/bluff/new", &[("opponent", "bot")]).await.is(422).says(refusal);
    // None of these adds to her open challenges.
    mina.try_attack("bot").await.is(303);
    jun.attack(&mina).await;
    sora.post(&link, &[]).await.redirects_to(&last);

    sora.counter(&last).await;
    mina.try_attack(&sora.id.to_string()).await.is(303);
}

#[tokio::test]
async fn a_suspension_ends_more_matches_than_one_transaction_takes() {
    let site = Site::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    multiply(&site, &mina.challenge(jun.id).await, 45).await;
    multiply(&site, &jun.challenge(mina.id).await, 30).await;
    sora.attack(&jun).await;

    site.admin().await.post(&format!("/admin/players/{}/suspend", mina.id), &[]).await.is(303);
    assert_eq!(count_open(&site).await, 1);
    assert_eq!(last_page_of(&jun, "finished").await, [3, 2, 1]);
    assert_eq!(last_page_of(&jun, "").await, [4, 3, 2, 1]);
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_deletion_removes_every_practice_game_and_a_refused_one_removes_none() {
    let site = Site::start().await;
    let ([mina, jun], admin) = (site.players(["mina", "jun"]).await, site.admin().await);
    for _ in 0..110 {
        mina.try_attack("bot").await.is(303);
    }
    let bluff = mina.challenge("bot").await;
    mina.move_lowest(&bluff).await;
    mina.duel(&jun).await;
    multiply(&site, &admin.challenge(jun.id).await, 25).await;

    admin.post("/accounts/delete", &[("password", PASSWORD)]).await.is(422);
    mina.post("/accounts/delete", &[("password", PASSWORD)]).await.redirects_to("/");
    assert_eq!(count_open(&site).await, 25);
    assert_eq!(site.db.number("SELECT count(*) FROM matches").await, 26);
    let rows = "SELECT (SELECT count(*) FROM duels) + (SELECT count(*) FROM bluffs)";
    assert_eq!(site.db.number(rows).await, 1);
    site.manage(&["check"]);
}

#[tokio::test]
async fn check_finds_a_wrong_list_of_games() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.duel(&jun).await;
    let named = "players whose list of games is not that of their matches: 2";
    let cases = [
        ("UPDATE match_counts SET matches = 2", named, "UPDATE match_counts SET matches = 1"),
        ("UPDATE match_seats SET match_id = 2", named, "UPDATE match_seats SET match_id = 1"),
    ];
    assert_each_is_found(&site, &cases).await;
}
