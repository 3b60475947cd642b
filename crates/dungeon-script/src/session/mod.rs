//! The session: everything that the outside can ask for.

mod explain;
mod imports;
mod interpreter;
mod reference;
mod shell;
mod sources;

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use explain::explained;
pub use reference::Function;
pub use shell::is_complete;

use self::interpreter::Interpreter;
use self::shell::Shell;
use crate::runtime::{Arguments, Host, Runtime, Stop, Stream};
use crate::{CheckJob, Console, Diagnostic, Error, Script, Settings, SolveJob, Vocabulary};

/// Runs scripts and jobs. Variables and functions last from one call to the next.
///
/// Each call runs on a thread of its own, whose stack is fit for deep recursion, and waits for it.
pub struct Session {
    host: Arc<Host>,
    stream: Stream,
    /// Made on first use, so that jobs do not wait for Rhai.
    shell: Option<Shell>,
}

impl Session {
    /// A session with no variables.
    pub fn new(settings: Settings, console: impl Console + 'static) -> Self {
        let stream = Stream::new(settings.seed);
        Self { host: Arc::new(Host::new(settings, Box::new(console))), stream, shell: None }
    }

    /// A flag that stops whatever is running while it is set. The session never clears it.
    pub fn interrupt(&self) -> Arc<AtomicBool> {
        self.host.guard.interrupt.clone()
    }

    /// The file at a path, with or without its `.rhai`; else the script of that name in
    /// `./scripts`; else the bundled one.
    pub fn find_script(&self, name: &str) -> Result<Script, Error> {
        Script::find(None, name, self.host.settings.bundled).map_err(Error::refused)
    }

    /// Every script that can be run by name, in order of name.
    pub fn scripts(&self) -> Vec<Script> {
        Script::available(self.host.settings.bundled)
    }

    /// Runs a script with its `name=value` arguments.
    pub fn run(&mut self, script: &Script, arguments: &[String]) -> Result<(), Error> {
        let arguments = Arguments::parse(arguments).map_err(Error::refused)?;
        self.restarting(|shell| shell.run(script, arguments.clone()))
    }

    /// Runs a script and prints its value, whole and bare.
    pub fn evaluate(&mut self, script: &Script) -> Result<(), Error> {
        self.restarting(|shell| shell.evaluate(script))
    }

    /// Takes what was typed or pasted into a shell: code, with or without semicolons, or a puzzle.
    /// A value is shown in short, and becomes `ans`.
    pub fn enter(&mut self, input: &str) -> Result<(), Error> {
        self.with_shell(|shell| shell.enter(input))
    }

    /// Solves the puzzles in a file, or on standard input if the path is `-`, and tells whether
    /// every answer was as the file expected.
    pub fn solve(&mut self, path: &Path, job: &SolveJob) -> Result<bool, Error> {
        work(&self.host, &mut self.stream, || job.run(path, &self.host))
    }

    /// Checks a solution, prints the report, and tells whether it passed.
    pub fn check(&mut self, job: &CheckJob) -> Result<bool, Error> {
        work(&self.host, &mut self.stream, || job.run(&self.host))
    }

    /// The names that are known now, for a line editor.
    pub fn vocabulary(&mut self) -> Vocabulary {
        let names =
            self.with_shell(|shell| Ok((shell.variables(), shell.interpreter.defined_functions())));
        let (variables, functions) = names.unwrap_or_default();
        Vocabulary::new(variables, functions, self.host.settings.bundled)
    }

    /// Writes all that has worked so far as a script that gives the same results.
    pub fn save_transcript(&mut self, path: &Path) -> Result<(), Error> {
        self.with_shell(|shell| shell.save_transcript(path).map_err(Error::refused))
    }

    /// Forgets every variable, function and line, and restarts the random stream.
    pub fn reset(&mut self) {
        let shell = self.shell.take();
        self.stream = Stream::new(self.host.settings.seed);
        // Dropping a deeply nested value needs the large stack too. It cannot fail otherwise.
        let _ = Runtime::run(&self.host, &mut self.stream, || drop(shell));
    }

    /// Runs a script, and once more if it met a journal whose seed it must have had from the start.
    fn restarting(
        &mut self,
        job: impl Fn(&mut Shell) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let seed = self.stream.seed;
        match self.with_shell(&job) {
            Err(_) if self.stream.seed != seed && !self.stream.is_used => self.with_shell(&job),
            result => result,
        }
    }

    fn with_shell<T: Send>(
        &mut self,
        job: impl FnOnce(&mut Shell) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let (host, shell, seed) = (&self.host, &mut self.shell, self.stream.seed);
        work(host, &mut self.stream, || {
            job(shell.get_or_insert_with(|| Shell::new(Interpreter::new(host), seed)))
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.shell.is_some() {
            self.reset();
        }
    }
}

fn work<T: Send>(
    host: &Arc<Host>,
    stream: &mut Stream,
    job: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    host.guard.reset();
    let result =
        Runtime::run(host, stream, job).map_err(|fault| Error::Failed(Diagnostic::new(fault)))?;
    // Whatever error a stop turned into on its way out, the stop is the cause.
    match (host.guard.take_reason(), result) {
        (None, result) => result,
        (Some(Stop::Reseed(seed)), result) => {
            host.console.note("starting again with the journal's seed");
            *stream = Stream::taken_over(seed);
            result
        }
        (Some(Stop::Interrupted), _) => Err(Error::Interrupted),
        (Some(Stop::Exit(status)), _) => Err(Error::Exit(status)),
        (Some(Stop::Output(error)), _) if error.kind() == ErrorKind::BrokenPipe => {
            Err(Error::OutputClosed)
        }
        (Some(stop), Err(Error::Failed(diagnostic))) => Err(Error::Failed(diagnostic.saying(stop))),
        (Some(stop), Err(Error::Refused(_))) => Err(Error::refused(stop)),
        (Some(stop), _) => Err(Error::Failed(Diagnostic::new(stop))),
    }
}
