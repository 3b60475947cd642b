//! The interactive shell.

mod assistant;
mod commands;
mod editor;
mod help;
mod input;
mod markdown;

use std::sync::atomic::Ordering::Relaxed;

use dungeon_script::{Console, Error, Session};

use self::editor::Editor;
use crate::terminal::Terminal;

const GREETING: &str = concat!(
    "dungeon ",
    env!("CARGO_PKG_VERSION"),
    ". Type :help to begin, and :quit or Ctrl-D to leave."
);

pub(crate) fn run(session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    let mut editor = Editor::new(terminal.has_color());
    let interrupt = session.interrupt();
    let unreadable = |cause| Error::refused(format!("cannot read the terminal: {cause}"));
    terminal.show(GREETING)?;
    while let Some(input) = editor.read(session.vocabulary()).map_err(unreadable)? {
        // A Ctrl-C that came too late for the last line must not stop this one.
        interrupt.store(false, Relaxed);
        match dispatch(&input, session, terminal) {
            Ok(()) => {}
            Err(error @ (Error::Exit(_) | Error::OutputClosed)) => return Err(error),
            Err(error) => terminal.report(&error),
        }
        interrupt.store(false, Relaxed);
    }
    Ok(())
}

fn dispatch(input: &str, session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    input::pieces(input).into_iter().try_for_each(|piece| match input::command(piece) {
        Some((name, rest)) => commands::perform(name, rest, session, terminal),
        None => session.enter(piece),
    })
}
