//! A program that answers one case after another, and is started again when it must be.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

use dungeon_core::{Answer, Interrupt, Puzzle, Reply, Start};
use serde_json::Value;

use super::CheckError;
use super::process::{Event, Process};
use crate::files::Draft;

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
    pub(super) _folder: Draft,
    /// What the user's file is called in the folder.
    pub(super) our_name: &'static str,
    pub(super) users_name: String,
    pub(super) crash_wording: fn(&str, &str) -> String,
    /// What the compiler said.
    pub(super) log: String,
}

impl Candidate {
    pub(super) fn command(words: &[String]) -> Result<Self, CheckError> {
        let words: Vec<OsString> = words.iter().map(Into::into).collect();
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

        let wait = if is_new_command { timeout + GRACE } else { timeout };
        let line = match process.next_event(wait, interrupt)? {
            Event::Line(line) => line,
            Event::Ended(words) => {
                let explain = |harness: &Harness| (harness.crash_wording)(&words, &harness.log);
                let explained = self.harness.as_ref().map(explain);
                return Ok(Reply::Crashed(self.translate(&explained.unwrap_or(words))));
            }
            Event::TimedOut => return Ok(Reply::TimedOut),
        };
        // Before a failure is believed, it is made sure that this was the only answer.
        if is_new_command
            && start == Start::Fresh
            && matches!(process.next_event(ECHO_TIME, interrupt)?, Event::Line(_))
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
        let output = match process.next_event(LOAD_TIME, interrupt)? {
            Event::Line(line) if line == "ready" => return Ok(process),
            Event::Line(error) => error.trim_start_matches('!').replace('\t', "\n"),
            Event::Ended(words) => words,
            Event::TimedOut => "code outside the function is still running after 20 s".to_owned(),
        };
        Err(CheckError::Load { output: self.translate(&output) })
    }

    /// A tool's message, pointing at the user's own file.
    fn translate(&self, message: &str) -> String {
        match &self.harness {
            Some(harness) => message.trim().replace(harness.our_name, &harness.users_name),
            None => message.trim().to_owned(),
        }
    }
}

/// `1.5` and `inf` count as wrong answers, not as debugging lines.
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
