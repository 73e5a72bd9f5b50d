//! Holds the blackjack coach to its budget, and the engine and coach to the known gains.
//!
//! `cargo bench --bench blackjack` fails if the slowest advice costs more than a password hash, if
//! advice needs 16 MiB, or if a simulated gain is three standard errors off.

#![allow(clippy::expect_used, reason = "a benchmark may stop at the first surprise")]

use std::{
    collections::HashMap,
    env, fs,
    hint::black_box,
    process::ExitCode,
    time::{Duration, Instant},
};

use argon2::Argon2;
use cardduel::internal::blackjack_engine::{
    Action, Bet, Choice, Event, Seat, Table,
    coach::{Question, advise},
};
use rand::{SeedableRng, rngs::StdRng};

const ROUNDS: u32 = 10_000_000;
const SEED: u64 = 21;
const STAKE: i32 = 10;
const MEMORY_LIMIT_KIB: u64 = 16 * 1024;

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
    // Memory goes first, before a password hash raises the process's peak.
    let mut passed = memory_is_in_budget(&questions);
    passed &= time_is_in_budget(&questions);
    for scenario in &SCENARIOS {
        passed &= gain_is_as_known(scenario);
    }
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn report(passed: bool, line: &str) -> bool {
    println!("{} {line}", if passed { "ok  " } else { "FAIL" });
    passed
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

fn memory_is_in_budget(questions: &[(String, Question)]) -> bool {
    let before = process_kib("VmRSS:");
    for (_, question) in questions {
        black_box(advise(question));
    }
    let Some((before, peak)) = before.zip(process_kib("VmHWM:")) else {
        println!("skip memory: this system has no /proc/self/status");
        return true;
    };
    let growth = peak.saturating_sub(before);
    let line = format!("memory: {} questions raised the peak by {growth} KiB", questions.len());
    report(growth < MEMORY_LIMIT_KIB, &line)
}

fn process_kib(field: &str) -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(field))?;
    line.split_whitespace().next()?.parse().ok()
}

fn time_is_in_budget(questions: &[(String, Question)]) -> bool {
    let mut times: Vec<_> = questions
        .iter()
        .map(|(name, question)| (median_time(|| advise(black_box(question))), name))
        .collect();
    times.sort();
    let (median, _) = times.get(times.len() / 2).expect("there are questions");
    let (slowest, name) = times.last().expect("there are questions");
    let hash = median_time(|| {
        let mut hash = [0; 32];
        Argon2::default()
            .hash_password_into(black_box(b"a passphrase"), b"a salt, 16 bytes", &mut hash)
            .expect("the default parameters are valid");
        hash
    });
    let line = format!(
        "advice: slowest {slowest:.2?} ({name}), median {median:.2?}; Argon2id hash {hash:.2?}"
    );
    report(*slowest <= hash, &line)
}

fn median_time<T>(mut work: impl FnMut() -> T) -> Duration {
    let mut times = [(); 9].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    times.sort();
    times[4]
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
