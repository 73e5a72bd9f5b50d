//! Starting a season, and which season a game counts in.

use futures_util::future::join_all;

use super::{scores, start};
use crate::{
    rankings::entries,
    support::{Site, eventually},
};

const MENU_LINK: &str = ".menu a[href^='/rankings']";

#[tokio::test]
async fn a_season_starts_from_nothing_and_leaves_all_time_scores_alone() {
    let site = Site::start().await;
    let ([mina, jun, sora], admin) =
        (site.players(["mina", "jun", "sora"]).await, site.admin().await);
    mina.duel(&sora).await;
    mina.get("/rankings/season").await.says("No season has begun");
    assert_eq!(mina.get("/").await.attribute(MENU_LINK, "href"), "/rankings");
    let all_time = scores(&mina, "/rankings").await;

    start(&admin, "Spring").await;
    assert_eq!(mina.get("/").await.attribute(MENU_LINK, "href"), "/rankings/season");
    assert_eq!(scores(&mina, "/rankings").await, all_time);
    mina.get("/rankings/season").await.says("Spring").says("No one is ranked");
    mina.get("/seasons/1").await.redirects_to("/rankings/season");

    let gains = mina.gains(&mina.duel(&jun).await).await;
    sora.try_attack("bot").await.is(303);
    assert_eq!(scores(&sora, "/rankings/season").await, [(1, gains.0), (2, gains.1)]);
    assert_eq!(jun.get("/rankings/season/me").await.numbers("#me", "data-player"), [2]);
    let last_board = entries(&mina.get("/rankings/season").await);

    // A game counts in the season in which it ends.
    let game = mina.attack(&sora).await;
    start(&admin, "Autumn").await;
    sora.counter(&game).await.is(303);
    let gains = mina.gains(&game).await;
    assert_eq!(scores(&mina, "/rankings/season").await, [(1, gains.0), (3, gains.1)]);
    assert_eq!(entries(&mina.get("/seasons/1").await), last_board);
    let list = site.visitor().get("/seasons").await;
    assert_eq!(list.attributes("[data-season] a", "href"), ["/rankings/season", "/seasons/1"]);
    mina.get("/seasons/3").await.is(404);
    admin.get("/admin/log").await.says("Started a season").says("Autumn");
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_season_starts_once_after_a_question_and_a_refusal_keeps_the_name() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let question = admin.get("/admin/seasons?name=+%3Cb%3E++1+").await;
    assert_eq!((question.field("name"), question.field("ends")), ("<b> 1".into(), "0".into()));
    assert_eq!(site.db.number("SELECT count(*) FROM seasons").await, 0);

    // The second name is the first one in decomposed Hangul.
    join_all(["봄", " \u{1107}\u{1169}\u{11B7} ", "봄"].map(|name| start(&admin, name))).await;
    start(&admin, "가을").await;
    let too_long = "가".repeat(41);
    for (name, ends, reason) in [
        (" ", "", "1 to 40 characters"),
        (&too_long, "", "1 to 40 characters"),
        ("a\u{202E}b", "", "no invisible ones"),
        ("봄", "", "already has this name"),
        ("From another tab", "1", "Another season has started"),
    ] {
        let page = admin.post("/admin/seasons", &[("name", name), ("ends", ends)]).await;
        assert_eq!(page.is(422).says(reason).field("name"), name);
    }
    admin.get("/admin/seasons?name=가을").await.is(422).says("already has this name");
    assert_eq!(site.db.texts("SELECT name FROM seasons ORDER BY id").await, ["봄", "가을"]);
    assert_eq!(admin.get("/admin/log").await.texts(".records .names")[..2], ["가을", "봄"]);
    site.manage(&["check"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn games_on_one_node_count_once_while_another_changes_the_season() {
    let one = Site::start_with(&[("RATE_LIMITS", "off")]).await;
    let mut two = Site::on(Some(one.db.clone()), &[]);
    two.run().await;
    let players = one.players(["mina", "jun", "sora", "hana", "minsu", "yuna"]).await;
    let admin = one.admin().await.at(&two);
    start(&admin, "Season 1").await;
    let menu = async || players[0].get("/").await.attribute(MENU_LINK, "href");
    eventually("the other node knows", async || menu().await == "/rankings/season").await;

    let duels = players.chunks(2).map(async |pair| {
        for _ in 0..10 {
            pair[0].duel(&pair[1]).await;
        }
    });
    let changes = async {
        let mut final_boards = Vec::new();
        for ended in 1..=6 {
            start(&admin, &format!("Season {}", ended + 1)).await;
            final_boards.push(scores(&admin, &format!("/seasons/{ended}")).await);
        }
        final_boards
    };
    let (_, final_boards) = tokio::join!(join_all(duels), changes);
    for (ended, board) in (1..).zip(&final_boards) {
        assert_eq!(&scores(&admin, &format!("/seasons/{ended}")).await, board);
    }
    let mut all = final_boards.concat();
    all.extend(scores(&admin, "/rankings/season").await);
    for player in &players {
        let sum: i64 = all.iter().filter(|(id, _)| *id == player.id).map(|(_, score)| score).sum();
        assert_eq!(sum, player.score().await);
    }
    one.manage(&["check"]);
}
