//! The top 10 of each table, and recent rounds.

use super::{CASINO, CLASSIC};
use crate::support::{Client, PASSWORD, Page, Site};

/// Each row's player and balance.
fn top(page: &Page) -> Vec<(i64, i64)> {
    let column = |name| page.numbers("[data-record]", name);
    column("data-holder").into_iter().zip(column("data-record")).collect()
}

async fn save(site: &Site, player: &Client, balance: i64, passes: usize) -> Page {
    site.stack(player, CLASSIC, balance, "").await;
    player.sit(CLASSIC, &("deal pass ".repeat(passes) + "save")).await
}

#[tokio::test]
async fn the_casino_lists_each_players_highest_balance_once() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    site.stack(&mina, CASINO, 1_000, "T T T 9  T T T 9  T T 7 9").await;
    assert_eq!(mina.sit(CASINO, "100 stand 100 stand 500 stand").await.balance(), 700);
    site.stack(&jun, CASINO, 1_000, "T T T 9").await;
    jun.sit(CASINO, "150 stand").await;

    let seen = site.visitor().get("/blackjack/casino/records").await;
    assert_eq!(top(&seen), [(mina.id, 1_200), (jun.id, 1_150)]);
    assert!(!seen.has("[data-net]"));
    let own = mina.get("/blackjack/casino/records").await;
    assert_eq!(own.numbers("[data-net]", "data-net"), [-500, 100, 100]);
}

#[tokio::test]
async fn fewer_rounds_and_then_the_newer_run_wins_a_tie() {
    let site = Site::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    save(&site, &mina, 2_000, 1).await;
    save(&site, &jun, 2_000, 1).await;
    let tied = save(&site, &sora, 2_000, 2).await;
    assert_eq!(top(&tied), [(jun.id, 2_000), (mina.id, 2_000), (sora.id, 2_000)]);
    let page = save(&site, &sora, 2_001, 3).await;
    let expected = [(sora.id, 2_001), (jun.id, 2_000), (mina.id, 2_000)];
    assert_eq!(top(page.says("it made the top 10")), expected);
    assert_eq!(page.texts(".records small"), ["3 rounds", "1 round", "1 round"]);
    assert_eq!(sora.get(CLASSIC).await.balance(), 1_000);
}

#[tokio::test]
async fn the_top_ten_has_a_players_best_run_once_and_the_tables_stay_bounded() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    for nth in 1..=11 {
        save(&site, &mina, 2_000 + nth, 2).await.says("it made the top 10");
    }
    save(&site, &mina, 2_005, 1).await.says("did not beat your best");
    let page = save(&site, &jun, 2_001, 1).await;
    assert_eq!(top(page.says("it made the top 10")), [(mina.id, 2_011), (jun.id, 2_001)]);
    assert_eq!(site.db.number("SELECT count(*) FROM blackjack_records").await, 10 + 1);
    assert_eq!(site.db.number("SELECT count(*) FROM blackjack_rounds").await, 20 + 1);
}

#[tokio::test]
async fn a_run_that_does_not_rank_says_so() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "10", "--games", "0", "--password", PASSWORD]);
    site.db
        .execute(
            "INSERT INTO blackjack_records (player_id, table_name, balance, rounds, created_at)
             SELECT id, 'classic', 3000 - id, 1, 0 FROM players",
        )
        .await;
    site.run().await;
    let [jun] = site.players(["jun"]).await;
    let best: Vec<_> = (1..=10).map(|id| (id, 3_000 - id)).collect();
    assert_eq!(top(save(&site, &jun, 2_001, 1).await.says("did not make the top 10")), best);
}

#[tokio::test]
async fn a_recent_round_names_each_part_of_its_stake() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 1_000, "8 A 8 7 3 T T").await;
    mina.sit(CASINO, "100 insure split double stand").await;
    let page = mina.get("/blackjack/casino/records").await;
    assert_eq!(page.texts(".stake-part"), ["Bet 100", "Insurance 50", "Split 100", "Double 100"]);
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_private_site_shows_visitors_no_names() {
    let site = Site::start().await;
    site.db.execute("UPDATE site SET signup = 'CLOSED'").await;
    let answer = site.visitor().get("/blackjack/classic/records").await;
    assert!(answer.location().starts_with("/accounts/login"));
}
