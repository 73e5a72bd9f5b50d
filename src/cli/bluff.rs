//! `cardduel bluff advise`: the value of each card in a position, with no database.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use anyhow::{Context, Result};

use crate::{
    bluff::engine::{Position, Solver},
    web::whole_number,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print the attacker's chances with each card under best play, with a draw as half a win
    Advise {
        /// The attacker's cards, such as 4,9
        #[arg(long, allow_hyphen_values = true)]
        attacker: String,
        /// The defender's cards, such as 2,7
        #[arg(long, allow_hyphen_values = true)]
        defender: String,
        /// The attacker's total less the defender's
        #[arg(long, default_value = "0", allow_hyphen_values = true)]
        lead: String,
        /// Print one JSON object from each card to its unrounded value
        #[arg(long)]
        json: bool,
    },
}

pub fn run(args: Args) -> Result<()> {
    let Command::Advise { attacker, defender, lead, json } = args.command;
    let position =
        Position::from_numbers(&numbers(&attacker)?, &numbers(&defender)?, number(&lead)?)
            .context("this position is impossible")?;
    let values = Solver::default().card_values(position);
    // Not `println!`, which panics on a closed pipe.
    let mut out = io::stdout().lock();
    if json {
        let values: BTreeMap<_, _> = values.into_iter().collect();
        return Ok(writeln!(out, "{}", serde_json::to_string(&values)?)?);
    }
    for (card, value) in values {
        writeln!(out, "{card:>2} {:>6.2}%", 100.0 * value)?;
    }
    Ok(())
}

/// Cards may be separated by commas, spaces or both.
fn numbers(typed: &str) -> Result<Vec<i64>> {
    typed.replace([',', '，'], " ").split_whitespace().map(number).collect()
}

fn number(typed: &str) -> Result<i64> {
    whole_number(typed).with_context(|| format!("{typed:?} is not a whole number"))
}
