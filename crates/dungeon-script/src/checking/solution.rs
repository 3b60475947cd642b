//! A file's check from end to end: build it, run it, and lead from its failure to a line.

use std::time::Duration;

use dungeon_core::{Interrupt, Puzzle, Reply, Start};

use super::languages::{Built, Commands, Source, captured};
use super::process::MOST_MEMORY;
use super::runner::{OUT_OF_MEMORY, Runner};
use super::sandbox::Sandbox;
use super::{CheckError, CheckOptions, Checked, SolutionFile, tables};

/// How much slower and larger a program with sanitizers may be.
const SANITIZERS_COST: u32 = 10;

struct Solution<'a> {
    source: &'a Source,
    /// It judges time, memory and the answer.
    plain: Runner<'a>,
    /// It only looks for crashes.
    sanitized: Option<Runner<'a>>,
    timeout: Duration,
}

pub(super) fn check(
    file: &SolutionFile,
    sandbox: Option<Sandbox>,
    options: &CheckOptions,
    seed: u64,
    interrupt: &dyn Interrupt,
) -> Result<Checked, CheckError> {
    let mut source = Source::read(file, options, interrupt)?;
    let plan = options.plan(source.problem, interrupt)?;
    let built = source.build(&plan, sandbox, interrupt)?;
    let Commands { run, sanitized, traced, with_floor_division } = &built.commands;
    let runner = |words: &Vec<_>| {
        Runner::new(words.clone(), built.protocol, built.sandbox.as_ref(), interrupt)
    };
    let mut solution = Solution {
        source: &source,
        plain: runner(run),
        sanitized: sanitized.as_ref().map(runner),
        timeout: options.timeout,
    };
    if let Some(sanitized) = &mut solution.sanitized {
        sanitized.most_memory = 3 * MOST_MEMORY;
    }

    let mut checked = options
        .run_check(plan, seed, |case, start| solution.ask(case, start, &built))
        .map_err(|error| explain_load_error(error, &source, &built, interrupt))?;
    if let Some(words) = with_floor_division
        && checked.report.failure().is_some()
    {
        let mut rounding = runner(words);
        let plan = options.plan(source.problem, interrupt)?;
        if options.passes(plan, seed, |case, start| rounding.ask(case, start, options.timeout))? {
            return Err(CheckError::PythonVersion { file: source.name.clone() });
        }
    }
    checked.seconds = solution.plain.slowest.as_secs_f64();
    checked.has_memo = source.has_memo();
    checked.notes.extend(
        source
            .notes
            .iter()
            .cloned()
            .chain(solution.plain.notes.iter().map(|note| built.renamed(note))),
    );
    checked.capture_output(|cases, timeout| {
        solution.plain.capture_output(cases, timeout).map(|output| built.renamed(&output))
    })?;
    match checked.report.failure().map(|failure| (failure, failure.reply())) {
        Some((_, Reply::Crashed(message))) => match source.excuse(message, &built, interrupt) {
            Some(excuse) => {
                return Err(CheckError::Lacks(format!(
                    "there is no verdict on {}:\n{message}{excuse}",
                    source.name
                )));
            }
            None => checked.line = line_in(message, &source.name),
        },
        Some((failure, Reply::Gave(_))) => {
            if let Some(words) = traced.as_ref().filter(|_| failure.is_repeatable()) {
                checked.table = tables::explain(failure, runner(words), interrupt)?;
                checked.line = checked.table.as_ref().and_then(tables::Finding::line);
            }
        }
        _ => {}
    }
    checked.source_line = checked.line.and_then(|line| source.line(line));
    Ok(checked)
}

/// Puts the user's own file name in an error from loading the solution, and adds any known cause.
fn explain_load_error(
    error: CheckError,
    source: &Source,
    built: &Built,
    interrupt: &dyn Interrupt,
) -> CheckError {
    match error {
        CheckError::Load { output } => match source.explain_crash(&output) {
            Err(missing) => missing,
            Ok(_) => {
                let cause = source.excuse(&output, built, interrupt).unwrap_or_default();
                CheckError::Load { output: built.renamed(&output) + cause.as_str() }
            }
        },
        CheckError::Lacks(missing) => CheckError::Lacks(built.renamed(&missing)),
        other => other,
    }
}

impl Solution<'_> {
    fn ask(&mut self, case: &Puzzle, start: Start, built: &Built) -> Result<Reply, CheckError> {
        let mut reply = self.plain.ask(case, start, self.timeout)?;
        let is_spent =
            reply == Reply::TimedOut || reply == Reply::Crashed(OUT_OF_MEMORY.to_owned());
        if let Some(sanitized) = self.sanitized.as_mut().filter(|_| !is_spent) {
            let trouble = match sanitized.ask(case, start, self.timeout * SANITIZERS_COST) {
                Ok(Reply::Crashed(message)) if message == OUT_OF_MEMORY => {
                    Some("they took too much memory")
                }
                Ok(Reply::Crashed(message))
                    if !message.contains("Sanitizer") && !message.contains("runtime error") =>
                {
                    None
                }
                Ok(crash @ Reply::Crashed(_)) => {
                    reply = crash;
                    None
                }
                Ok(Reply::TimedOut) => Some("they were too slow"),
                Ok(_) => None,
                Err(error @ CheckError::Interrupted(_)) => return Err(error),
                Err(_) => Some("they cannot run here"),
            };
            if let Some(why) = trouble {
                self.sanitized = None;
                self.plain.notes.insert(format!(
                    "the sanitizers were left off, since {why}, so an \
                     invalid memory access may go unseen"
                ));
            }
        }
        let Reply::Crashed(message) = reply else { return Ok(reply) };
        let is_memory = [
            "MemoryError",
            "bad_alloc",
            "memory allocation of",
            "allocation-size-too-big",
            "out-of-memory",
        ]
        .iter()
        .any(|sign| message.contains(sign));
        let message = built.renamed(&self.source.explain_crash(&message)?);
        Ok(Reply::Crashed(if is_memory { format!("{OUT_OF_MEMORY}\n{message}") } else { message }))
    }
}

/// Each language's message has the innermost place first.
fn line_in(message: &str, file: &str) -> Option<usize> {
    captured(&format!(r"{}:(\d+)", regex_lite::escape(file)), message)?.parse().ok()
}
