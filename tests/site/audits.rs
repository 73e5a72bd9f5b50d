//! What `cardduel check` finds in weekly scores, streaks and blackjack.

use cardduel::internal::Time;

use crate::support::{CASINO, CLASSIC, PASSWORD, Site};

/// Each case is the SQL that spoils the data, the words that `check` must say, and the SQL that mends it.
pub async fn assert_each_is_found(site: &Site, cases: &[(&str, &str, &str)]) {
    site.manage(&["check"]);
    for (spoil, named, mend) in cases {
        site.db.execute(*spoil).await;
        let complaint = site.refusal(&["check"]);
        assert!(complaint.contains(named), "{spoil}: {complaint}");
        site.db.execute(*mend).await;
        site.manage(&["check"]);
    }
}

#[tokio::test]
async fn check_finds_wrong_weekly_scores_streaks_and_extremes() {
    let site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "5", "--games", "400", "--password", PASSWORD]);
    let changes = [
        ("board_entries", "score", "weekly scores"),
        ("board_entries", "score", "place on the all-time board"),
        ("board_entries", "score", "listed ratings"),
        ("score_history", "week", "weekly scores"),
        ("totals", "streak", "streaks that do not follow from the player's games: 1"),
        ("totals", "best_streak", "streaks that do not follow from the player's games: 1"),
        ("totals", "highest_score", "highest or lowest scores"),
        ("totals", "lowest_score", "highest or lowest scores"),
    ];
    for (table, column, named) in changes {
        let [spoil, mend] = ["+", "-"].map(|sign| {
            format!("UPDATE {table} SET {column} = {column} {sign} 1 WHERE player_id = 2")
        });
        assert_each_is_found(&site, &[(&spoil, named, &mend)]).await;
    }
    let cases = [
        (
            "INSERT INTO boards (id, game, week) VALUES (1000, 'DUEL', 4);
             INSERT INTO board_entries (player_id, board_id, score) VALUES (1, 1000, 0)",
            "not the sum of their games: 1",
            "DELETE FROM board_entries WHERE board_id = 1000",
        ),
        (
            "UPDATE board_entries SET ranked = FALSE",
            "places on a board",
            "UPDATE board_entries SET ranked = TRUE",
        ),
    ];
    assert_each_is_found(&site, &cases).await;
    site.db.execute("DELETE FROM board_entries WHERE player_id = 1").await;
    assert!(site.refusal(&["check"]).contains("weekly scores"));
}

#[tokio::test]
async fn weekly_scores_are_sound_after_a_change_of_time_zone_and_a_deletion() {
    let mut site = Site::prepare_migrated(&[("TIME_ZONE", "Asia/Seoul")]).await;
    // It is Monday in Seoul, and still Sunday in New York.
    let moment: jiff::Timestamp = "2027-01-03T16:00:00Z".parse().unwrap();
    let start = async |site: &mut Site| {
        let clock = site.new_clock();
        clock.set(Time(moment.as_second()));
        site.run_on(&clock).await;
    };
    start(&mut site).await;
    let [mina, jun, gone] = site.players(["mina", "jun", "gone"]).await;
    mina.duel(&jun).await;
    mina.duel(&gone).await;
    gone.post("/accounts/delete", &[]).await.is(303);

    site.settings.insert("TIME_ZONE".into(), "America/New_York".into());
    start(&mut site).await;
    mina.duel(&jun).await;
    assert_eq!(site.db.number("SELECT count(week) FROM boards").await, 2);
    site.manage(&["check"]);
}

#[tokio::test]
async fn check_finds_wrong_blackjack_seats_rounds_and_records() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 1_000, "T T T 9  T T 7 9  T 9 2 8").await;
    mina.sit(CASINO, "100 stand 50 stand 20").await;
    mina.sit(CLASSIC, "deal pass save").await;
    let cases = [
        (
            "UPDATE blackjack_seats SET state = 'x' || state",
            "seats that cannot be read: 2",
            "UPDATE blackjack_seats SET state = substr(state, 2)",
        ),
        (
            r#"UPDATE blackjack_seats SET state = replace(state, '"balance":1030', '"balance":1040')"#,
            "not what the last round left: 1",
            r#"UPDATE blackjack_seats SET state = replace(state, '"balance":1040', '"balance":1030')"#,
        ),
        (
            "UPDATE blackjack_rounds SET net = -40 WHERE net = -50",
            "rounds whose chips do not add up: 1",
            "UPDATE blackjack_rounds SET net = -50 WHERE net = -40",
        ),
        (
            "UPDATE blackjack_records SET balance = balance + 1",
            "most chips that the player held: 2",
            "UPDATE blackjack_records SET balance = balance - 1",
        ),
        (
            "UPDATE blackjack_rounds SET version = version + 100",
            "have no seat: 3",
            "UPDATE blackjack_rounds SET version = version - 100",
        ),
    ];
    assert_each_is_found(&site, &cases).await;
    site.db.execute("UPDATE players SET status = 'DELETED', name = NULL, name_key = NULL").await;
    assert!(site.refusal(&["check"]).contains("seats of deleted players: 2"));
}
