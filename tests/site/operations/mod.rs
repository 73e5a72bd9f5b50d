//! What the operator does, with real processes.

mod backups;
mod commands;
mod nodes;
mod serving;
mod settings;
