//! A Rhai session for grid survival puzzles.
//!
//! A [`Session`] runs scripts and lines of a shell, and writes to the [`Console`] that it is given.
//!
//! ```
//! use std::sync::mpsc::{Sender, channel};
//!
//! use dungeon_script::{Console, Script, Session, Settings};
//!
//! struct Collector(Sender<String>);
//!
//! impl Console for Collector {
//!     fn print(&self, text: &str) -> std::io::Result<()> {
//!         self.0.send(text.to_owned()).map_err(std::io::Error::other)
//!     }
//!     fn note(&self, _text: &str) {}
//! }
//!
//! let (sender, printed) = channel();
//! let mut session = Session::new(Settings::default(), Collector(sender));
//! session.evaluate(&Script::new("example", "min_health([[0, -3], [-10, 0]])"))?;
//! assert_eq!(printed.recv()?, "4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// From the bottom up: each module uses only those before it, as `tests/layers.rs` checks.

/// A script's text as tokens.
mod syntax;

/// What all work shares: the console, settings, limits, options and the disk.
mod host;

/// Puzzles and routes as text, JSON, pictures and pages.
mod render;

/// Script values to Rust ones and back.
mod values;

/// The rules that make a script stop where Rhai would give a wrong result.
mod strict;

/// The shared containers: dict, set, queue and heap.
mod containers;

/// Everything that works round Rhai.
#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
mod workarounds;

/// Sweeps, their journals, tables and plots.
mod experiments;

/// Loading and saving.
mod files;

/// Making, solving, explaining and setting puzzles.
mod puzzles;

/// Playing a level, in the terminal or on a page.
mod playing;

/// Checking and grading solutions.
mod checking;

/// The interpreter and the shell's state.
mod session;

pub use checking::CheckJob;
pub use host::{
    Action, Console, CountingAllocator, Diagnostic, Error, Play, Script, Settings, Shard,
    remove_drafts,
};
pub use playing::PlayJob;
pub use puzzles::{SolveJob, SolveOutput};
pub use session::{Function, Session, Vocabulary, highlight, is_complete, open_brackets};
