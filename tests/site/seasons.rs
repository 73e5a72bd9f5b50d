//! Starting seasons, their boards, and what remains of a past one.

use cardduel::internal::Time;
use futures_util::future::join_all;

use crate::{
    audits::assert_each_is_found,
    rankings::entries,
    support::{Client, DAY, Night, PASSWORD, Site, eventually},
};

const MENU_LINK: &str = ".menu a[href^='/rankings']";

pub async fn start(admin: &Client, name: &str) {
    admin.post("/admin/seasons", &[("name", name)]).await.redirects_to("/admin/seasons");
}

/// Each player's score on a board, in the order of their ids.
async fn scores(reader: &Client, path: &str) -> Vec<(i64, i64)> {
    let rows = entries(reader.get(path).await.is(200));
    let mut scores: Vec<_> = rows.into_iter().map(|(_, player, score)| (player, score)).collect();
    scores.sort_unstable();
    scores
}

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
async fn the_first_three_of_a_past_season_have_trophies_and_ties_share_them() {
    let mut site = Site::prepare(&[]).await;
    site.manage(&["demo", "--players", "30", "--games", "0", "--password", PASSWORD]);
    site.run().await;
    let admin = site.admin().await;
    start(&admin, "Spring").await;
    let sql = "INSERT INTO season_scores (player_id, board, season_id, game, score)
               SELECT id, -2, 1, 'DUEL', CASE id WHEN 1 THEN 9 WHEN 2 THEN 9 WHEN 3 THEN 5 WHEN 4 THEN 5 ELSE -id END
               FROM players WHERE id <= 30";
    site.db.execute(sql).await;
    let places = async || {
        let mut places = Vec::new();
        for id in 1..=5 {
            let profile = admin.get(&format!("/players/{id}")).await;
            places.push(profile.numbers("#season-trophies li", "data-place").pop());
        }
        places
    };
    assert_eq!(places().await, [None; 5]);
    start(&admin, "Autumn").await;
    let earned = [Some(1), Some(1), Some(3), Some(3), None];
    assert_eq!(places().await, earned);
    let link = admin.get("/players/1").await.attribute("#season-trophies a", "href");
    assert_eq!(link, "/seasons/1");

    admin.post("/admin/players/1/suspend", &[]).await.is(303);
    assert_eq!(places().await, [None, Some(1), Some(2), Some(2), None]);
    admin.post("/admin/players/1/restore", &[]).await.is(303);
    assert_eq!(places().await, earned);

    let last = site.visitor();
    last.log_in("player30", PASSWORD).await.is(303);
    let mine = last.get(&last.get("/seasons/1").await.attribute(".pinned", "href")).await;
    assert_eq!((mine.numbers("#me", "data-rank"), entries(&mine).len()), (vec![30], 10));
}

