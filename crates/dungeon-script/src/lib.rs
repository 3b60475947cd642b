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

mod bindings;
mod check;
mod console;
mod error;
mod experiment;
mod files;
mod game;
mod host;
mod jobs;
mod limits;
mod options;
mod play;
mod render;
mod script;
mod search;
mod session;
mod settings;
mod stream;

pub use console::{Action, Console, Play};
pub use error::{Diagnostic, Error};
pub use files::remove_drafts;
pub use jobs::{CheckJob, PlayJob, SolveJob, SolveOutput};
pub use limits::CountingAllocator;
pub use script::Script;
pub use session::{Function, Session, Vocabulary, highlight, is_complete, open_brackets};
pub use settings::{Settings, Shard};
