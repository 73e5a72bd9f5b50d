//! Things that go wrong around a real process. Each is followed by `cardduel check`.

mod clients;
#[cfg(target_os = "linux")]
mod connections;
mod crashes;
mod fields;
mod outages;
mod races;
