//! The interpreter as people use it: values are shown, pastes are understood, and lines are kept.

mod inlining;
mod input;
mod paste;
mod transcript;
mod versions;

pub use input::is_complete;
use rhai::Dynamic;

use self::paste::Paste;
use self::transcript::Transcript;
use super::interpreter::Interpreter;
use crate::assist::Variable;
use crate::bindings::{Outcome, values};
use crate::render::Style;
use crate::runtime::{Arguments, lock, runtime};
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
        if matches!(value, Ok(_) | Err(Error::Failed(_))) {
            for unread in arguments.unread() {
                host.console.note(&format!("{} never read it: {unread}", script.name()));
            }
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
        paste.notes.iter().for_each(|note| host.console.note(&note.to_string()));
        self.attempt(&Script::new(INPUT_NAME, &paste.code))?;
        self.transcript.record(&paste.code);
        if let Some(puzzle) = &paste.puzzle {
            self.show(values::shown(&Dynamic::from(puzzle.clone()), self.style()))?;
        }
        self.show(Ok(paste.message.clone()))
    }

    /// Runs a script. If it fails, the transcript is told what it left behind, and the random
    /// stream goes back, as if the script had never been there.
    fn attempt(&mut self, script: &Script) -> Result<Option<Dynamic>, Error> {
        let stream = runtime().stream.borrow().clone();
        let before = Transcript::snapshot(script.code(), &self.interpreter.scope);
        let result = self.interpreter.execute(script);
        if result.is_err() {
            runtime().stream.replace(stream);
        }
        if let Err(Error::Failed(_)) = result {
            self.transcript.record_remains(script.code(), &before, &self.interpreter.scope);
        }
        Ok(result?.shown())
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

    pub(super) fn transcript(&self) -> String {
        self.transcript.to_script()
    }
}
