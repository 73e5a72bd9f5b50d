//! The all-time board and the week's.

use futures_util::future::join_all;

use crate::{
    seasons::start,
    support::{DAY, PASSWORD, Page, Site, eventually},
};

/// Rank, player and score of each entry.
pub fn entries(page: &Page) -> Vec<(i64, i64, i64)> {
    let [ranks, players, scores] =
        ["data-rank", "data-player", "data-score"].map(|name| page.numbers("[data-rank]", name));
    ranks
        .into_iter()
        .zip(players)
        .zip(scores)
        .map(|((rank, id), score)| (rank, id, score))
        .collect()
}

/// Puts each player for whom the SQL `score` is not null on the duel's board of this period.
pub async fn set_scores(site: &Site, season: Option<i64>, week: Option<i64>, score: &str) {
    let [season, week] = [season, week].map(|id| id.map_or("NULL".into(), |id| id.to_string()));
    let sql = format!(
        "INSERT INTO boards (game, season_id, week) VALUES ('DUEL', {season}, {week}) ON CONFLICT DO NOTHING;
         INSERT INTO board_entries (player_id, board_id, score)
         SELECT id, (SELECT id FROM boards WHERE game = 'DUEL' AND season_id IS NOT DISTINCT FROM {season}
                                             AND week IS NOT DISTINCT FROM {week}), {score}
         FROM players WHERE ({score}) IS NOT NULL
         ON CONFLICT (player_id, board_id) DO UPDATE SET score = excluded.score, played = TRUE"
    );
    site.db.execute(sql).await;
}

async fn demo(players: &str, games: &str) -> Site {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", players, "--games", games, "--password", PASSWORD]);
    site.run().await;
    site
}

#[tokio::test]
async fn equal_scores_share_a_rank_and_are_listed_by_id() {
    let site = demo("6", "0").await;
    set_scores(&site, None, None, "CASE id WHEN 1 THEN -3 WHEN 3 THEN 0 ELSE 9 END").await;
    let expected = [(1, 2, 9), (1, 4, 9), (1, 5, 9), (1, 6, 9), (5, 3, 0), (6, 1, -3)];
    assert_eq!(entries(&site.visitor().get("/rankings").await), expected);
}

#[tokio::test]
async fn a_small_board_is_all_podium_once_everyone_has_played() {
    let site = Site::start().await;
    site.visitor().get("/rankings").await.says("No one is ranked");
    let [one, two, three] = site.players(["one", "two", "three"]).await;
    let idle = one.get("/rankings").await;
    assert!(!idle.has(".podium") && entries(&idle).len() == 3 && !idle.body.contains("No one"));
    one.duel(&two).await;
    one.duel(&three).await;
    let page = one.get("/rankings").await;
    assert_eq!((page.texts(".podium [data-rank]").len(), entries(&page).len()), (3, 3));
}

#[tokio::test]
async fn only_those_who_played_stand_on_the_podium_and_ranks_stay() {
    let site = demo("47", "0").await;
    set_scores(&site, None, None, "CASE id WHEN 30 THEN 7 WHEN 31 THEN -3 END").await;
    let page = site.visitor().get("/rankings").await;
    assert_eq!(page.texts(".podium .name"), ["player30"]);
    assert_eq!(entries(&page)[..3], [(1, 30, 7), (2, 1, 0), (2, 2, 0)]);

    // This player ties with the idle ones, and is listed only on the last page.
    set_scores(&site, None, None, "CASE id WHEN 47 THEN 0 END").await;
    let tied = site.visitor().get("/rankings").await;
    assert_eq!(tied.texts(".podium .name"), ["player30", "player47"]);
    assert_eq!(tied.texts(".podium .step b"), ["#1", "#2"]);
    assert_eq!(entries(&tied), entries(&page));
}

