//! `cardduel` with no command.

use anyhow::Result;

use super::{console, lan};
use crate::{
    config::{Config, Keys},
    server,
};

pub async fn run(on_lan: bool) -> Result<()> {
    let (config, announcement) = match on_lan {
        true => lan::load_config().map(|(config, text)| (config, Some(text)))?,
        false => (Config::load()?, None),
    };
    super::logging::start(&config)?;
    for warning in &config.warnings {
        tracing::warn!("{warning}");
    }
    if let Some(name) = config.ignored_host.as_ref().filter(|_| !on_lan) {
        tracing::info!("ignoring HOST={name} in the environment, since it is not an IP address");
    }
    if config.in_container {
        super::container::check(&config)?;
    }
    for Keys { provider, .. } in &config.social.keys {
        let callback = config.public_url.join(&provider.callback_path());
        tracing::info!("{provider:?} login is on, with the callback URL {callback}");
    }
    let clock = config.new_clock();
    // The server calls this once it has its port and its database, so a failed start shows no code.
    let stop = || {
        if let Some(announcement) = announcement {
            console::print(&announcement);
        }
        server::stop_signal()
    };
    server::serve(config, clock, stop).await
}
