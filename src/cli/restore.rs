//! `cardduel restore`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::progress;
use crate::{
    accounts::queries::any_admin,
    config::Config,
    db::{self, Replaced, Tx},
    feature::{Options, Restore},
    lifecycle,
};

#[derive(clap::Args)]
pub struct Args {
    /// The backup to put in the database's place
    #[arg(value_parser = super::absolute_path)]
    file: PathBuf,
    /// Give the backup as it was, to undo a mistake or to move a site. Only games whose cards the
    /// replaced database shows were revealed are called off
    #[arg(long)]
    exact: bool,
    /// Cancel all waiting games, even those that the replaced database shows are still waiting
    #[arg(long)]
    cancel_waiting: bool,
}

pub async fn run(config: Config, Args { file, exact, cancel_waiting }: Args) -> Result<()> {
    let database = &config.database;
    eprintln!("Verifying {}.", file.display());
    let adjust = async |tx: &mut Tx, replaced: Option<Replaced>| {
        let restore = lifecycle::restore(tx, replaced, Options { exact, cancel_waiting }).await?;
        Ok((describe(&restore), any_admin(tx).await?))
    };
    let restored =
        db::restore(&file, database, config.new_clock(), &progress::of_steps(), adjust).await;
    let ((changes, has_admin), kept) =
        restored.with_context(|| format!("cannot restore {database}"))?;
    println!("Restored {database} from {}.", file.display());
    print!("{changes}");
    if !has_admin {
        println!("The site has no admin. To make one, run: cardduel admin grant NAME");
    }
    if let Some(kept) = kept {
        println!("The database that was there is kept as {}.", kept.display());
    }
    Ok(())
}

fn describe(restore: &Restore) -> String {
    let mut text = String::new();
    if !restore.options.exact && !restore.knows_what_happened() {
        text += "The database that was there could not tell all that has happened since the backup, so what
\
                 is in doubt was ended. Check the admins, suspensions, deleted accounts and sign-up.
\
                 If you have just restored another backup, first undo that with its replaced-….db and --exact.
\
                 If nobody has used the site since this backup, restore it again with --exact.
";
    }
    let changes: String = restore.changes().map(|line| format!("  {line}\n")).collect();
    if !changes.is_empty() {
        text += &format!("It differs from the backup in this:\n{changes}");
    }
    text
}
