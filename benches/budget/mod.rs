//! The budget of a calculation that a page asks for: the time of one password hash, and 16 MiB.

use std::{
    fs,
    hint::black_box,
    time::{Duration, Instant},
};

use argon2::Argon2;

const MEMORY_LIMIT_KIB: u64 = 16 * 1024;

pub fn report(passed: bool, line: &str) -> bool {
    println!("{} {line}", if passed { "ok  " } else { "FAIL" });
    passed
}

/// Call this first, before a password hash raises the process's peak.
pub fn memory_is_in_budget(what: &str, work: impl FnOnce()) -> bool {
    let before = process_kib("VmRSS:");
    work();
    let Some((before, peak)) = before.zip(process_kib("VmHWM:")) else {
        println!("skip memory: this system has no /proc/self/status");
        return true;
    };
    let growth = peak.saturating_sub(before);
    let line = format!("memory: {what} raised the peak by {growth} KiB");
    report(growth < MEMORY_LIMIT_KIB, &line)
}

fn process_kib(field: &str) -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(field))?;
    line.split_whitespace().next()?.parse().ok()
}

/// `times` has each case's time and its name.
pub fn time_is_in_budget(what: &str, mut times: Vec<(Duration, String)>) -> bool {
    times.sort();
    let (median, _) = times.get(times.len() / 2).expect("there are cases");
    let (slowest, name) = times.last().expect("there are cases");
    let hash = median_time(|| {
        let mut hash = [0; 32];
        Argon2::default()
            .hash_password_into(black_box(b"a passphrase"), b"a salt, 16 bytes", &mut hash)
            .expect("the default parameters are valid");
        hash
    });
    let line = format!(
        "{what}: slowest {slowest:.2?} ({name}), median {median:.2?}; Argon2id hash {hash:.2?}"
    );
    report(*slowest <= hash, &line)
}

pub fn median_time<T>(mut work: impl FnMut() -> T) -> Duration {
    let mut times = [(); 9].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    times.sort();
    times[4]
}
