//! The interactive shell.

mod commands;
mod completion;
mod context;
mod editor;
mod highlight;
mod hint;

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use commands::COMMANDS;
use dungeon_script::{Console, Error, Session};

use self::editor::{Editor, Vocabulary};
use crate::commands::Status;
use crate::terminal::Terminal;

pub(crate) fn run(session: &mut Session, terminal: &Terminal) -> Result<Status, Error> {
    let mut editor = Editor::new(session.settings(), terminal.has_color());
    terminal.show(concat!(
        "dungeon ",
        env!("CARGO_PKG_VERSION"),
        ". Type :help to begin, and :quit or Ctrl-D to leave."
    ))?;
    while let Some(input) = editor.read()? {
        // A Ctrl-C that came too late for the last line must not stop this one.
        session.settings().interrupt.store(false, Relaxed);
        match commands::dispatch(&input, session, terminal) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => break,
            Err(error @ (Error::Exit(_) | Error::OutputClosed)) => return Err(error),
            Err(error) => terminal.report(&error),
        }
        session.settings().interrupt.store(false, Relaxed);
        editor.learn(Vocabulary {
            variables: session.variables(),
            functions: session.defined_functions(),
        });
    }
    Ok(Status::DONE)
}
