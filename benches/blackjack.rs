//! Holds the blackjack coach to its budget, and the engine and coach to the known gains.
//!
//! `cargo bench --bench blackjack` fails if the slowest advice costs more than a password hash, if
//! advice needs 16 MiB, or if a simulated gain is three standard errors off.

#![allow(clippy::expect_used, reason = "a benchmark may stop at the first surprise")]

mod budget;

use std::{collections::HashMap, env, hint::black_box, process::ExitCode, time::Instant};

use budget::{median_time, memory_is_in_budget, report, time_is_in_budget};
use cardduel::internal::blackjack_engine::{
    Action, Bet, Choice, Event, Seat, Table,
    coach::{Question, advise},
};
use rand::{SeedableRng, rngs::StdRng};

const ROUNDS: u32 = 10_000_000;
const SEED: u64 = 21;
const STAKE: i32 = 10;

struct Scenario {
    name: &'static str,
    table: Table,
    /// Bets even when the coach would pass.
    flat_bet: bool,
    /// The gain per first bet under best play, from a separate exact calculator.
    gain: f64,
}

const SCENARIOS: [Scenario; 3] = [
    Scenario { name: "casino", table: Table::Casino, flat_bet: true, gain: 0.001_663 },
    Scenario { name: "classic, flat bet", table: Table::Classic, flat_bet: true, gain: 0.027_602 },
    Scenario { name: "classic, passing", table: Table::Classic, flat_bet: false, gain: 0.184_153 },
];

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let questions = first_decisions();
    let ask = |question| drop(black_box(advise(black_box(question))));
    let ask_all = || questions.iter().for_each(|(_, question)| ask(question));
    let mut passed = memory_is_in_budget(&format!("{} questions", questions.len()), ask_all);
    let times =
        questions.iter().map(|(name, question)| (median_time(|| ask(question)), name.clone()));
    passed &= time_is_in_budget("advice", times.collect());
    for scenario in &SCENARIOS {
        passed &= gain_is_as_known(scenario);
    }
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Every two-card hand at both tables. A later decision searches only a part of one of these.
fn first_decisions() -> Vec<(String, Question)> {
    let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "T"];
    let mut questions = Vec::new();
    for (index, first) in ranks.iter().enumerate() {
        for second in ranks.iter().skip(index) {
            let hand = format!("{first},{second}");
            let casino = ranks.map(|up| (Table::Casino, Some(up)));
            for (table, up) in casino.into_iter().chain([(Table::Classic, None)]) {
                let name = format!("{} {hand} against {}", table.name(), up.unwrap_or("no card"));
                questions.extend(Question::from_ranks(table, &hand, up).map(|q| (name, q)));
            }
        }
    }
    questions
}

fn gain_is_as_known(scenario: &Scenario) -> bool {
    let mut player = Player::new(scenario);
    let (mut sum, mut squares) = (0.0, 0.0);
    let start = Instant::now();
    for _ in 0..ROUNDS {
        let gain = player.play_round();
        sum += gain;
        squares += gain * gain;
    }
    let rounds = f64::from(ROUNDS);
    let rate = rounds / start.elapsed().as_secs_f64();
    let mean = sum / rounds;
    let error = ((squares / rounds - mean * mean) / (rounds - 1.0)).sqrt();
    let deviation = (mean - scenario.gain) / error;
    let line = format!(
        "{}: {:+.4}% ± {:.4} against {:+.4}% ({deviation:+.2} standard errors); \
         {ROUNDS} rounds at {rate:.0} a second, {} distinct questions",
        scenario.name,
        100.0 * mean,
        100.0 * error,
        100.0 * scenario.gain,
        player.answers.len(),
    );
    report(deviation.abs() <= 3.0, &line)
}

/// Follows the coach, and remembers its answers so as to ask each question once.
struct Player<'a> {
    scenario: &'a Scenario,
    stake: Bet,
    rng: StdRng,
    answers: HashMap<Question, Choice>,
}

impl<'a> Player<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let stake = Bet::new(STAKE.into()).expect("a positive stake");
        Self { scenario, stake, rng: StdRng::seed_from_u64(SEED), answers: HashMap::new() }
    }

    /// Plays at a new seat, and so from a fresh shuffle. Returns the gain per first bet.
    fn play_round(&mut self) -> f64 {
        let mut seat = Seat::new(self.scenario.table);
        let mut step = match self.scenario.table {
            Table::Casino => seat.bet(self.stake, &mut self.rng),
            Table::Classic => seat.act(Action::Deal, &mut self.rng),
        };
        loop {
            if let Some(Event::RoundOver { net, .. }) = step.expect("advice is legal") {
                return net as f64 / f64::from(STAKE);
            }
            let question = Question::from_view(&seat.view()).expect("the round is waiting");
            let ask = || advise(&question).best().expect("there is a choice").choice;
            step = match *self.answers.entry(question).or_insert_with(ask) {
                Choice::Pass if !self.scenario.flat_bet => seat.bet(Bet::PASS, &mut self.rng),
                Choice::Bet | Choice::Pass => seat.bet(self.stake, &mut self.rng),
                Choice::Play(chosen) => seat.act(Action::Play(chosen), &mut self.rng),
            };
        }
    }
}
