//! Time during which the site was down counts against nobody, and neither does a wrong date.

use std::sync::Arc;

use crate::support::{Client, DAY, Database, MINUTE, Night, Site, Tournament, eventually};

/// A match in play, a waiting duel, a guest and their logins, which could each be lost to the clock.
struct AtStake {
    night: Night,
    mina: Client,
    guest: Client,
    games: [String; 2],
}

impl AtStake {
    async fn new() -> Self {
        let night = Night::new(&[]).await;
        let ([mina, jun], [guest]) =
            (night.site.players(["mina", "jun"]).await, night.guests(["guest"]).await);
        let games = [mina.deal_with(&jun).await, mina.attack(&jun).await];
        Self { night, mina, guest, games }
    }

    /// Lets the periodic job run from start to end.
    async fn clean_up(&self) {
        let db = &self.night.site.db;
        db.execute("INSERT INTO logins (id_hash, player_id, expires_at) VALUES ('old', 1, 0)")
            .await;
        self.night.clock.advance(2 * MINUTE);
        let sql = "SELECT count(*) FROM logins WHERE expires_at = 0";
        eventually("the job has run", async || db.number(sql).await == 0).await;
    }

    async fn statuses(&self) -> [serde_json::Value; 2] {
        let [bluff, duel] = &self.games;
        [
            self.mina.status(bluff).await["status"].take(),
            self.mina.status(duel).await["status"].take(),
        ]
    }

    async fn assert_nothing_is_lost(&self) {
        self.clean_up().await;
        assert_eq!(self.statuses().await, ["PLAYING", "WAITING"]);
        self.guest.get(&self.night.path).await.is(200);
    }
}

#[tokio::test]
async fn a_site_that_was_off_for_weeks_goes_on_where_it_stopped() {
    let mut site = AtStake::new().await;
    let clock = site.night.clock.clone();
    site.night.site.kill();
    clock.advance(40 * DAY);
    site.night.site.run_on(&clock).await;
    site.assert_nothing_is_lost().await;
    let export = site.guest.get("/accounts/export").await.json();
    let until: jiff::Timestamp =
        export["account"]["guest_until"].as_str().unwrap().parse().unwrap();
    assert_eq!((until.as_second() - clock.now().0) / i64::from(DAY), 6);

    // The deadlines still come while it runs.
    clock.advance(7 * DAY);
    site.clean_up().await;
    assert_eq!(site.statuses().await, ["FINISHED", "EXPIRED"]);
    site.guest.get(&site.night.path).await.is(303);
}

#[tokio::test]
async fn a_date_that_is_a_month_ahead_at_a_start_or_while_the_site_runs_erases_nothing() {
    let mut site = AtStake::new().await;
    let clock = site.night.clock.clone();
    let today = clock.now();
    for restarts in [true, false] {
        clock.set(today.plus(i64::from(31 * DAY)));
        if restarts {
            site.night.site.run_on(&clock).await;
        }
        site.assert_nothing_is_lost().await;
        clock.set(today);
        site.assert_nothing_is_lost().await;
    }
    site.night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_scheduled_start_that_was_missed_waits_for_the_host() {
    let (mut site, clock) = Site::start_with_clock(&[]).await;
    let start = clock.calendar.local(clock.now().plus(3600)).strftime("%FT%R").to_string();
    let tournament = Tournament::create(&site.admin().await, &[("starts_at", &start)]).await;
    for name in ["mina", "jun"] {
        tournament.guest(&site, name).await;
    }
    site.kill();
    clock.advance(2 * DAY);
    site.run_on(&clock).await;
    // A second tournament shows when the steps have looked at both.
    let other = Night { tournament: Tournament::create(&tournament.host, &[]).await, site, clock };
    other.guests(["sora", "hana"]).await;
    other.press("start").await;
    other.step().await;
    other.step().await;
    assert_eq!(tournament.state().await["status"], "LOBBY");
}

#[tokio::test]
async fn setting_the_date_back_takes_no_time_from_a_move_in_a_tournament() {
    let night = Night::new(&[("move_seconds", "30")]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    night.clock.set(night.clock.now().plus(-60));
    mina.move_lowest(&game).await;
    for _ in 0..3 {
        night.step().await;
    }
    assert_eq!(mina.status(&game).await["version"], 2);
    mina.play_out(&jun, &game).await;
    night.next_game(5, &[&mina, &jun]).await;
    night.site.manage(&["check"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_whose_dates_differ_keep_one_tournament_clock() {
    let db = Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"));
    let [mut one, mut two] = [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[]));
    let (clock, ahead) = (one.new_clock(), two.new_clock());
    ahead.set(clock.now().plus(5));
    one.run_on(&clock).await;
    two.run_on(&ahead).await;
    let night =
        Night { tournament: Tournament::create(&one.admin().await, &[]).await, site: one, clock };
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("start").await;
    let game = night.next_game(4, &[&mina, &jun]).await;

    // A clock that runs at another speed would have to move these.
    let deadlines = async || db.number("SELECT due_at + deadline FROM tournaments, matches").await;
    let before = deadlines().await;
    for _ in 0..10 {
        night.step().await;
    }
    assert_eq!(deadlines().await, before);
    eventually("the second node has caught up", async || {
        (ahead.site_milliseconds() - night.clock.site_milliseconds()).abs() < 1500
    })
    .await;
    mina.at(&two).play_out(&jun.at(&two), &game).await;
    night.next_game(5, &[&mina, &jun]).await;
    night.site.manage(&["check"]);
}
