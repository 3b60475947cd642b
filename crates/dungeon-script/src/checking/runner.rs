//! A program that answers one case after another, and is started again when it must be.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt::Write;
use std::time::{Duration, Instant};

use dungeon_core::{Answer, Grid, Interrupt, Puzzle, Reply, Start};
use serde_json::Value;

use super::CheckError;
use super::group::command;
use super::process::{Event, MOST_MEMORY, Process, Select};
use super::sandbox::Sandbox;

/// What our harnesses put before each line of their own, so that a solution can print at will.
const MARK: &str = "@@dungeon ";
const LOAD_TIME: Duration = Duration::from_secs(20);
/// A program that does not say when it is ready gets this much longer for its first case.
const GRACE: Duration = Duration::from_secs(2);
/// How long a command is given to print a second answer, which it must not.
const ECHO_TIME: Duration = Duration::from_millis(50);
pub(super) const OUT_OF_MEMORY: &str = "it ran out of memory: the limit is 1 GiB";

/// How a program takes its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    /// Our code around a function. It reads `rows cols health cells…`, and writes marked lines:
    /// `ready`, an answer, or after `!` an error, after `?` what the machine lacks, and after `~` a
    /// note. In those a tab stands for a line end.
    Harness,
    /// It reads a line of JSON, and writes a line.
    Lines,
    /// It runs once for each case, and its last word is its answer.
    Whole,
}

