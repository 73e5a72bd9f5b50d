//! Progress of a long command: a bar on a terminal, and a line for each tenth in a log.

use std::{
    cell::RefCell,
    io::{self, IsTerminal},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

/// A command that is done by then has no need of progress in a log.
const QUIET: Duration = Duration::from_millis(500);

pub struct Progress {
    bar: ProgressBar,
    total: u64,
}

impl Progress {
    pub fn start(label: &'static str, total: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(total).with_style(style).with_message(label), total }
    }

    pub fn advance(&self, steps: u64) {
        self.reach(self.bar.position() + steps);
    }

    fn reach(&self, position: u64) {
        let tenths = || self.bar.position() * 10 / self.total.max(1);
        let before = tenths();
        self.bar.set_position(position.min(self.total));
        if !io::stderr().is_terminal() && tenths() > before && self.bar.elapsed() > QUIET {
            eprintln!("{}: {}%", self.bar.message(), tenths() * 10);
        }
    }
}

/// Shows each step of a command in turn, as the database reports them.
pub fn of_steps() -> impl Fn(&'static str, u64, u64) {
    let current = RefCell::new(None::<(&str, Progress)>);
    move |label, done, total| {
        let mut current = current.borrow_mut();
        current.take_if(|(shown, _)| *shown != label);
        current.get_or_insert_with(|| (label, Progress::start(label, total))).1.reach(done);
    }
}