#[tokio::test]
async fn all_who_tie_stand_on_the_podium_of_this_week_and_the_last() {
    let site = demo("8", "0").await;
    let monday = site.new_clock().today().monday().0;
    for week in [monday, monday - 7] {
        let score = "CASE WHEN id < 3 THEN 20 - id WHEN id < 8 THEN 5 ELSE 1 END";
        set_scores(&site, None, Some(week), score).await;
    }
    let page = site.visitor().get("/rankings/week").await;
    for podium in [".podium:not(#last-week)", "#last-week"] {
        let ranks = page.texts(&format!("{podium} .step b"));
        assert_eq!(ranks, ["#1", "#2", "#3", "#3", "#3", "#3", "#3"]);
    }
}

#[tokio::test]
async fn a_suspended_player_is_off_every_board_until_restored() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let ([cheat, jun], admin) = (site.players(["cheat", "jun"]).await, site.admin().await);
    cheat.duel(&jun).await;
    clock.advance(7 * DAY);
    cheat.duel(&jun).await;
    cheat.sit("/blackjack/classic", "deal pass save").await;
    site.stack(&cheat, "/blackjack/casino", 1000, "T 9 T T").await;
    cheat.sit("/blackjack/casino", "10 stand").await;
    let boards = async || {
        let mut texts = Vec::new();
        for path in [
            "/rankings",
            "/rankings/week",
            "/blackjack/classic/records",
            "/blackjack/casino/records",
        ] {
            texts.push(jun.get(path).await.texts("main").concat());
        }
        texts
    };
    let before = boards().await;
    assert!(before.iter().all(|board| board.contains("cheat")));

    admin.post("/admin/players/1/suspend", &[]).await.is(303);
    assert!(boards().await.iter().all(|board| !board.contains("cheat")));
    assert_eq!(jun.get("/rankings/week").await.texts(".step b"), ["#1", "#1"]);
    assert!(!jun.get("/players/1").await.is(200).has(".standing b"));
    site.manage(&["check"]);

    admin.post("/admin/players/1/restore", &[]).await.is(303);
    assert_eq!(boards().await, before);
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_start_with_the_clock_far_ahead_costs_no_weekly_board() {
    let (mut site, clock) = Site::start_with_clock(&[]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.duel(&jun).await;
    let (today, board) = (clock.now(), entries(&site.visitor().get("/rankings/week").await));

    clock.set(today.plus(40 * i64::from(DAY)));
    site.db.execute("UPDATE logins SET expires_at = 0").await;
    site.run_on(&clock).await;
    let logins = "SELECT count(*) FROM logins";
    eventually("the clean-up has run", async || site.db.number(logins).await == 0).await;
    clock.set(today);
    assert_eq!((board.len(), entries(&site.visitor().get("/rankings/week").await)), (2, board));
}

#[tokio::test]
async fn every_player_is_on_exactly_one_page_with_the_right_rank() {
    // Most of these players stay on 0, across several pages.
    let site = demo("110", "30").await;
    // All but every third player are on this week's board, with many ties.
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.duel(&jun).await;
    let monday = site.db.number("SELECT max(week) FROM boards").await;
    set_scores(&site, None, Some(monday), "CASE WHEN id % 3 > 0 THEN id % 4 END").await;
    let sql = format!(
        "SELECT count(*) FROM board_entries JOIN boards ON id = board_id WHERE week = {monday}"
    );
    let visitor = site.visitor();
    for (board, size) in [("/rankings", 112), ("/rankings/week", site.db.number(sql).await)] {
        assert!(size > 60);
        assert_eq!(jun.get(&format!("{board}/me")).await.numbers("#me", "data-player"), [jun.id]);
        let mut all = Vec::new();
        for page in 1..=(size + 19) / 20 {
            all.extend(entries(&visitor.get(&format!("{board}?page={page}")).await));
        }
        assert_eq!(all.len() as i64, size);
        assert!(all.is_sorted_by(|a, b| (-a.2, a.1) < (-b.2, b.1)));
        for (rank, _, score) in &all {
            assert_eq!(*rank, 1 + all.iter().filter(|other| other.2 > *score).count() as i64);
        }
    }
    let last = entries(&visitor.get("/rankings?page=6").await);
    assert_eq!(entries(&visitor.get("/rankings?page=700").await), last);
    assert_eq!(entries(&visitor.get("/rankings?page=x").await)[0].0, 1);
}

#[tokio::test]
async fn my_rank_is_always_in_view_with_a_jump_to_my_page() {
    let site = demo("60", "0").await;
    for (id, page) in [(20, 1), (21, 2), (60, 3)] {
        let me = site.visitor();
        me.log_in(&format!("player{id}"), PASSWORD).await;
        let first = me.get("/rankings").await;
        assert_eq!(first.texts(".pinned .rank"), ["#1"]);
        let mine = me.get(&first.attribute(".pinned", "href")).await;
        assert_eq!(mine.texts(".pager span"), [format!("{page} / 3")]);
        assert_eq!(mine.numbers("#me", "data-player"), [id]);
    }
}

#[tokio::test]
async fn a_new_week_starts_empty_under_last_weeks_podium() {
    let site = Site::start().await;
    let [mina, jun, _] = site.players(["mina", "jun", "idle"]).await;
    mina.duel(&jun).await;
    site.db.execute("UPDATE boards SET week = week - 7").await;
    let page = mina.get("/rankings/week").await;
    assert_eq!((entries(&page).len(), page.texts("#last-week li").len()), (0, 2));

    let gains = mina.gains(&mina.duel(&jun).await).await;
    let page = mina.get("/rankings/week").await;
    let scores = [1, 2].map(|id| page.numbers(&format!("[data-player='{id}']"), "data-score"));
    assert_eq!((scores, entries(&page).len()), ([vec![gains.0], vec![gains.1]], 2));
    assert_eq!(mina.get("/rankings/week/me").await.numbers("#me", "data-player"), [1]);
}

#[tokio::test]
async fn pages_and_my_page_are_right_within_ties_that_span_many_pages() {
    let site = demo("260", "0").await;
    let score =
        "CASE WHEN id % 97 = 0 THEN -2 WHEN id % 3 = 0 OR id BETWEEN 100 AND 150 THEN 4 END";
    set_scores(&site, None, None, score).await;
    site.db.execute("UPDATE board_entries SET ranked = FALSE WHERE player_id % 50 = 7").await;
    let score_of = |id: i64| match id {
        _ if id % 97 == 0 => -2,
        _ if id % 3 == 0 || (100..=150).contains(&id) => 4,
        _ => 0,
    };
    let ids: Vec<i64> = (1..=260).filter(|id| id % 50 != 7).collect();
    let rank_of =
        |id| 1 + ids.iter().filter(|other| score_of(**other) > score_of(id)).count() as i64;
    let mut expected: Vec<_> = ids.iter().map(|id| (rank_of(*id), *id, score_of(*id))).collect();
    expected.sort_unstable();

    let visitor = site.visitor();
    for (page, rows) in (1..).zip(expected.chunks(20)) {
        assert_eq!(entries(&visitor.get(&format!("/rankings?page={page}")).await), rows);
    }
    for id in [1, 150, 194, 258, 260] {
        let me = site.visitor();
        me.log_in(&format!("player{id}"), PASSWORD).await.is(303);
        let my_page = expected.chunks(20).find(|rows| rows.iter().any(|row| row.1 == id));
        assert_eq!(entries(&me.get("/rankings/me").await), my_page.unwrap());
    }
    assert_eq!(visitor.get("/rankings").await.texts(".podium li").len(), 100);
}

#[tokio::test]
async fn duels_that_open_the_same_boards_at_once_are_all_counted() {
    let site = Site::start().await;
    let players = site.players(["one", "two", "three", "four", "five", "six"]).await;
    start(&site.admin().await, "Spring").await;
    let mut games = Vec::new();
    for pair in players.chunks(2) {
        games.push((&pair[1], pair[0].attack(&pair[1]).await));
    }
    for answer in join_all(games.iter().map(|(defender, game)| defender.counter(game))).await {
        answer.is(303);
    }
    for board in ["/rankings/week", "/rankings/season"] {
        assert_eq!(entries(&site.visitor().get(board).await).len(), 6, "{board}");
    }
    site.manage(&["check"]);
}
