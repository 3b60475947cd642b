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
mod language;
mod messages;
mod released;
mod saving;
mod scripts;
#[cfg(unix)]
mod shell;
