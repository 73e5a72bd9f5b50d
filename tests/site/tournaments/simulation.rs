//! A whole night of 41 players who join late, idle, leave, block each other and are removed.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::support::{Client, MINUTE, Night, hand};

const SEED: u64 = 41;
/// The arena is ended by the host after this many rounds, each of which is at least a second.
const ARENA_ROUNDS: u32 = 40;

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Plays,
    /// Keeps the page open, and never moves.
    Idles,
    /// Closes the page at this round.
    LeavesAt(u32),
}

struct Player {
    browser: Client,
    habit: Habit,
    rng: StdRng,
    moved_in: BTreeSet<String>,
}

impl Player {
    /// Looks at the tournament, and makes a move if it is this player's turn.
    async fn act(&mut self, night: &Night, round: u32) {
        if matches!(self.habit, Habit::LeavesAt(last) if round >= last) {
            return;
        }
        let answer = self.browser.get(&format!("{}/status", night.path)).await;
        if answer.status == 403 {
            self.habit = Habit::LeavesAt(round);
            return;
        }
        let Some(game) = answer.json()["my_game"].as_str().map(String::from) else {
            // On a slow machine, the clock can pause a player who meant to move.
            if self.habit != Habit::Idles {
                self.browser.end(&night.path, "resume").await.is(303);
            }
            return;
        };
        let status = self.browser.status(&game).await;
        if status["turn"] == self.browser.id && self.habit != Habit::Idles {
            let mut cards = hand(&status, self.browser.id);
            let card = cards.remove(self.rng.random_range(..cards.len()));
            let rule = if self.rng.random() { "HIGH" } else { "LOW" };
            let form =
                [("card", &*card), ("rule", rule), ("version", &status["version"].to_string())];
            let answer = self.browser.post(&format!("{game}/move"), &form).await;
            // A move that comes too late is answered with a notice.
            if !answer.is(303).header("set-cookie").starts_with("notice") {
                self.moved_in.insert(game);
            }
        }
    }
}

#[tokio::test]
async fn a_night_of_41_ends_with_one_champion_and_points_that_a_recount_confirms() {
    let mut night = Night::new(&[("final", "4"), ("move_seconds", "8")]).await;
    let mut rng = StdRng::seed_from_u64(SEED);
    let mut seat = |browser: Client, number: usize| {
        let habit = match number % 10 {
            7 => Habit::Idles,
            8 => Habit::LeavesAt(rng.random_range(5..ARENA_ROUNDS)),
            _ => Habit::Plays,
        };
        Player {
            browser,
            habit,
            rng: StdRng::seed_from_u64(rng.random()),
            moved_in: BTreeSet::new(),
        }
    };
    let members = night.site.players(["m0", "m1", "m2", "m3"]).await;
    let block = async |a: &Client, b: &Client| {
        a.post(&format!("/players/{}/block", b.id), &[]).await.is(303).status
    };
    block(&members[0], &members[1]).await;
    let mut players = Vec::new();
    for member in &members {
        night.enter(member).await;
        players.push(seat(member.clone(), players.len()));
    }
    while players.len() < 33 {
        let guest = night.guest(&night.site, &format!("guest {}", players.len())).await;
        players.push(seat(guest, players.len()));
    }
    night.press("start").await;

    let removed = [players[10].browser.id, players[20].browser.id];
    let mut round = 0;
    while night.state().await["status"] != "FINISHED" {
        round += 1;
        assert!(round < 900, "the tournament does not end");
        match round {
            3..=10 => {
                let guest = night.guest(&night.site, &format!("late {round}")).await;
                players.push(seat(guest, players.len()));
            }
            12 => drop(block(&members[2], &members[3]).await),
            14 | 15 => {
                drop(night.press(&format!("players/{}/remove", removed[round as usize - 14])).await)
            }
            20 | 70 => {
                night.site.kill();
                night.clock.advance(10 * MINUTE);
                night.site.run_on(&night.clock).await;
            }
            ARENA_ROUNDS => drop(night.press("end").await),
            _ => {}
        }
        // Those who are out of the final only watch, which changes nothing.
        let state = night.state().await;
        let seeded =
            "SELECT CAST(player_id AS TEXT) FROM tournament_entries WHERE seed IS NOT NULL";
        let seeded = night.site.db.texts(seeded).await;
        let acts = |player: &&mut Player| {
            state["status"] == "RUNNING" || seeded.contains(&player.browser.id.to_string())
        };
        join_all(players.iter_mut().filter(acts).map(|player| player.act(&night, round))).await;
        night.step().await;
        let sql = "SELECT count(*) - count(DISTINCT id) FROM (
                       SELECT challenger_id AS id FROM matches WHERE ended_at IS NULL
                       UNION ALL SELECT opponent_id FROM matches WHERE ended_at IS NULL AND NOT against_bot) AS seats";
        assert_eq!(night.site.db.number(sql).await, 0, "someone is in two games");
    }
    assert_eq!(players.len(), 41);

    let browsers: BTreeMap<_, _> =
        players.iter().map(|player| (player.browser.id, player)).collect();
    let (recount, pairs) = recount(&night, &browsers).await;
    assert!(pairs.len() > 30);
    for (id, Player { browser, .. }) in browsers.iter().filter(|(id, _)| !removed.contains(id)) {
        let me = &browser.status(&night.path).await["me"];
        let (points, games) = recount.get(id).copied().unwrap_or_default();
        assert!(me["points"] == points && me["games"] == games, "{me}: {points} in {games}");
    }
    let count =
        async |rows: &str| night.site.db.number(format!("SELECT count(*) FROM {rows}")).await;
    assert_eq!(count("tournament_entries WHERE place = 1 AND seed IS NOT NULL").await, 1);
    assert!(count("tournament_entries WHERE paused").await >= 3, "idlers are paused");
    night.site.manage(&["check"]);
}

/// Each player's points and games from the arena's own matches, and the pairs who met there.
async fn recount(
    night: &Night,
    browsers: &BTreeMap<i64, &Player>,
) -> (BTreeMap<i64, (i64, i64)>, BTreeSet<Vec<i64>>) {
    let (mut totals, mut pairs) = (BTreeMap::<i64, (i64, i64)>::new(), BTreeSet::new());
    let sql = "SELECT CAST(match_id AS TEXT) FROM tournament_games WHERE series IS NULL";
    for id in night.site.db.texts(sql).await {
        let owner = night
            .site
            .db
            .number(format!("SELECT challenger_id FROM matches WHERE id = {id}"))
            .await;
        let status = browsers[&owner].browser.status(&format!("/bluff/{id}")).await;
        assert_eq!(status["status"], "FINISHED");
        let mut pair: Vec<i64> =
            status["hands"].as_object().unwrap().keys().map(|id| id.parse().unwrap()).collect();
        pair.sort();
        let forfeits =
            format!("SELECT count(*) FROM matches WHERE id = {id} AND summary NOT LIKE '[%'");
        let has_moved = |player: &i64| {
            browsers.get(player).is_none_or(|it| it.moved_in.contains(&format!("/bluff/{id}")))
        };
        let is_given_away = night.site.db.number(forfeits).await == 1
            && !pair.iter().filter(|player| status["winner"] != **player).all(has_moved);
        for player in pair.iter().filter(|player| !is_given_away || status["winner"] != **player) {
            let (points, games) = totals.entry(*player).or_default();
            *points +=
                if status["winner"] == *player { 2 } else { i64::from(status["winner"].is_null()) };
            *games += 1;
        }
        pairs.insert(pair);
    }
    (totals, pairs)
}
