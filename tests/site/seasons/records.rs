//! Seasons in downloads, in a player's export, in `check` and in a deletion.

use super::start;
use crate::{audits::assert_each_is_found, support::Site};

#[tokio::test]
async fn a_board_downloads_with_every_name_as_text() {
    let site = Site::start().await;
    let ([formula, minsu], admin) = (site.players(["=1+1", "김민수"]).await, site.admin().await);
    start(&admin, "Spring").await;
    let gains = formula.gains(&formula.duel(&minsu).await).await;
    start(&admin, "Autumn").await;

    let link = admin.get("/seasons/1").await.attribute("a[download]", "href");
    let file = admin.get(&link).await;
    assert_eq!(file.header("content-disposition"), "attachment; filename=\"season-1.csv\"");
    let rank = |mine: i64, other: i64| 1 + i64::from(other > mine);
    for line in [
        "rank,name,score,player\r\n".to_owned(),
        format!("{},'=1+1,{},1\r\n", rank(gains.0, gains.1), gains.0),
        format!("{},김민수,{},2\r\n", rank(gains.1, gains.0), gains.1),
    ] {
        assert!(file.body.contains(&line), "{line} in {}", file.body);
    }
    assert!(!minsu.get("/seasons/1").await.has("a[download]"));
    let mut lines = Vec::new();
    for link in admin.get("/admin/seasons").await.attributes("a[download]", "href") {
        lines.push(admin.get(&link).await.is(200).body.lines().count());
    }
    assert_eq!(lines, [1, 4, 3, 1]);
    for file in ["season-3.csv", "season-0.csv", "season-9223372036854775807-bluff.csv", "week"] {
        admin.get(&format!("/admin/boards/{file}")).await.is(404);
    }
}

#[tokio::test]
async fn seasons_are_exported_checked_and_erased() {
    let site = Site::start().await;
    let ([mina, jun], admin) = (site.players(["mina", "jun"]).await, site.admin().await);
    start(&admin, "Spring").await;
    let gains = mina.gains(&mina.duel(&jun).await).await;
    jun.lose_to(&mina).await;
    start(&admin, "Autumn").await;

    let export = mina.get("/accounts/export").await.json();
    let [duel, bluff] = [0, 1].map(|index| &export["seasons"][index]);
    assert!(duel["name"] == "Spring" && duel["game"] == "duel" && duel["score"] == gains.0);
    assert!(bluff["game"] == "bluff" && bluff["score"] == 1662 && bluff["rank"] == 1);
    assert_eq!(export["season_weeks"][0]["score"], gains.0);
    mina.get("/privacy").await.says("Seasons: your points");

    let in_season =
        |boards| format!("board_id IN (SELECT id FROM boards WHERE season_id = 1 AND {boards})");
    for (table, column, rows, named) in [
        ("board_entries", "score", &*in_season("game = 'DUEL' AND week IS NULL"), "season scores"),
        ("board_entries", "score", &in_season("game = 'BLUFF'"), "season ratings"),
        ("boards", "week", "season_id = 1", "season scores"),
        ("score_counts", "players", &in_season("game = 'DUEL'"), "rank counts"),
        ("seasons", "ended_at", "id = 1", "seasons that do not end"),
    ] {
        let [spoil, mend] = ["+", "-"]
            .map(|sign| format!("UPDATE {table} SET {column} = {column} {sign} 1 WHERE {rows}"));
        assert_each_is_found(&site, &[(&spoil, named, &mend)]).await;
    }

    mina.post("/accounts/delete", &[]).await.is(303);
    assert!(!jun.get("/seasons/1").await.texts("main")[0].contains("mina"));
    assert_eq!(site.db.number("SELECT count(*) FROM board_entries WHERE player_id = 1").await, 0);
    site.manage(&["check"]);
}
