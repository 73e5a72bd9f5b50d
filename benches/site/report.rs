//! Prints each figure beside its targets, and counts those that miss.

use std::process::ExitCode;

#[derive(Default)]
pub struct Report {
    misses: usize,
}

impl Report {
    /// A figure that has no target.
    pub fn note(&self, what: &str, value: f64, unit: &str) {
        println!("     {what}: {}{unit}", rounded(value));
    }

    pub fn at_least(&mut self, what: &str, value: f64, unit: &str, must: f64, aim: Option<f64>) {
        self.judge(what, value, unit, must, aim, |target| value >= target);
    }

    pub fn at_most(&mut self, what: &str, value: f64, unit: &str, must: f64, aim: Option<f64>) {
        self.judge(what, value, unit, must, aim, |target| value <= target);
    }

    fn judge(
        &mut self,
        what: &str,
        value: f64,
        unit: &str,
        must: f64,
        aim: Option<f64>,
        reaches: impl Fn(f64) -> bool,
    ) {
        let verdict = match aim {
            _ if !reaches(must) => "MISS",
            Some(aim) if reaches(aim) => "aim ",
            _ => "ok  ",
        };
        self.misses += usize::from(!reaches(must));
        let aim = aim.map(|aim| format!(", aim {aim}{unit}")).unwrap_or_default();
        println!("{verdict} {what}: {}{unit} (must reach {must}{unit}{aim})", rounded(value));
    }

    pub fn exit_code(&self) -> ExitCode {
        println!("\nFigures that missed: {}", self.misses);
        if self.misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
