//! The `dungeon` binary, end to end.

mod harness;

#[cfg(unix)]
mod accidents;
#[cfg(unix)]
mod browser;
mod checking;
mod command;
#[cfg(unix)]
mod docs;
mod experiments;
mod formats;
mod language;
mod messages;
mod saving;
mod scripts;
#[cfg(unix)]
mod shell;