#[tokio::test]
async fn a_past_season_keeps_the_ratings_that_its_players_ended_it_with() {
    let site = Site::start().await;
    let ([mina, jun, sora], admin) =
        (site.players(["mina", "jun", "sora"]).await, site.admin().await);
    let resign = async |loser: &Client, winner: &Client| {
        loser.end(&loser.deal_with(winner).await, "resign").await.is(303);
    };
    resign(&mina, &sora).await;
    start(&admin, "Spring").await;
    resign(&mina, &jun).await;
    resign(&mina, &jun).await;
    let ratings = [(1, mina.rating().await.unwrap()), (2, jun.rating().await.unwrap())];
    start(&admin, "Autumn").await;
    resign(&jun, &mina).await;

    assert_eq!(scores(&sora, "/seasons/1/bluff").await, ratings);
    assert_eq!(sora.get("/seasons/1").await.texts("#bluff-podium .name"), ["jun", "mina"]);
    assert_eq!(mina.get("/seasons/1/bluff/me").await.numbers("#me", "data-rank"), [2]);
    assert!(scores(&sora, "/rankings/season").await.is_empty());
    let link =
        sora.get("/players/2").await.attribute("#season-trophies [data-place='1'] a", "href");
    assert_eq!(link, "/seasons/1/bluff");
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_week_that_two_seasons_share_has_a_winner_in_each() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    // Noon on a Friday in Seoul.
    clock.set(Time(4_102_455_600));
    let ([mina, jun, sora, hana], admin) =
        (site.players(["mina", "jun", "sora", "hana"]).await, site.admin().await);
    let winners_of = async |one: (&Client, &str), other: (&Client, &str)| {
        let gains = one.0.gains(&one.0.duel(other.0).await).await;
        let best = [(one.1, gains.0), (other.1, gains.1)].into_iter();
        best.filter(|(_, gain)| *gain >= 0).map(|(name, _)| name.to_owned()).collect::<Vec<_>>()
    };
    start(&admin, "Spring").await;
    let mut spring = winners_of((&mina, "mina"), (&jun, "jun")).await;
    clock.advance(14 * DAY);
    spring.extend(winners_of((&mina, "mina"), (&jun, "jun")).await);
    start(&admin, "Summer").await;
    let summer = winners_of((&sora, "sora"), (&hana, "hana")).await;
    start(&admin, "Autumn").await;

    assert_eq!(mina.get("/seasons/1").await.texts("#weekly-winners .name"), spring);
    assert_eq!(mina.get("/seasons/2").await.texts("#weekly-winners .name"), summer);
    assert_eq!(scores(&mina, "/rankings/week").await.len(), 4);
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_champion_belongs_to_the_season_in_which_the_tournament_ended() {
    let night = Night::new(&[]).await;
    let (host, [mina, jun]) = (&night.host, night.guests(["mina", "jun"]).await);
    start(host, "Spring").await;
    night.press("start").await;
    let game = night.next_game(9, &[&mina, &jun]).await;
    for player in [&mina, &jun] {
        player.end(&night.path, "pause").await.is(303);
    }
    start(host, "Summer").await;
    mina.end(&game, "resign").await.is(303);
    night.press("end").await;
    night.until_phase(5, "FINISHED").await;
    start(host, "Autumn").await;

    assert!(!host.get("/seasons/1").await.has("#champions"));
    let summer = host.get("/seasons/2").await;
    assert_eq!(summer.says("Club night").texts("#champions .name"), ["jun"]);
    assert!(entries(&summer).is_empty());
    jun.post("/accounts/delete", &[]).await.is(303);
    assert!(!host.get("/seasons/2").await.says("Club night").texts("main")[0].contains("jun"));
}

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
    jun.end(&jun.deal_with(&mina).await, "resign").await.is(303);
    start(&admin, "Autumn").await;

    let export = mina.get("/accounts/export").await.json();
    let [duel, bluff] = [0, 1].map(|index| &export["seasons"][index]);
    assert!(duel["name"] == "Spring" && duel["game"] == "duel" && duel["score"] == gains.0);
    assert!(bluff["game"] == "bluff" && bluff["score"] == 1662 && bluff["rank"] == 1);
    assert_eq!(export["season_weeks"][0]["score"], gains.0);
    mina.get("/privacy").await.says("Seasons: your points");

    for (table, column, rows, named) in [
        ("season_scores", "score", "game = 'DUEL'", "season scores"),
        ("season_scores", "score", "game = 'BLUFF'", "season ratings"),
        ("season_weeks", "week", "player_id = 1", "season scores"),
        ("score_counts", "players", "board = -2", "rank counts"),
        ("seasons", "ended_at", "id = 1", "seasons that do not end"),
    ] {
        let [spoil, mend] = ["+", "-"]
            .map(|sign| format!("UPDATE {table} SET {column} = {column} {sign} 1 WHERE {rows}"));
        assert_each_is_found(&site, &[(&spoil, named, &mend)]).await;
    }

    mina.post("/accounts/delete", &[]).await.is(303);
    assert!(!jun.get("/seasons/1").await.texts("main")[0].contains("mina"));
    for table in ["season_scores", "season_weeks"] {
        let sql = format!("SELECT count(*) FROM {table} WHERE player_id = 1");
        assert_eq!(site.db.number(sql).await, 0);
    }
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_closed_site_shows_its_seasons_only_to_members() {
    let site = Site::start().await;
    let admin = site.admin().await;
    start(&admin, "Spring").await;
    start(&admin, "Autumn").await;
    admin.post("/admin/signup", &[("signup", "closed")]).await.is(303);
    for path in ["/seasons", "/seasons/1", "/seasons/1/bluff", "/rankings/season"] {
        assert!(site.visitor().get(path).await.location().starts_with("/accounts/login"));
        admin.get(path).await.is(200);
    }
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
