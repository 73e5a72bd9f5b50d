//! The `cardduel` binary. Everything that it does is in the library.

use std::process::ExitCode;

/// A password hash borrows 19 MiB. The system allocator would keep that much for every thread
/// that has ever hashed, while this one can be told to give it back.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A freed block of this many KiB or more goes back to the system at once.
const LARGE_BLOCK_KIB: std::ffi::c_long = 16 * 1024;

fn main() -> ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_immediate_size, LARGE_BLOCK_KIB);
    match cardduel::internal::run_command_line() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
