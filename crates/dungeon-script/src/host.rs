//! What all of a session's work shares, whether or not a script is running.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::Mutex;

use dungeon_core::Interrupted;

use crate::console::printable;
use crate::files::Changes;
use crate::limits::{Guard, Stop, lock};
use crate::{Console, Settings};

pub(crate) struct Host {
    pub(crate) settings: Settings,
    pub(crate) console: Box<dyn Console>,
    pub(crate) guard: Guard,
    pub(crate) changes: Changes,
    noted: Mutex<HashSet<String>>,
}

impl Host {
    pub(crate) fn new(settings: Settings, console: Box<dyn Console>) -> Self {
        let (guard, changes) = (Guard::new(&settings), Changes::default());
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
        if lock(&self.noted).insert(text.clone()) {
            self.note(&text);
        }
    }

    /// Lets some of the notes that were given once be given once more.
    pub(crate) fn forget_notes(&self, is_forgotten: impl Fn(&str) -> bool) {
        lock(&self.noted).retain(|note| !is_forgotten(note));
    }
}
