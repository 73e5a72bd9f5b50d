//! `kill -9` in the middle of all kinds of play. `KILL_ROUNDS` sets how many times. On PostgreSQL,
//! the play is spread over two nodes, and both are killed.
//!
//! Each kind has a loop that plays until the site is gone, and notes the moves that were answered
//! with a 303. After the restart, each of those must still be there.

mod blackjack;
mod bluff;
mod duels;
mod final_round;
mod school;

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::join_all};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use self::{
    final_round::Final,
    school::{Lesson, School},
};
use crate::support::{Client, Cluster, Tournament, eventually};

/// `check` and the exports slow down as a site grows, so a long run moves on to new sites.
const ROUNDS_ON_ONE_SITE: usize = 50;
const KINDS: [&str; 8] =
    ["duel", "bluff", "tournament", "blackjack", "guess", "hold", "roster", "puzzle"];

struct Hall {
    site: Cluster,
    players: [Client; 4],
    tournament: Tournament,
    entrants: Vec<Client>,
    final_: Final,
    school: School,
}

#[derive(Default)]
struct Acknowledged {
    duels: RefCell<duels::Seen>,
    bluffs: RefCell<bluff::Seen>,
    tournament: RefCell<bluff::Seen>,
    tables: RefCell<blackjack::Seen>,
    final_: RefCell<final_round::Seen>,
    lesson: RefCell<school::Seen>,
}

impl Acknowledged {
    /// In the order of [`KINDS`].
    fn moves(&self) -> [usize; KINDS.len()] {
        let [bluffs, tournament] =
            [&self.bluffs, &self.tournament].map(|seen| seen.borrow().moves());
        let (final_, lesson) = (self.final_.borrow(), self.lesson.borrow());
        [
            self.duels.borrow().moves(),
            bluffs,
            tournament,
            self.tables.borrow().moves,
            final_.guesses.len(),
            final_.switches,
            lesson.rosters,
            lesson.answers.len(),
        ]
    }
}

impl Hall {
    async fn open() -> Self {
        let site = Cluster::start_with(&[("RATE_LIMITS", "off")]).await;
        let players = site.players(["p1", "p2", "p3", "p4"]).await;
        let admin = site.admin().await;
        let (final_, school) =
            tokio::join!(Final::begin(&site, &admin), School::open(&admin, ROUNDS_ON_ONE_SITE));
        let tournament = Tournament::create(&admin, &[]).await;
        // These two never meet outside the tournament.
        let mut entrants = vec![players[0].clone(), players[2].clone()];
        join_all(entrants.iter().map(|member| tournament.enter(member))).await;
        for number in 1..=8 {
            entrants.push(site.balance(tournament.guest(&site, &format!("guest{number}")).await));
        }
        tournament.press("start").await;
        let all_play = async || {
            let games = join_all(entrants.iter().map(|entrant| tournament.game_of(entrant))).await;
            games.iter().all(Option::is_some)
        };
        eventually("everyone is paired", all_play).await;
        Self { site, players, tournament, entrants, final_, school }
    }

    /// The kill comes this long after play has got under way.
    async fn play_until_killed(
        &mut self,
        lesson: &Lesson,
        delay: Duration,
        is_first: bool,
    ) -> Acknowledged {
        let (seen, players, path) = (Acknowledged::default(), &self.players, &self.tournament.path);
        tokio::join!(
            join_all((0..4).map(|seat| duels::play(players, seat, &seen.duels))),
            join_all(players.chunks(2).map(|pair| bluff::play_pair(pair, &seen.bluffs))),
            join_all(self.entrants.iter().map(|me| bluff::take_part(me, path, &seen.tournament))),
            join_all((0..4).map(|seat| blackjack::play(&players[seat], seat, &seen.tables))),
            join_all([
                self.final_.guess(&seen.final_).boxed_local(),
                self.final_.hold_and_continue(&seen.final_).boxed_local(),
                lesson.paste_rosters(&seen.lesson).boxed_local(),
                lesson.answer_puzzles(&seen.lesson).boxed_local(),
            ]),
            async {
                let is_under_way = async || {
                    // In a later round, the whole tournament may be waiting for its next pairing.
                    let may_wait = |kind| kind == "tournament" && !is_first;
                    KINDS
                        .into_iter()
                        .zip(seen.moves())
                        .all(|(kind, moves)| moves > 0 || may_wait(kind))
                };
                eventually("play is under way", is_under_way).await;
                tokio::time::sleep(delay).await;
                self.site.kill();
            },
        );
        seen
    }

    async fn verify(&mut self, lesson: &Lesson, seen: Acknowledged) {
        let (duels, tables) = (seen.duels.take(), seen.tables.take());
        let (bluffs, tournament) = (seen.bluffs.take(), seen.tournament.take());
        let mut check = tokio::process::Command::from(self.site.binary());
        let (check, ..) = tokio::join!(
            check.arg("check").output(),
            duels.verify(&self.players),
            bluffs.verify(),
            tournament.verify(),
            tables.verify(&self.players),
            self.final_.verify(&self.site, seen.final_.take()),
            lesson.verify(seen.lesson.take()),
        );
        let check = check.unwrap();
        assert!(check.status.success(), "{}", String::from_utf8_lossy(&check.stderr));
    }
}

#[tokio::test]
async fn every_acknowledged_move_outlives_a_kill() {
    let rounds = std::env::var("KILL_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    let (mut rng, started) = (StdRng::seed_from_u64(9), Instant::now());
    // For each kind: its moves, and the kills that came while it was being played.
    let mut totals = [(0, 0); KINDS.len()];
    for first in (0..rounds).step_by(ROUNDS_ON_ONE_SITE) {
        let (mut hall, end) = (Hall::open().await, (first + ROUNDS_ON_ONE_SITE).min(rounds));
        for round in first..end {
            let delay = Duration::from_millis(rng.random_range(0..80));
            let lesson = hall.school.next_lesson(&hall.site).await;
            let seen = hall.play_until_killed(&lesson, delay, round == first).await;
            for (total, moves) in totals.iter_mut().zip(seen.moves()) {
                *total = (total.0 + moves, total.1 + usize::from(moves > 0));
            }
            hall.site.run().await;
            hall.verify(&lesson, seen).await;
        }
        println!("{end} kills in {:.0} s", started.elapsed().as_secs_f64());
    }
    for (kind, (moves, kills)) in KINDS.iter().zip(totals) {
        println!("{moves} {kind} moves were verified, after {kills} of the kills");
    }
}
