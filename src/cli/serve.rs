//! `cardduel` with no command.

use anyhow::Result;

use crate::{
    config::{Config, Keys},
    server,
};

pub async fn run(config: Config) -> Result<()> {
    super::logging::start(&config)?;
    for warning in &config.warnings {
        tracing::warn!("{warning}");
    }
    if config.in_container {
        super::container::check(&config)?;
    }
    for Keys { provider, .. } in &config.social.keys {
        let callback = config.public_url.join(&provider.callback_path());
        tracing::info!("{provider:?} login is on, with the callback URL {callback}");
    }
    let clock = config.new_clock();
    server::serve(config, clock, server::stop_signal).await
}
