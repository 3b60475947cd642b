//! A program that answers one case after another, and is started again when it must be.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

use dungeon_core::{Answer, Interrupt, Puzzle, Reply, Start};
use serde_json::Value;
use tempfile::TempDir;

use super::CheckError;
use super::languages::plainer;
use super::process::{Heard, Process};

/// What our harnesses put before each line of their own, so that a solution can print at will.
const MARK: &str = "@@dungeon ";
const LOAD_TIME: Duration = Duration::from_secs(20);
/// A command does not say when it is ready, so its first case gets this much longer.
const GRACE: Duration = Duration::from_secs(2);
/// How long a command is given to print a second answer, which it must not.
const ECHO_TIME: Duration = Duration::from_millis(50);

pub(super) struct Candidate {
    /// Declared first, so that it ends before its folder is removed.
    process: Option<Process>,
    words: Vec<OsString>,
    harness: Option<Harness>,
}

/// Our code around a user's file. It reads `rows cols health cells…`, and writes a marked line
/// with the answer, or with `!` and an error in which a tab stands for a line end.
pub(super) struct Harness {
    /// Removed when the harness is dropped.
    pub(super) _folder: TempDir,
    /// What the user's file is called in the folder.
    pub(super) our_name: &'static str,
    pub(super) users_name: String,
    /// The compiler's warnings that could explain a crash.
    pub(super) warnings: Vec<String>,
}

impl Harness {
    /// The last words of a program that has ended, with what they are likely to mean.
    fn explain_end(&self, words: &str) -> String {
        let lines = words.lines().map(plainer).chain(self.warnings.iter().map(String::as_str));
        self.translate(&lines.collect::<Vec<_>>().join("\n"))
    }

    /// A tool's message, pointing at the user's own file.
    pub(super) fn translate(&self, message: &str) -> String {
        message.replace(self.our_name, &self.users_name)
    }
}

impl Candidate {
    pub(super) fn command(words: Vec<String>) -> Result<Self, CheckError> {
        let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        if words.is_empty() {
            Err(CheckError::EmptyCommand)
        } else {
            Ok(Self { process: None, words, harness: None })
        }
    }

    pub(super) fn harnessed(words: Vec<OsString>, harness: Harness) -> Self {
        Self { process: None, words, harness: Some(harness) }
    }

    pub(super) fn ask(
        &mut self,
        case: &Puzzle,
        start: Start,
        timeout: Duration,
        interrupt: &dyn Interrupt,
    ) -> Result<Reply, CheckError> {
        let running = self.process.take().filter(|_| start == Start::Running);
        let is_new_command = running.is_none() && self.harness.is_none();
        let mut process = running.map_or_else(|| self.start(interrupt), Ok)?;
        process.send(if self.harness.is_some() { as_numbers(case) } else { as_json(case) });

        let patience = if is_new_command { timeout + GRACE } else { timeout };
        let line = match process.listen(patience, interrupt)? {
            Heard::Line(line) => line,
            Heard::End(words) => {
                let words = self
                    .harness
                    .as_ref()
                    .map_or(words.clone(), |harness| harness.explain_end(&words));
                return Ok(Reply::Crashed(words));
            }
            Heard::Nothing => return Ok(Reply::TimedOut),
        };
        // Before a failure is believed, it is made sure that this was the only answer.
        if is_new_command
            && start == Start::Fresh
            && matches!(process.listen(ECHO_TIME, interrupt)?, Heard::Line(_))
        {
            return Err(CheckError::SeveralAnswers);
        }
        self.process = Some(process);
        if let Some(error) = line.strip_prefix('!') {
            return Ok(Reply::Crashed(self.translate(&error.replace('\t', "\n"))));
        }
        Ok(Reply::Gave(serde_json::from_str(&line.to_lowercase()).unwrap_or(Value::String(line))))
    }

    fn start(&self, interrupt: &dyn Interrupt) -> Result<Process, CheckError> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        if self.harness.is_none() {
            return Process::start(&mut command, |line| reads_as_answer(line).then_some(line));
        }
        let mut process =
            Process::start(command.env("RUST_BACKTRACE", "0"), |line| line.strip_prefix(MARK))?;
        let output = match process.listen(LOAD_TIME, interrupt)? {
            Heard::Line(line) if line == "ready" => return Ok(process),
            Heard::Line(error) => error.trim_start_matches('!').replace('\t', "\n"),
            Heard::End(words) => words,
            Heard::Nothing => "code outside the function is still running after 20 s".to_owned(),
        };
        Err(CheckError::Load { output: self.translate(&output) })
    }

    fn translate(&self, message: &str) -> String {
        match &self.harness {
            Some(harness) => harness.translate(message.trim()),
            None => message.trim().to_owned(),
        }
    }
}

/// `1.5` and `inf` are wrong answers, and not chatter.
fn reads_as_answer(line: &str) -> bool {
    Answer::from_json(&line.into()).is_some() || line.parse::<f64>().is_ok()
}

fn as_json(case: &Puzzle) -> String {
    let health = case.health().map(|health| format!(r#","health":{health}"#)).unwrap_or_default();
    format!(r#"{{"{}":{}{health}}}"#, case.problem().grid_name(), case.grid().json())
}

fn as_numbers(case: &Puzzle) -> String {
    let (grid, health) = (case.grid(), case.health().unwrap_or(0));
    let cells = grid.csv().to_string().replace([',', '\n'], " ");
    format!("{} {} {health} {}", grid.rows(), grid.cols(), cells.trim_end())
}
