//! The `cardduel` binary. Everything that it does is in the library.

use std::process::ExitCode;

/// A password hash borrows 19 MiB. The system allocator would keep that much for every thread
/// that has ever hashed, while this one gives it back.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match cardduel::internal::run_command_line() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
