//! The interactive shell.

mod assistant;
mod commands;
mod edit;
mod editor;
mod help;
mod input;
mod keys;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use dungeon_core::counted;
use dungeon_script::{Console, Error, Script, Session};
use etcetera::BaseStrategy;

use self::editor::Editor;
use crate::terminal::Terminal;

const GREETING: &str = concat!(
    "dungeon ",
    env!("CARGO_PKG_VERSION"),
    ". Type :help to begin, and :quit or Ctrl-D to leave."
);

struct Shell<'a> {
    session: &'a mut Session,
    terminal: &'a Terminal,
    editor: Editor,
    /// The last input that was no command.
    last_code: String,
    /// The edits of functions that failed, by the text that each was to replace.
    drafts: HashMap<String, String>,
}

pub(crate) fn run(session: &mut Session, terminal: &Terminal) -> Result<(), Error> {
    let editor = Editor::new(terminal.has_color(), session.interrupt());
    let mut shell =
        Shell { session, terminal, editor, last_code: String::new(), drafts: HashMap::new() };
    let unreadable = |cause| Error::refused(format!("cannot read the terminal: {cause}"));
    terminal.show(GREETING)?;
    shell.reporting_errors(Shell::run_init)?;
    while let Some(input) = shell.editor.read(shell.session.vocabulary()).map_err(unreadable)? {
        shell.reporting_errors(|shell| shell.take(&input))?;
    }
    Ok(())
}

fn init_path() -> Option<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(folders.config_dir().join("dungeon/init.rhai"))
}

impl Shell<'_> {
    /// Reports an error, unless it ends the shell.
    fn reporting_errors(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // A Ctrl-C that came too late for the last line must not stop this one.
        self.session.interrupt().store(false, Relaxed);
        match work(self) {
            Ok(()) => {}
            Err(error @ (Error::Exit(_) | Error::OutputClosed)) => return Err(error),
            Err(error) => self.terminal.report(&error),
        }
        self.session.interrupt().store(false, Relaxed);
        Ok(())
    }

    fn run_init(&mut self) -> Result<(), Error> {
        let Some(path) = init_path().filter(|path| path.exists()) else { return Ok(()) };
        self.run_script(&self.session.find_script(&path.to_string_lossy())?, &[])
    }

    fn take(&mut self, text: &str) -> Result<(), Error> {
        let (inputs, output) = input::without_prompts(text);
        if output > 0 {
            let lines = counted(output, "line");
            self.terminal.note(&format!(
                "skipped {lines} without a prompt, taking that to be the example's output"
            ));
        }
        inputs.iter().flat_map(|input| input::pieces(input)).try_for_each(|piece| {
            match input::command(piece) {
                Some((name, rest)) => commands::perform(name, rest, self),
                None => self.enter(piece),
            }
        })
    }

    fn enter(&mut self, code: &str) -> Result<(), Error> {
        code.clone_into(&mut self.last_code);
        self.session.enter(code)
    }

    /// A script that ends itself does not take the shell with it.
    fn run_script(&mut self, script: &Script, arguments: &[String]) -> Result<(), Error> {
        match self.session.enter_script(script, arguments) {
            Err(Error::Exit(0)) => Ok(()),
            Err(exit @ Error::Exit(_)) => {
                self.terminal.note(&exit.to_string());
                Ok(())
            }
            result => result,
        }
    }
}
