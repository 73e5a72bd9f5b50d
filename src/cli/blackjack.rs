//! `cardduel blackjack advise`: the coach's values for a hand, with no database.

use std::io::{self, Write};

use anyhow::Result;

use crate::blackjack::engine::{
    Table,
    coach::{Question, advise},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print the expected gain of each legal move, per chip bet
    Advise {
        /// casino or classic
        #[arg(long)]
        table: Table,
        /// Your cards, such as T,6. The ranks are A, 2 to 9, T or 10, J, Q and K
        #[arg(long)]
        hand: String,
        /// The dealer's up card, at the casino table only
        #[arg(long)]
        up: Option<String>,
        /// Print one JSON object from each move to its unrounded value
        #[arg(long)]
        json: bool,
    },
}

pub fn run(args: Args) -> Result<()> {
    let Command::Advise { table, hand, up, json } = args.command;
    let advice = advise(&Question::from_ranks(table, &hand, up.as_deref())?);
    // Not `println!`, which panics on a closed pipe.
    let mut out = io::stdout().lock();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&advice)?)?);
    }
    for value in &advice.values {
        let mark = if advice.best() == Some(*value) { "  best" } else { "" };
        let (name, gain) = (value.choice.name(), value.gain);
        writeln!(out, "{name:<10} {gain:+.6} {:>+8.2}%{mark}", 100.0 * gain)?;
    }
    Ok(())
}
