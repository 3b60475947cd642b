//! The temporary folder in which a solution is built, and the limits on its compiler.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use dungeon_core::{Interrupt, Interrupted, decode};

use crate::checking::CheckError;
use crate::checking::group::{Group, command};
use crate::checking::sandbox::{Installation, Sandbox};
use crate::checking::usage::Usage;

const MOST_PROCESSOR_TIME: Duration = Duration::from_secs(60);
/// This ends a tool that is blocked, and so uses no processor time.
const MOST_CLOCK_TIME: Duration = Duration::from_secs(180);
const MOST_MEMORY: u64 = 2 << 30;
const MOST_BYTES_WRITTEN: u64 = 256 << 20;
const LONGEST_LOG: u64 = 1 << 20;
const POLL: Duration = Duration::from_millis(10);

pub(super) struct Workshop<'a> {
    pub(super) folder: &'a Path,
    pub(super) sandbox: Option<Sandbox>,
    pub(super) interrupt: &'a dyn Interrupt,
}

/// A tool that has been started.
pub(super) struct Tool {
    group: Group,
    /// What it prints.
    log: File,
    began: Instant,
}

/// What a tool printed, and whether it succeeded.
pub(super) struct Finished {
    pub(super) has_succeeded: bool,
    pub(super) output: String,
}

impl Workshop<'_> {
    /// Writes a file into the folder, and returns its whole path.
    pub(super) fn write(&self, name: &str, text: &str) -> Result<OsString, CheckError> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
        fs::write(&path, text)?;
        Ok(path.into())
    }

    pub(super) fn path(&self, name: &str) -> OsString {
        self.folder.join(name).into()
    }

    /// If there is a sandbox, finds the language's tools and lets the solution use them.
    pub(super) fn admit(
        &mut self,
        locate: impl FnOnce(&Self) -> Result<Installation, CheckError>,
    ) -> Result<(), CheckError> {
        if self.sandbox.is_none() {
            return Ok(());
        }
        let installation = locate(self)?;
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.admit(installation);
        }
        Ok(())
    }

    /// Starts a tool on the solution, inside the sandbox if there is one.
    pub(super) fn start(&self, words: &[OsString]) -> Result<Tool, CheckError> {
        let mut command = command(words, self.sandbox.as_ref());
        // Its temporary files must count towards the limit, and be removed with the folder.
        command.current_dir(self.folder).env("TMPDIR", self.folder);
        self.spawn(command, self.sandbox.as_ref())
    }

    fn spawn(&self, mut command: Command, sandbox: Option<&Sandbox>) -> Result<Tool, CheckError> {
        let log = tempfile::tempfile_in(self.folder)?;
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
        Ok(Tool { group: Group::spawn(&mut command, sandbox)?, log, began: Instant::now() })
    }

    /// Waits for a tool to end. It is an error if the tool exceeds a limit first.
    pub(super) fn wait(&self, mut tool: Tool) -> Result<Finished, CheckError> {
        let status = loop {
            if let Some(status) = tool.group.child.try_wait()? {
                break status;
            }
            if self.interrupt.should_stop() {
                return Err(Interrupted.into());
            }
            if let Some(excess) = self.exceeded_limit(&tool) {
                return Err(CheckError::Compile { file: String::new(), output: excess.to_owned() });
            }
            std::thread::sleep(POLL);
        };
        let mut bytes = Vec::new();
        tool.log.rewind()?;
        tool.log.take(LONGEST_LOG).read_to_end(&mut bytes)?;
        Ok(Finished { has_succeeded: status.success(), output: decode(&bytes).text })
    }

    fn exceeded_limit(&self, tool: &Tool) -> Option<&'static str> {
        let usage = Usage::of(tool.group.child.id()).unwrap_or_default();
        let log_size = tool.log.metadata().map_or(0, |log| log.len());
        if size_of_folder(self.folder) + log_size > MOST_BYTES_WRITTEN {
            Some(
                "the compiler wrote more than 256 MiB; look for a huge array with an initial value",
            )
        } else if usage.resident_bytes > MOST_MEMORY {
            Some("the compiler used more than 2 GiB of memory")
        } else if usage.processor_time > MOST_PROCESSOR_TIME
            || tool.began.elapsed() > MOST_CLOCK_TIME
        {
            Some("the compiler took more than a minute")
        } else {
            None
        }
    }

    /// Runs a compiler. If it fails, the error has the start of what it printed.
    pub(super) fn compile(&self, words: &[OsString]) -> Result<(), CheckError> {
        let finished = self.wait(self.start(words)?)?;
        if finished.has_succeeded {
            return Ok(());
        }
        let is_ours = |line: &str| line.starts_with("In file included from harness");
        let lines: Vec<&str> =
            finished.output.lines().filter(|line| !is_ours(line)).take(30).collect();
        Err(CheckError::Compile { file: String::new(), output: lines.join("\n") })
    }

    /// What a tool says about itself, if it is there and succeeds.
    ///
    /// It runs in our own folder and environment, since a version manager chooses by those.
    pub(super) fn probe(&self, words: &[OsString]) -> Result<Option<String>, CheckError> {
        let tool = match self.spawn(command(words, None), None) {
            Err(CheckError::MissingTool { .. }) => return Ok(None),
            started => started?,
        };
        let finished = self.wait(tool)?;
        Ok(finished.has_succeeded.then_some(finished.output))
    }

    /// Probes a tool, and returns what the group in `pattern` matches in its answer.
    pub(super) fn ask(&self, question: &str, pattern: &str) -> Result<String, CheckError> {
        let words = super::words(question);
        let answer = self.probe(&words)?.unwrap_or_default();
        match super::captured(pattern, &answer) {
            Some(found) => Ok(found.trim().to_owned()),
            None => Err(CheckError::MissingTool { tool: words[0].display().to_string() }),
        }
    }
}

fn size_of_folder(folder: &Path) -> u64 {
    let mut size = 0;
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        size += match entry.metadata() {
            Ok(metadata) if metadata.is_dir() => size_of_folder(&entry.path()),
            Ok(metadata) => metadata.len(),
            Err(_) => 0,
        };
    }
    size
}
