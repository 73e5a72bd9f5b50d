//! What the operator does, with real processes.

mod backups;
mod commands;
mod daily_jobs;
#[cfg(unix)]
mod data_folder;
mod deployment;
mod documented;
mod https;
mod lan;
mod nodes;
mod postgres;
#[cfg(unix)]
mod restoring;
mod serving;
mod settings;
