//! `cardduel` with no command.

use std::io::{self, IsTerminal};

use anyhow::Result;
use tracing_subscriber::{Layer, fmt, layer::SubscriberExt, util::SubscriberInitExt};

use crate::{
    config::{Config, Keys},
    db::Db,
    server,
};

pub async fn run(config: Config) -> Result<()> {
    start_logging(&config)?;
    for warning in &config.warnings {
        tracing::warn!("{warning}");
    }
    for Keys { provider, .. } in &config.social.keys {
        let callback = config.public_url.join(&provider.callback_path());
        tracing::info!("{provider:?} login is on, with the callback URL {callback}");
    }
    let db = Db::open(&config.database).await?;
    server::serve(config, db).await
}

fn start_logging(config: &Config) -> Result<()> {
    // A log that cannot be written, as on a full disk, must not take requests down with it.
    let lines = fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
    let lines = match config.log_json {
        true => lines.json().flatten_event(true).with_span_list(false).boxed(),
        false => lines.with_ansi(io::stderr().is_terminal()).boxed(),
    };
    Ok(tracing_subscriber::registry().with(lines).with(config.log_filter.clone()).try_init()?)
}
