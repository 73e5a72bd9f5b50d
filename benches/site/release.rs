//! The release that this build is measured against.

use std::{path::Path, process::Command};

const COMMIT: &str = "1662f93";

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Current,
    Released,
}

/// The path in `RELEASE_BINARY`, or else that of a build from this repository's history.
pub fn binary() -> String {
    std::env::var("RELEASE_BINARY").unwrap_or_else(|_| {
        let folder = format!("{}/{COMMIT}", env!("CARGO_TARGET_TMPDIR"));
        let binary = format!("{folder}/target/release/cardduel");
        if !Path::new(&binary).exists() {
            let script = format!(
                r#"mkdir -p "$0" && git archive {COMMIT} | tar -x -C "$0" && cd "$0" &&
                   cargo build --release --locked --target-dir target"#
            );
            let status = Command::new("sh").args(["-c", &script, &folder]).status().unwrap();
            assert!(status.success(), "cannot build release {COMMIT}");
        }
        binary
    })
}
