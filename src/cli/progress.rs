//! Progress of a long command: a bar on a terminal, and a line for each tenth in a log.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressStyle};

pub struct Progress {
    bar: ProgressBar,
    total: u64,
}

impl Progress {
    pub fn start(label: &str, total: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::new(total).with_style(style).with_message(label.to_owned()),
            total,
        }
    }

    pub fn advance(&self, steps: u64) {
        let tenths = || self.bar.position() * 10 / self.total.max(1);
        let before = tenths();
        self.bar.inc(steps);
        if !io::stderr().is_terminal() && tenths() > before {
            eprintln!("{}: {}%", self.bar.message(), tenths() * 10);
        }
    }
}
