//! The session: everything that the outside can ask for.

mod assist;
#[allow(unreachable_pub, reason = "`export_module` exports only what is `pub`")]
mod bindings;
mod explain;
mod interpreter;
mod library;
mod reference;
mod shell;
mod watch;

use std::io::ErrorKind;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use self::interpreter::Interpreter;
use self::shell::{Before, Shell, Transcript};
use crate::host::limits::{Stop, spawn};
use crate::host::script::Arguments;
use crate::host::stream::Stream;
use crate::host::{Caller, Host};
use crate::values::{Running, Runtime, runtime};
use crate::{CheckJob, Console, Diagnostic, Error, PlayJob, Script, Settings, SolveJob};

pub use assist::{Vocabulary, highlight};
pub use reference::Function;
pub use shell::{is_complete, open_brackets};

/// Runs scripts and jobs. Variables and functions last from one call to the next.
///
/// Each call runs on a thread of its own, whose stack is fit for deep recursion, and waits for it.
pub struct Session {
    host: Arc<Host>,
    stream: Stream,
    /// Made on first use, so that jobs do not wait for Rhai.
    interpreter: Option<Interpreter>,
    running: Arc<Mutex<Running>>,
    transcript: Transcript,
}

impl Session {
    /// A session with no variables.
    pub fn new(settings: Settings, console: impl Console + 'static) -> Self {
        let stream = Stream::new(settings.seed);
        let host = Arc::new(Host::new(settings, Box::new(console)));
        let transcript = Transcript::new(stream.seed);
        Self { host, stream, interpreter: None, running: Arc::default(), transcript }
    }

    /// A flag that stops whatever is running while it is set. The session never clears it.
    pub fn interrupt(&self) -> Arc<AtomicBool> {
        self.host.guard.interrupt.clone()
    }

    /// The file at a path, with or without its `.rhai`; else the script of that name in
    /// `./scripts`; else the bundled one.
    pub fn find_script(&self, name: &str) -> Result<Script, Error> {
        self.host.guard.reset();
        Script::find(None, name, self.host.settings.bundled, &self.host.guard)
    }

    /// Every script that can be run by name, in order of name.
    pub fn scripts(&self) -> Vec<Script> {
        Script::available(self.host.settings.bundled)
    }

    /// Runs a script with its `name=value` arguments.
    pub fn run(&mut self, script: &Script, arguments: &[String]) -> Result<(), Error> {
        let arguments = Arguments::parse(arguments)?;
        self.restarting(|Shell { interpreter, transcript }| {
            let before = Before::running(script.code(), &interpreter.scope);
            interpreter.run_script(script, arguments.clone())?;
            transcript.record_script(script, before, &interpreter.scope);
            Ok(())
        })
    }

    /// Runs a script and prints its value, whole and bare.
    pub fn evaluate(&mut self, script: &Script) -> Result<(), Error> {
        self.restarting(|shell| shell.interpreter.evaluate(script))
    }

    /// Takes what was typed or pasted into a shell: code, with or without semicolons, or a puzzle.
    /// A value is shown in short, and becomes `ans`.
    pub fn enter(&mut self, input: &str) -> Result<(), Error> {
        self.with_shell(Caller::Once, |mut shell| shell.enter(input)).outcome()
    }

    /// Runs a script as a line of a shell: if it fails, what it has set is still saved.
    pub fn enter_script(&mut self, script: &Script, arguments: &[String]) -> Result<(), Error> {
        let arguments = Arguments::parse(arguments)?;
        self.restarting(|mut shell| shell.enter_script(script, &arguments))
    }

    /// Solves the puzzles in a file, or on standard input if the path is `-`, and tells whether
    /// every answer was as the file expected.
    pub fn solve(&mut self, path: &Path, job: &SolveJob) -> Result<bool, Error> {
        work(&self.host, || job.run(path, &self.host)).outcome()
    }

    /// Checks a solution, prints the report, and tells whether it passed.
    pub fn check(&mut self, job: &CheckJob) -> Result<bool, Error> {
        if job.is_many() {
            self.stream.announce(&self.host);
        }
        let seed = self.stream.seed_for_check();
        work(&self.host, || job.run(&self.host, seed)).outcome()
    }

    /// Lets the user play levels on the console, and prints how each ended.
    pub fn play(&mut self, job: &PlayJob) -> Result<(), Error> {
        work(&self.host, || job.run(&self.host, &mut self.stream).map_err(Error::refused)).outcome()
    }

    /// The names that are known now, for a line editor.
    pub fn vocabulary(&mut self) -> Vocabulary {
        let names = self.with_shell(Caller::Once, |Shell { interpreter, .. }| {
            Ok((interpreter.variables(), interpreter.defined_functions(), interpreter.imported()))
        });
        let (variables, functions, (imported, constants)) = names.outcome().unwrap_or_default();
        Vocabulary { variables, functions, imported, constants, bundle: self.host.settings.bundled }
    }

