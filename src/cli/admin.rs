//! `cardduel admin`: what only the operator can do for a player. There is no default admin.

use anyhow::{Context, Result, bail, ensure};

use crate::{
    accounts::{
        admin_log::Action,
        admins, guests, name_index, pupils,
        queries::{self, Account},
    },
    admin::reset,
    config::Config,
    db::{Db, Scope, Tx},
    feature::AccountChange,
    lifecycle,
    player::{AccountStatus, Name},
    web::form_id::FormSecret,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a player an admin
    Grant { name: String },
    /// Make an admin a player again
    Revoke { name: String },
    /// Lift a player's suspension
    Reinstate { name: String },
    /// Print a link that sets a new password, once, within 24 hours
    ResetLink { name: String },
}

struct Outcome {
    line: String,
    warning: Option<String>,
}

pub async fn run(config: Config, command: Command) -> Result<()> {
    let db = Db::open_existing(&config.database, config.new_clock()).await?;
    let outcome =
        db.transaction(Scope::WholeSite, async |tx| apply(tx, &config, &command).await).await?;
    db.close().await;
    println!("{}", outcome.line);
    if let Some(warning) = outcome.warning {
        eprintln!("warning: {warning}");
    }
    Ok(())
}

/// The member with this name, or else the guest, if only one has it.
async fn find(tx: &mut Tx, name: &Name) -> Result<Option<Account>> {
    match (queries::by_name(tx, name).await?, &*name_index::guests_named(tx, name).await?) {
        (None, &[guest]) => Ok(Some(queries::by_id(tx, guest).await?)),
        (None, [_, _, ..]) => {
            bail!("several guests are named {:?}. Use the admin pages", name.as_str())
        }
        (member, _) => Ok(member),
    }
}

async fn apply(tx: &mut Tx, config: &Config, command: &Command) -> Result<Outcome> {
    let (Command::Grant { name }
    | Command::Revoke { name }
    | Command::Reinstate { name }
    | Command::ResetLink { name }) = command;
    let account = match Name::parse(name) {
        Ok(name) => find(tx, &name).await?,
        Err(_) => None,
    };
    let missing =
        || format!("{} has no player named {name:?}. They must sign up first", config.database);
    let account = account.with_context(missing)?;
    let (player, mut suspended) = (account.id, account.status == AccountStatus::Suspended);

    ensure!(
        matches!(command, Command::Reinstate { .. })
            || pupils::class_of(tx, player).await?.is_none(),
        "{name} is a pupil, and logs in with a slip. Their teacher can release them as a member"
    );

    let line = match command {
        Command::Grant { .. } => {
            ensure!(
                guests::find(tx, player).await?.is_none(),
                "{name} is a guest, and has no password to log in with. \
                 Have them set one first, with the link from: cardduel admin reset-link {name:?}"
            );
            if admins::set_admin(tx, player, true).await? {
                Action::Grant.record(tx, None, Some(player)).await?;
            }
            format!("{name} is an admin: {}", config.public_url.join("/admin"))
        }
        Command::Revoke { .. } => {
            if admins::set_admin(tx, player, false).await? {
                Action::Revoke.record(tx, None, Some(player)).await?;
            }
            format!("{name} is not an admin.")
        }
        Command::Reinstate { .. } if suspended => {
            lifecycle::change_account(tx, player, AccountChange::Reinstated).await?;
            Action::Reinstate.record(tx, None, Some(player)).await?;
            suspended = false;
            format!("{name} can log in again.")
        }
        Command::Reinstate { .. } => format!("{name} is not suspended."),
        Command::ResetLink { .. } => {
            config.public_url.join(&reset::make_link(tx, None, player, FormSecret::random()).await?)
        }
    };
    let warning = suspended.then(|| {
        format!(
            "{name} is suspended, and can neither log in nor use a reset link. \
             To lift that, run: cardduel admin reinstate {name:?}"
        )
    });
    Ok(Outcome { line, warning })
}
