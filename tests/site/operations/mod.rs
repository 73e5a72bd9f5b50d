//! What the operator does, with real processes.

mod backups;
mod commands;
mod daily_jobs;
#[cfg(unix)]
mod data_folder;
#[cfg(target_os = "linux")]
mod database_files;
mod deployment;
mod desktop;
mod documented;
mod either_database;
mod https;
mod lan;
mod nodes;
mod postgres;
mod restored_access;
mod restored_games;
#[cfg(unix)]
mod restoring;
mod serving;
mod settings;
