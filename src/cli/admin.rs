//! `cardduel admin`: what only the operator can do for a player. There is no default admin.

use anyhow::{Context, Result};

use crate::{
    accounts::{admin_log::Action, queries},
    admin::reset,
    config::Config,
    db::{Db, Scope, Tx},
    player::Name,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a player an admin
    Grant { name: String },
    /// Make an admin a player again
    Revoke { name: String },
    /// Print a link that sets a new password, once, within 24 hours
    ResetLink { name: String },
}

pub async fn run(config: Config, command: Command) -> Result<()> {
    let db = Db::open_existing(&config.database, config.new_clock()).await?;
    let outcome =
        db.transaction(Scope::WholeSite, async |tx| apply(tx, &config, &command).await).await?;
    db.close().await;
    println!("{outcome}");
    Ok(())
}

/// Gives the line to print.
async fn apply(tx: &mut Tx, config: &Config, command: &Command) -> Result<String> {
    let (Command::Grant { name } | Command::Revoke { name } | Command::ResetLink { name }) =
        command;
    let account = match Name::parse(name) {
        Ok(name) => queries::by_name(tx, &name).await?,
        Err(_) => None,
    };
    let missing =
        || format!("{} has no player named {name:?}. They must sign up first", config.database);
    let player = account.with_context(missing)?.id;

    Ok(if let Command::ResetLink { .. } = command {
        config.public_url.join(&reset::make_link(tx, None, player).await?)
    } else {
        let grant = matches!(command, Command::Grant { .. });
        if queries::set_admin(tx, player, grant).await? {
            let action = if grant { Action::Grant } else { Action::Revoke };
            action.record(tx, None, Some(player)).await?;
        }
        match grant {
            true => format!("{name} is an admin: {}", config.public_url.join("/admin")),
            false => format!("{name} is not an admin."),
        }
    })
}
