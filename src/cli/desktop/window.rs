//! What the window of a double click says. It says everything in Korean and in English.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use anyhow::{Error, Result};

use crate::{
    cli::console,
    config::Config,
    db::Unusable,
    web::{Message, language::Language},
};

/// Asks a terminal for enough lines to show the QR code and the text together.
const ENLARGE: &str = "\x1b[8;46;100t";

pub fn in_both_languages(message: Message) -> String {
    let [korean, english] =
        [Language::Korean, Language::English].map(|language| message.clone().in_language(language));
    format!("{korean}\n{english}")
}

fn say(message: Message) {
    console::print(&in_both_languages(message));
}

pub fn show_starting() {
    if io::stdout().is_terminal() {
        console::print(ENLARGE);
    }
    say(Message::new("window-starting"));
}

pub fn show_serving(config: &Config, page: &str, folder: &Path) -> Result<()> {
    let address = config.lan_origins().into_iter().next();
    if let Some(address) = &address {
        console::print(&format!("\n{}", console::qr_code(address)?.trim_end()));
    }
    for language in [Language::Korean, Language::English] {
        let lines = [
            match &address {
                Some(address) => Message::new("window-phones").with("address", address),
                None => Message::new("check-no-network"),
            },
            Message::new("window-here").with("address", page),
            Message::new("window-data").with("folder", folder.display()),
            Message::new("window-stop"),
        ];
        let lines = lines.map(|line| format!("\n{}", line.in_language(language)));
        console::print(&lines.concat());
    }
    config.warnings.iter().for_each(|warning| console::print(&format!("warning: {warning}")));
    Ok(())
}

pub fn show_already_running(page: &str) {
    say(Message::new("window-already-running").with("address", page));
}

pub fn show_error(error: &Error) {
    if let Some(Unusable::TooNew(_)) = error.downcast_ref() {
        say(Message::new("window-too-old"));
    }
    error.chain().for_each(|cause| console::print(&cause.to_string()));
}

/// Waits, since the window would close with the program.
pub fn show_failure(error: &Error) {
    console::print("");
    say(Message::new("window-failed"));
    console::print("");
    show_error(error);
    console::print("");
    say(Message::new("window-press-enter"));
    io::stdin().read_line(&mut String::new()).ok();
}
