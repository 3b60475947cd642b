//! The `dungeon` binary, end to end.

mod harness;

#[cfg(unix)]
mod accidents;
#[cfg(unix)]
mod browser;
mod building;
mod check;
mod closures;
mod command;
mod containers;
#[cfg(unix)]
mod diagnosis;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod editing;
mod everyday;
mod evolving;
mod experiments;
#[cfg(unix)]
mod false_verdicts;
mod grading;
#[cfg(target_os = "linux")]
mod isolation;
mod language;
mod layers;
mod levels;
mod messages;
#[cfg(unix)]
mod named_sweeps;
#[cfg(unix)]
mod page_rules;
#[cfg(unix)]
mod playable;
#[cfg(unix)]
mod playing;
#[cfg(unix)]
mod plumbing;
mod released;
mod right_by_default;
mod round_trips;
#[cfg(unix)]
mod saved_sessions;
mod saving;
mod scripts;
#[cfg(unix)]
mod shell;
#[cfg(unix)]
mod staleness;
mod strict;
mod tables;
#[cfg(unix)]
mod watching;
#[cfg(unix)]
mod worksheets;
