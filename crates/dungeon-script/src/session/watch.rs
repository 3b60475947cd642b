//! Running a script again whenever what it has read changes.

use std::convert::Infallible;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use crate::host::limits::Stop;
use crate::host::script::Arguments;
use crate::{Error, Script, Session};

const PAUSE: Duration = Duration::from_millis(100);

impl Session {
    /// Runs the script of this name, and afresh whenever it or a file that it has read changes,
    /// until it is interrupted. The script's own errors go to `report`.
    pub fn watch(
        &mut self,
        name: &str,
        arguments: &[String],
        report: impl Fn(&Error),
    ) -> Result<Infallible, Error> {
        // No edit would mend these.
        self.find_script(name)?;
        Arguments::parse(arguments)?;
        let ending = loop {
            self.host.changes.watch(true);
            for path in Script::places(None, name) {
                self.host.changes.note_file(path);
            }
            match self.run_until_edited(name, arguments) {
                Ok(()) | Err(Error::Exit(0)) => {}
                Err(Error::Interrupted) if !self.host.guard.interrupt.load(Relaxed) => {
                    self.host.note("this run was stopped, since its code has changed")
                }
                Err(exit @ Error::Exit(_)) => self.host.note(&exit.to_string()),
                Err(error @ (Error::Refused(_) | Error::Failed(_))) => report(&error),
                Err(ending) => break ending,
            }
            self.reset();
            if !self.host.changes.is_code_stale() {
                self.host.note("waiting for a change; Ctrl-C ends it");
            }
            let Some(changed) = self.next_change() else { break Error::Interrupted };
            self.host.note(&format!("running again, since {changed} has changed"));
        };
        self.host.changes.watch(false);
        Err(ending)
    }

    /// Runs the script, but stops it as soon as its code is edited, since that run may be long or
    /// endless.
    fn run_until_edited(&mut self, name: &str, arguments: &[String]) -> Result<(), Error> {
        let host = self.host.clone();
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(PAUSE) == Err(mpsc::RecvTimeoutError::Timeout) {
                    if host.changes.is_code_stale() {
                        host.guard.stop(Stop::Interrupted);
                    }
                }
            });
            let _running = running;
            self.run(&self.find_script(name)?, arguments)
        })
    }

    /// Waits for a change, and then for quiet, since an editor saves in several steps.
    fn next_change(&self) -> Option<String> {
        let mut first = None;
        while !self.host.guard.interrupt.load(Relaxed) {
            match self.host.changes.take() {
                None if first.is_some() => return first,
                changed => first = first.or(changed),
            }
            std::thread::sleep(PAUSE);
        }
        None
    }
}
