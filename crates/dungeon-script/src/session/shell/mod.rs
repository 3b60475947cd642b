//! The interpreter as people use it: values are shown, pastes are understood, and lines are kept.

mod inlining;
mod input;
mod paste;
mod transcript;
mod versions;

use std::path::Path;

use dungeon_core::{Interrupt, Note, Problem};
pub use input::is_complete;
use rhai::Dynamic;

use self::paste::Paste;
use self::transcript::Transcript;
use super::interpreter::{Evaluated, Interpreter};
use crate::assist::Variable;
use crate::bindings::{Outcome, values};
use crate::files::{self, FileError};
use crate::render::Style;
use crate::runtime::{Arguments, Stream, lock, runtime};
use crate::syntax::code_tokens;
use crate::{Diagnostic, Error, Script};

const INPUT_NAME: &str = "<input>";
const UNSHOWN_VALUE: &str = "a script does not show its last value; print it, or use `dungeon -e`";

pub(super) struct Shell {
    pub(super) interpreter: Interpreter,
    transcript: Transcript,
}

impl Shell {
    pub(super) fn new(interpreter: Interpreter, seed: u64) -> Self {
        Self { interpreter, transcript: Transcript::new(seed) }
    }

    pub(super) fn run(&mut self, script: &Script, arguments: Arguments) -> Result<(), Error> {
        let host = self.interpreter.host.clone();
        host.begin(script, arguments, false);
        let value = self.attempt(script);
        let arguments = std::mem::take(&mut *lock(&host.arguments));
        // A script that failed may just not have come to read an argument.
        for unread in
            arguments.unread().filter(|unread| value.is_ok() || unread.nearest().is_some())
        {
            host.console.note(&format!("{} never read it: {unread}", script.name()));
        }
        let has_value = value?.is_some_and(|value| !value.is_unit());
        if has_value && !script.code().trim_end().ends_with([';', '}']) {
            host.console.note(UNSHOWN_VALUE);
        }
        self.transcript.record_script(script, &arguments);
        Ok(())
    }

    pub(super) fn evaluate(&mut self, script: &Script) -> Result<(), Error> {
        self.interpreter.host.begin(script, Arguments::default(), false);
        let Some(value) = self.interpreter.execute(script)?.shown() else { return Ok(()) };
        self.show(values::printed(&value))
    }

    pub(super) fn enter(&mut self, input: &str) -> Result<(), Error> {
        let compiles = |code: &str| self.interpreter.compiles(code);
        let pieces = input::pieces(input, compiles);
        match Paste::detect(input, || pieces.iter().all(|piece| compiles(piece)))? {
            Some(paste) => self.take_paste(&paste),
            None => pieces.into_iter().try_for_each(|piece| self.enter_code(piece)),
        }
    }

    fn enter_code(&mut self, code: &str) -> Result<(), Error> {
        let script = Script::new(INPUT_NAME, code);
        self.interpreter.host.begin(&script, Arguments::default(), true);
        // A journal belongs to the line together with the functions that it may call.
        let definitions = self.transcript.definitions();
        definitions.for_each(|text| lock(&self.interpreter.host.provenance).add_source(text));
        let is_quiet = code_tokens(code).last().is_some_and(|token| token.text == ";");
        let Some(value) = self.attempt(&script)?.filter(|_| !is_quiet) else {
            self.transcript.record(code);
            return Ok(());
        };
        self.transcript.record_shown(code, |code| self.interpreter.compiles(code));
        let shown = values::shown(&value, self.style());
        self.interpreter.scope.set_or_push("ans", value);
        self.show(shown)
    }

    fn take_paste(&mut self, paste: &Paste) -> Result<(), Error> {
        let host = &self.interpreter.host;
        for note in &paste.notes {
            match note {
                Note::HarmlessDungeon => host.note_once(note),
                _ => host.console.note(&note.to_string()),
            }
        }
        // The bare grid that the paste defines is a dungeon, which is worth saying again.
        if paste.puzzle.as_ref().is_some_and(|puzzle| puzzle.problem() != Problem::Dungeon) {
            host.forget_note(Note::HarmlessDungeon);
        }
        self.attempt(&Script::new(INPUT_NAME, &paste.code))?;
        self.transcript.record(&paste.code);
        if let Some(puzzle) = &paste.puzzle {
            self.show(values::shown(&Dynamic::from(puzzle.clone()), self.style()))?;
        }
        self.show(Ok(paste.message.clone()))
    }

    /// Runs a script, and keeps the transcript in step with the variables and the random stream.
    fn attempt(&mut self, script: &Script) -> Result<Option<Dynamic>, Error> {
        let runtime = runtime();
        let stream_before = runtime.stream.borrow().clone();
        let before = Transcript::snapshot(script.code(), &self.interpreter.scope);
        let result = self.interpreter.execute(script);
        let mut stream = runtime.stream.borrow_mut();
        let Err(error) = result else {
            // A journal may have brought a seed of its own.
            if stream.is_fresh && stream.seed != self.transcript.seed() {
                self.transcript.record_seed(stream.seed);
            }
            return result.map(Evaluated::shown);
        };

        let left_variables = matches!(error, Error::Failed(_))
            && self.transcript.record_remains(script.code(), &before, &self.interpreter.scope);
        if left_variables && *stream != stream_before && !runtime.guard().should_stop() {
            // The variables may hold what was drawn, which must not be drawn again.
            *stream = Stream::new(Some(stream.draw_seed()));
            self.transcript.record_seed(stream.seed);
        } else {
            // As if the script had never been there, so that an interrupted sweep can resume.
            *stream = stream_before;
        }
        Err(error)
    }

    fn style(&self) -> Style {
        self.interpreter.host.style().short()
    }

    fn show(&self, text: Outcome<String>) -> Result<(), Error> {
        let failed = |cause: &dyn std::fmt::Display| Error::Failed(Diagnostic::new(cause));
        let text = text.map_err(|error| match *error {
            rhai::EvalAltResult::ErrorRuntime(message, _) => failed(&message),
            other => failed(&other),
        })?;
        self.interpreter.host.print(&text).map_err(|cause| failed(&cause))
    }

    /// Oldest first.
    pub(super) fn variables(&self) -> Vec<Variable> {
        let variable = |(name, _, value): (&str, bool, &Dynamic)| Variable {
            name: name.to_owned(),
            summary: values::describe(value),
            properties: values::properties(value),
        };
        let mut variables: Vec<_> = self.interpreter.scope.iter_raw().map(variable).collect();
        variables.reverse();
        variables
    }

    pub(super) fn save_transcript(&self, path: &Path) -> Result<(), FileError> {
        let host = &self.interpreter.host;
        files::save(path, self.transcript.to_script(), &host.guard)?;
        for name in self.transcript.lost() {
            host.console.note(&format!("the script lacks `{name}`, which a line that failed set"));
        }
        Ok(())
    }
}
