//! The log, which goes to standard error or to a file.

use std::{
    fs::File,
    io::{self, IsTerminal},
    sync::Mutex,
};

use anyhow::Result;
use tracing_subscriber::{
    Layer,
    fmt::{self, writer::BoxMakeWriter},
    layer::SubscriberExt,
    util::SubscriberInitExt,
};

use crate::config::Config;

pub fn start(config: &Config) -> Result<()> {
    start_in(config, BoxMakeWriter::new(io::stderr), io::stderr().is_terminal())
}

pub fn start_in_file(config: &Config, file: File) -> Result<()> {
    start_in(config, BoxMakeWriter::new(Mutex::new(file)), false)
}

fn start_in(config: &Config, writer: BoxMakeWriter, has_colours: bool) -> Result<()> {
    // A log that cannot be written, as on a full disk, must not take requests down with it.
    let lines = fmt::layer().with_writer(writer).with_target(false).log_internal_errors(false);
    let lines = match config.log_json {
        true => lines.json().flatten_event(true).with_span_list(false).boxed(),
        false => lines.with_ansi(has_colours).boxed(),
    };
    Ok(tracing_subscriber::registry().with(lines).with(config.log_filter.clone()).try_init()?)
}
