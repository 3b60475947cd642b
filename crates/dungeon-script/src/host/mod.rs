//! What all of a session's work shares, whether or not a script is running.

mod capture;
mod console;
pub(crate) mod disk;
pub(crate) mod error;
pub(crate) mod inputs;
pub(crate) mod limits;
pub(crate) mod options;
pub(crate) mod script;
pub(crate) mod settings;
pub(crate) mod stream;
pub(crate) mod workers;

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use capture::Capture;
pub use console::{Action, Console, Play};
pub(crate) use console::{clipped, printable};
pub use disk::remove_drafts;
use dungeon_core::Interrupted;
pub(crate) use error::reason;
pub use error::{Diagnostic, Error};
pub use limits::CountingAllocator;
pub use script::Script;
pub use settings::{Settings, Shard};

use self::disk::Changes;
use self::limits::{Guard, Stop};

pub(crate) struct Host {
    pub(crate) settings: Settings,
    pub(crate) console: Box<dyn Console>,
    pub(crate) guard: Guard,
    pub(crate) changes: Changes,
    noted: Mutex<HashSet<String>>,
}

impl Host {
    pub(crate) fn new(settings: Settings, console: Box<dyn Console>) -> Self {
        let guard = Guard::new(&settings);
        let changes = Changes::default();
        Self { settings, console, guard, changes, noted: Mutex::default() }
    }

    /// Prints a result. If that fails, the work is stopped.
    pub(crate) fn print(&self, text: &str) -> Result<(), Interrupted> {
        self.console.print(text).map_err(|error| {
            self.guard.stop(Stop::Output(error));
            Interrupted
        })
    }

    /// A note may quote a file's name or its text.
    pub(crate) fn note(&self, text: &str) {
        self.console.note(&printable(text));
    }

    pub(crate) fn note_once(&self, note: impl Display) {
        let text = note.to_string();
        self.note_first(&text, &text);
    }

    /// Gives only the first of the notes on a topic.
    pub(crate) fn note_first(&self, topic: &str, text: &str) {
        if lock(&self.noted).insert(topic.to_owned()) {
            self.note(text);
        }
    }

    /// Lets some of the notes that were given once be given once more.
    pub(crate) fn forget_notes(&self, is_forgotten: impl Fn(&str) -> bool) {
        lock(&self.noted).retain(|note| !is_forgotten(note));
    }
}

/// The kind of code that runs a sweep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caller {
    /// A script that can be started again, if it meets a journal whose seed it must have.
    Restartable,
    Once,
    /// A trial of another sweep.
    Trial,
}

/// A panic is caught and reported, and leaves none of these values half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