pub(super) struct Runner<'a> {
    process: Option<Process>,
    words: Vec<OsString>,
    protocol: Protocol,
    sandbox: Option<&'a Sandbox>,
    interrupt: &'a dyn Interrupt,
    pub(super) most_memory: u64,
    /// Whether a harness lets the solution's printing through, which slows it.
    is_verbose: bool,
    /// What a program that has ended had printed.
    printed: Option<String>,
    pub(super) slowest: Duration,
    pub(super) notes: BTreeSet<String>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        words: Vec<OsString>,
        protocol: Protocol,
        sandbox: Option<&'a Sandbox>,
        interrupt: &'a dyn Interrupt,
    ) -> Self {
        let (slowest, notes) = Default::default();
        Self {
            process: None,
            words,
            protocol,
            sandbox,
            interrupt,
            most_memory: MOST_MEMORY,
            is_verbose: false,
            printed: None,
            slowest,
            notes,
        }
    }

    pub(super) fn ask(
        &mut self,
        case: &Puzzle,
        start: Start,
        timeout: Duration,
    ) -> Result<Reply, CheckError> {
        let word = match self.exchange(case, start, timeout)? {
            Ok(word) => word,
            Err(reply) => return Ok(reply),
        };
        Ok(Reply::Gave(match &*word.to_lowercase() {
            // That is how most whole programs print a bool.
            truth @ ("1" | "yes" | "0" | "no")
                if self.protocol == Protocol::Whole && case.health().is_some() =>
            {
                ["1", "yes"].contains(&truth).into()
            }
            lower => lower.parse().unwrap_or(Value::String(word)),
        }))
    }

    /// What it answers, as it is, or else how it fails.
    pub(super) fn exchange(
        &mut self,
        case: &Puzzle,
        start: Start,
        timeout: Duration,
    ) -> Result<Result<String, Reply>, CheckError> {
        let running = self.process.take().filter(|_| start == Start::Running);
        let is_unready = running.is_none() && self.protocol != Protocol::Harness;
        let mut process = running.map_or_else(|| self.start(), Ok)?;
        if !is_unready {
            process.forget_printed();
        }
        let began = Instant::now();
        process.send(self.protocol.input_for(case));
        if self.protocol == Protocol::Whole {
            process.close_input();
        }
        let event = process
            .next_event(if is_unready { timeout + GRACE } else { timeout }, self.interrupt)?;
        self.slowest = self.slowest.max(began.elapsed());
        let Event::Line(line) = event else { return Ok(self.finish(process, &event)) };
        // Before a failure is believed, it is made sure that this was the only answer.
        if is_unready && start == Start::Fresh && process.says_more(ECHO_TIME) {
            return Err(CheckError::SeveralAnswers);
        }
        self.process = Some(process);
        match line.split_at_checked(1) {
            Some(("!", error)) => Ok(Err(Reply::Crashed(error.replace('\t', "\n")))),
            Some(("?", lack)) => Err(CheckError::Lacks(lack.replace('\t', "\n"))),
            _ => Ok(Ok(line)),
        }
    }

    /// What comes of a process that has ended, or that must be ended.
    fn finish(&mut self, process: Process, event: &Event) -> Result<String, Reply> {
        if matches!(event, Event::TimedOut | Event::OutOfMemory) && !self.is_verbose {
            return Err(if let Event::TimedOut = event {
                Reply::TimedOut
            } else {
                Reply::Crashed(OUT_OF_MEMORY.to_owned())
            });
        }
        let [out, errors] = process.final_output();
        self.printed = Some(joined([out.shortened(), errors.shortened()]));
        match event {
            Event::Ended(status) if status.success() && self.protocol == Protocol::Whole => {
                Ok(out.text().split_whitespace().next_back().unwrap_or("no output").to_owned())
            }
            Event::Ended(status) => {
                // Its errors are in the reply.
                self.printed = Some(out.shortened());
                Err(Reply::Crashed(joined([
                    errors.text().trim().to_owned(),
                    format!("the program ended ({status})"),
                ])))
            }
            _ => Err(Reply::TimedOut),
        }
    }

    /// What it prints on the last of these cases, in a process of its own.
    pub(super) fn capture_output(
        &self,
        cases: &[Puzzle],
        timeout: Duration,
    ) -> Result<String, CheckError> {
        let mut own = Self {
            is_verbose: true,
            ..Self::new(self.words.clone(), self.protocol, self.sandbox, self.interrupt)
        };
        for case in cases {
            own.printed = None;
            own.ask(case, Start::Running, timeout)?;
        }
        let running = own
            .process
            .take()
            .map(|process| joined(process.final_output().map(|capture| capture.shortened())));
        Ok(running.or(own.printed).unwrap_or_default())
    }

    fn start(&mut self) -> Result<Process, CheckError> {
        let mut command = command(&self.words, self.sandbox);
        command.env("PYTHONUNBUFFERED", "1").env("PYTHONDONTWRITEBYTECODE", "1");
        command.envs(self.is_verbose.then_some(("DUNGEON_VERBOSE", "1")));
        let select: Select = match self.protocol {
            Protocol::Harness => |line| line.strip_prefix(MARK),
            // `1.5` and `inf` count as wrong answers, not as debugging lines.
            Protocol::Lines => |line| {
                (Answer::from_json(&line.into()).is_some() || line.parse::<f64>().is_ok())
                    .then_some(line)
            },
            Protocol::Whole => |_| None,
        };
        let mut process = Process::start(&mut command, self.sandbox, select)?;
        process.most_memory = self.most_memory;
        while self.protocol == Protocol::Harness {
            let output = match process.next_event(LOAD_TIME, self.interrupt)? {
                Event::Line(line) => match line.replace('\t', "\n").split_at_checked(1) {
                    Some(("~", note)) => {
                        self.notes.insert(note.to_owned());
                        continue;
                    }
                    Some(("?", lack)) => return Err(CheckError::Lacks(lack.to_owned())),
                    Some(("!", error)) => error.to_owned(),
                    _ => break,
                },
                Event::Ended(status) => format!(
                    "{}\nthe program ended ({status})",
                    process.final_output()[1].text().trim()
                ),
                Event::OutOfMemory => OUT_OF_MEMORY.to_owned(),
                Event::TimedOut => {
                    "code outside the function is still running after 20 s".to_owned()
                }
            };
            return Err(CheckError::Load { output: output.trim().to_owned() });
        }
        Ok(process)
    }
}

fn joined(parts: [String; 2]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The cells with a space between them, and the rows with `separator` between them.
fn spaced_rows(grid: &Grid, separator: &str) -> String {
    let mut text = String::new();
    for row in grid.iter_rows() {
        for (col, cell) in row.iter().enumerate() {
            if !text.is_empty() {
                text += if col == 0 { separator } else { " " };
            }
            write!(text, "{cell}").expect("writing to a string cannot fail");
        }
    }
    text
}

impl Protocol {
    fn input_for(self, case: &Puzzle) -> String {
        let grid = case.grid();
        let health = case.health();
        let size = format!("{} {}", grid.rows(), grid.cols());
        match self {
            Self::Harness => {
                format!("{size} {} {}", health.unwrap_or(0), spaced_rows(grid, " "))
            }
            Self::Whole => format!(
                "{size}{}\n{}",
                health.map(|health| format!(" {health}")).unwrap_or_default(),
                spaced_rows(grid, "\n")
            ),
            Self::Lines => {
                let health =
                    health.map(|health| format!(r#","health":{health}"#)).unwrap_or_default();
                format!(r#"{{"{}":{}{health}}}"#, case.problem().grid_name(), grid.json())
            }
        }
    }
}
