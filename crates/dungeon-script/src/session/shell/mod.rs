//! The interpreter as people use it: values are shown, pastes are understood, and lines are kept.

mod entry;
mod inlining;
mod input;
mod paste;
mod saved_script;
mod statements;
mod transcript;

use std::path::Path;

use dungeon_core::{Interrupt, Note};
use rhai::Dynamic;

use self::paste::Paste;
use self::saved_script::SavedScript;
use super::interpreter::Interpreter;
use crate::host::disk::{self, FileError};
use crate::host::lock;
use crate::host::script::Arguments;
use crate::host::stream::Stream;
use crate::render::Style;
use crate::syntax::code_tokens;
use crate::values::{self, runtime};
use crate::{Error, Script};

pub use input::{is_complete, open_brackets};

pub(super) use self::entry::Before;
pub(super) use self::transcript::Transcript;

const INPUT_NAME: &str = "<input>";

pub(super) struct Shell<'a> {
    pub(super) interpreter: &'a mut Interpreter,
    pub(super) transcript: &'a mut Transcript,
}

impl Shell<'_> {
    pub(super) fn enter_script(
        &mut self,
        script: &Script,
        arguments: &Arguments,
    ) -> Result<(), Error> {
        let before = self.before(script);
        self.attempt(script, &before, |interpreter| {
            interpreter.run_script(script, arguments.clone())
        })?;
        self.transcript.record_script(script, before, &self.interpreter.scope);
        Ok(())
    }

    pub(super) fn enter(&mut self, input: &str) -> Result<(), Error> {
        // A note is about one result, but for this one, which is about a habit.
        self.interpreter.host.forget_notes(|note| note != Note::HarmlessDungeon.to_string());
        let compiles = |code: &str| self.interpreter.compiles(code);
        let pieces = input::pieces(input, compiles);
        match Paste::detect(input, || pieces.iter().all(|piece| compiles(piece)))? {
            Some(paste) => self.take_paste(&paste),
            None => pieces.into_iter().try_for_each(|piece| self.enter_code(piece)),
        }
    }

    fn enter_code(&mut self, code: &str) -> Result<(), Error> {
        let is_variable = |name: &str| self.interpreter.scope.contains(name);
        let code = &input::with_lets(code, is_variable);
        self.interpreter.note_stale_modules(code);
        let script = Script::new(INPUT_NAME, code);
        self.interpreter.begin(&script, Arguments::default(), true);
        // A journal belongs to the line together with the functions that it may call.
        let definitions = self.transcript.defined();
        definitions.for_each(|text| lock(&runtime().running).provenance.add_source(text));
        let is_quiet = code_tokens(code).last().is_some_and(|token| token.text == ";");
        let before = self.before(&script);
        let value = self.attempt(&script, &before, |interpreter| interpreter.execute(&script))?;
        self.transcript.record(code, before, &self.interpreter.scope);
        let Some(value) = value.filter(|_| !is_quiet) else { return Ok(()) };
        let shown = values::shown(&value, self.style());
        self.interpreter.scope.set_or_push("ans", value);
        self.transcript
            .record_shown(&self.interpreter.scope, |code| self.interpreter.compiles(code));
        self.interpreter.show(shown)
    }

    fn take_paste(&mut self, paste: &Paste) -> Result<(), Error> {
        let host = &self.interpreter.host;
        for (note, message) in &paste.notes {
            match note {
                Note::HarmlessDungeon => host.note_once(note),
                _ => host.note(message),
            }
        }
        // A bare grid that the paste defines is a dungeon, which is worth saying again.
        if paste.puzzle.is_none() {
            host.forget_notes(|note| note == Note::HarmlessDungeon.to_string());
        }
        let script = Script::new(INPUT_NAME, &paste.code);
        let before = self.before(&script);
        self.attempt(&script, &before, |interpreter| interpreter.execute(&script))?;
        self.transcript.record(&paste.code, before, &self.interpreter.scope);
        if let Some(puzzle) = &paste.puzzle {
            self.interpreter.show(values::shown(&Dynamic::from(puzzle.clone()), self.style()))?;
        }
        self.interpreter.show(Ok(paste.message.clone()))
    }

    fn before(&self, script: &Script) -> Before {
        Before::running(script.code(), &self.interpreter.scope)
    }

    /// Runs a script, and keeps the transcript in step with the variables and the random stream.
    fn attempt<T>(
        &mut self,
        script: &Script,
        before: &Before,
        run: impl FnOnce(&mut Interpreter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let runtime = runtime();
        let result = run(self.interpreter);
        let Err(error) = result else { return result };
        let mut stream = runtime.stream.borrow_mut();

        let left_variables = matches!(error, Error::Failed(_))
            && self.transcript.record_failure(script.code(), before, &self.interpreter.scope);
        if left_variables && *stream != before.stream && !runtime.guard().should_stop() {
            // The variables may hold what was drawn, which must not be drawn again.
            *stream = Stream::new(Some(stream.draw_seed()));
            self.transcript.record_seed(stream.seed);
        } else {
            // As if the script had never been there, so that an interrupted sweep can resume.
            *stream = before.stream.clone();
        }
        Err(error)
    }

    fn style(&self) -> Style {
        Style::of(&*self.interpreter.host.console).short()
    }

    pub(super) fn save_transcript(&mut self, path: &Path) -> Result<(), FileError> {
        let host = &self.interpreter.host;
        let SavedScript { text, warnings } = self.transcript.to_script();
        disk::save(path, |out| out.write_all(text.as_bytes()), &host.guard)?;
        self.transcript.record_saving(path, &text);
        for warning in &warnings {
            host.note(warning);
        }
        if !self.interpreter.compiles(&text) {
            host.note("its lines do not compile as one script; run it to see where");
        }
        for name in self.interpreter.changed_modules() {
            host.note(&format!(
                "{name} has changed since it was imported, so the script may print other results"
            ));
        }
        Ok(())
    }
}
