//! The log, which goes to standard error.

use std::io::{self, IsTerminal};

use anyhow::Result;
use tracing_subscriber::{Layer, fmt, layer::SubscriberExt, util::SubscriberInitExt};

use crate::config::Config;

pub fn start(config: &Config) -> Result<()> {
    // A log that cannot be written, as on a full disk, must not take requests down with it.
    let lines = fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
    let lines = match config.log_json {
        true => lines.json().flatten_event(true).with_span_list(false).boxed(),
        false => lines.with_ansi(io::stderr().is_terminal()).boxed(),
    };
    Ok(tracing_subscriber::registry().with(lines).with(config.log_filter.clone()).try_init()?)
}