    /// The text of a function that the user has defined, in all its forms and with its comments.
    pub fn source_of(&self, function: &str) -> Option<String> {
        self.interpreter.as_ref()?.source_of(function)
    }

    /// The name of the script that is imported under this alias.
    pub fn module(&self, alias: &str) -> Option<&str> {
        self.interpreter.as_ref()?.module(alias)
    }

    /// Each `import` in force that has read this script, directly or not, as code that does so
    /// again. It is `None` if no `import` has ever tried to.
    pub fn imports_of(&self, script: &Script) -> Option<Vec<String>> {
        self.interpreter.as_ref()?.imports_of(script)
    }

    /// Writes all that has worked so far as a script that gives the same results.
    pub fn save_transcript(&mut self, path: &Path) -> Result<(), Error> {
        self.with_shell(Caller::Once, |mut shell| {
            shell.save_transcript(path).map_err(Error::refused)
        })
        .outcome()
    }

    /// Like [`Self::save_transcript`], but it replaces only a transcript that this session has
    /// saved or run.
    pub fn update_transcript(&mut self, path: &Path) -> Result<(), Error> {
        if !self.transcript.may_replace(path) {
            let name = path.display();
            return Err(Error::refused(format!(
                "{name} was not overwritten, since it has content that this session does not \
                 have; choose another name"
            )));
        }
        self.save_transcript(path)
    }

    /// Forgets every variable, function and line, and restarts the random stream.
    pub fn reset(&mut self) {
        self.stream = Stream::new(self.host.settings.seed);
        self.transcript = Transcript::new(self.stream.seed);
        self.host.forget_notes(|_| true);
        // Dropping a deeply nested value needs the large stack too. It cannot fail otherwise.
        if let Some(interpreter) = self.interpreter.take() {
            work(&self.host, || {
                drop(interpreter);
                Ok(())
            });
        }
    }

    /// Runs a script, and once more if it met a journal whose seed it must have had from the start.
    fn restarting(
        &mut self,
        job: impl Fn(Shell<'_>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let first = self.with_shell(Caller::Restartable, &job);
        let Some(Stop::Reseed(seed)) = first.stop else { return first.outcome() };
        self.host.note("starting again with the journal's seed");
        self.stream = Stream::taken_over(seed);
        self.with_shell(Caller::Once, &job).outcome()
    }

    fn with_shell<T: Send>(
        &mut self,
        caller: Caller,
        job: impl FnOnce(Shell<'_>) -> Result<T, Error> + Send,
    ) -> Finished<T> {
        let Self { host, stream, interpreter, running, transcript } = self;
        work(host, || {
            Runtime::install(host, library::KINDS, running, stream.clone(), caller);
            let interpreter = interpreter.get_or_insert_with(|| Interpreter::new(host));
            let result = job(Shell { interpreter, transcript });
            *stream = runtime().stream.borrow().clone();
            result
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.reset();
    }
}

/// What some work gave, and what stopped it.
struct Finished<T> {
    result: Result<T, Error>,
    stop: Option<Stop>,
}

/// Does a job on a thread that is fit for scripts, and waits for it.
fn work<T: Send>(host: &Host, job: impl FnOnce() -> Result<T, Error> + Send) -> Finished<T> {
    host.guard.reset();
    let result = std::thread::scope(|scope| {
        match spawn(scope, &host.settings, job).map(|thread| thread.join()) {
            Ok(Ok(result)) => result,
            Ok(Err(_)) => {
                Err(Error::Failed(Diagnostic::new("this code was stopped by a bug in dungeon")))
            }
            Err(cause) => Err(Error::Failed(Diagnostic::new(cause))),
        }
    });
    Finished { result, stop: host.guard.take_reason() }
}

impl<T> Finished<T> {
    /// Whatever error a stop turned into on its way out, the stop is the cause.
    fn outcome(self) -> Result<T, Error> {
        let Some(stop) = self.stop else { return self.result };
        Err(match (stop, self.result) {
            (Stop::Interrupted, _) => Error::Interrupted,
            (Stop::Exit(status), _) => Error::Exit(status),
            (Stop::Output(error), _) if error.kind() == ErrorKind::BrokenPipe => {
                Error::OutputClosed
            }
            (stop, Err(Error::Failed(diagnostic))) => Error::Failed(diagnostic.with_message(stop)),
            (stop, Err(Error::Refused(_))) => Error::refused(stop),
            (stop, _) => Error::Failed(Diagnostic::new(stop)),
        })
    }
}
