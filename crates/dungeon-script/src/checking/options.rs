//! The options of a check.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dungeon_core::{Check, Grid, Interrupt, Problem, Puzzle, Reader, Reply, Rule, Start, counted};
use serde_json::Value;

use super::{CheckError, Checked};
use crate::files;
use crate::host::disk;
use crate::host::options::{Options, Overrides, Setting};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub(crate) struct CheckOptions {
    pub(super) problem: Option<Problem>,
    pub(crate) timeout: Duration,
    cases: Option<usize>,
    max_size: Option<usize>,
    pub(crate) puzzles: Option<Puzzles>,
    trusts_expected: bool,
    /// A variant's rules.
    rules: Overrides,
    pub(crate) seed: Option<u64>,
    pub(crate) function: Option<String>,
    /// Whether it is a whole program that reads a case.
    pub(crate) is_whole: bool,
    /// Whether every one of the puzzles is run, for a score.
    pub(super) is_scored: bool,
}

/// The cases of a check, and what a solution must take to be given them.
pub(crate) struct Plan {
    check: Check,
    pub(crate) takes_health: bool,
    pub(super) has_walls: bool,
    notes: Vec<String>,
}

/// The puzzles to run in place of those that a check makes up.
#[derive(Clone, Debug)]
pub(crate) enum Puzzles {
    /// Its text is kept, since it may be read as more than one problem, and a pipe gives it once.
    File { path: PathBuf, text: String },
    Given {
        puzzles: Vec<Puzzle>,
        /// These take whichever problem is checked.
        grids: Vec<Grid>,
    },
}

impl CheckOptions {
    pub(crate) const KEYS: &[&str] = &[
        "problem",
        "cases",
        "timeout",
        "max_size",
        "puzzles",
        "trust_expected",
        "seed",
        "function",
        "io",
        "rules",
    ];

    pub(crate) fn parse(options: &Options, interrupt: &dyn Interrupt) -> Result<Self, CheckError> {
        options.allow_only("option", Self::KEYS)?;
        let file = options.get("puzzles", |file| {
            file.read("an array of puzzles, or a file's path", Value::as_str)
        })?;

        let function = options.get("function", |name| {
            name.read("a name, or Class.name", |name| {
                name.as_str().filter(|name| is_function_name(name))
            })
        })?;
        let is_whole = options
            .get("io", |io| io.read("\"stdin\"", |io| (io == "stdin").then_some(())))?
            .is_some();
        if is_whole && function.is_some() {
            return Err(CheckError::FunctionOfProgram);
        }
        let mut rules =
            Overrides::parse(&options.get("rules", Setting::options)?.unwrap_or_default())?;
        let stated = rules.rules.iter().find_map(|rule| match rule {
            Rule::Problem(problem) => Some(*problem),
            _ => None,
        });
        rules.rules.retain(|rule| !matches!(rule, Rule::Problem(_)));
        Ok(Self {
            rules,
            function: function.map(str::to_owned),
            is_whole,
            is_scored: false,
            trusts_expected: options.get("trust_expected", Setting::truth)? == Some(true),
            seed: options
                .get("seed", |seed| seed.read("a whole number", Value::as_i64))?
                .map(i64::cast_unsigned),
            problem: options.get("problem", Setting::choice)?.or(stated),
            timeout: options.get("timeout", Setting::seconds)?.unwrap_or(DEFAULT_TIMEOUT),
            cases: options.get("cases", Setting::count)?,
            max_size: options.get("max_size", Setting::count)?,
            puzzles: file
                .map(|path| {
                    disk::read_text(path.as_ref(), interrupt)
                        .map(|decoded| Puzzles::File { path: path.into(), text: decoded.text })
                })
                .transpose()?,
        })
    }

    /// The problem that the options state, or that all their puzzles have.
    pub(crate) fn problem_or(&self, default: Problem, interrupt: &dyn Interrupt) -> Problem {
        self.problem
            .or_else(|| self.puzzles.as_ref()?.shared_problem(&self.rules, interrupt))
            .unwrap_or(default)
    }

    pub(crate) fn plan(
        &self,
        problem: Problem,
        interrupt: &dyn Interrupt,
    ) -> Result<Plan, CheckError> {
        let mut check = Check::new(problem);
        if self.is_whole {
            check = check.costly();
        }
        if let Some(cases) = self.cases {
            check = check.cases(cases);
        }
        if let Some(max_size) = self.max_size {
            check = check.max_side(max_size);
        }
        let Some(puzzles) = &self.puzzles else {
            let is_health = |rule: &Rule| matches!(rule, Rule::Health(Some(_)));
            return Ok(Plan {
                check: check.variant(self.rules.rules.clone())?,
                takes_health: problem.takes_health() || self.rules.rules.iter().any(is_health),
                has_walls: false,
                notes: Vec::new(),
            });
        };

        let all = puzzles.of(problem, &self.rules, interrupt)?;
        let mut cases = Vec::new();
        let mut notes = Vec::new();
        for (puzzle, number) in
            all.iter().zip(1..).filter(|(puzzle, _)| puzzle.problem() == problem)
        {
            let puzzle = &puzzle.clone().with(&self.rules.rules)?;
            let trusted = puzzle.expected().filter(|_| self.trusts_expected).cloned();
            let answer = trusted.map_or_else(|| puzzle.answer(interrupt), Ok)?;
            if let Some(expected) = puzzle.expected().filter(|&expected| *expected != answer) {
                notes.push(format!(
                    "puzzle {number} expects {expected}, but its answer is {answer}; that answer \
                     is used unless you pass --trust-expected"
                ));
            }
            cases.push(puzzle.clone().expecting(Some(answer)));
        }
        let takes_health = cases.first().ok_or(CheckError::NoPuzzles(problem))?.health().is_some();
        if cases.iter().any(|case| case.health().is_some() != takes_health) {
            return Err(CheckError::MixedHealth);
        } else if cases.len() < all.len() {
            notes.push(format!(
                "skipped {} whose problem is not {problem}",
                counted(all.len() - cases.len(), "puzzle")
            ));
        }
        let has_walls =
            cases.iter().any(|case| case.grid().cells().iter().any(|cell| cell.is_wall()));
        let check = check.against(cases);
        Ok(Plan {
            check: if self.is_scored { check.to_the_end() } else { check },
            takes_health,
            has_walls,
            notes,
        })
    }

    /// Whether a candidate passes every case. Its first failure ends the run, and is not examined.
    pub(super) fn passes(
        &self,
        plan: Plan,
        seed: u64,
        mut candidate: impl FnMut(&Puzzle, Start) -> Result<Reply, CheckError>,
    ) -> Result<bool, CheckError> {
        let result =
            plan.check.run(self.seed.unwrap_or(seed), |case, start| match candidate(case, start) {
                Ok(reply) if reply.is_right(case) => Ok(reply),
                failure => Err(failure),
            });
        match result {
            Err(Err(error @ CheckError::Interrupted(_))) => Err(error),
            other => Ok(other.is_ok()),
        }
    }

    pub(crate) fn run_check(
        &self,
        Plan { check, mut notes, .. }: Plan,
        seed: u64,
        candidate: impl FnMut(&Puzzle, Start) -> Result<Reply, CheckError>,
    ) -> Result<Checked, CheckError> {
        let seed = self.seed.unwrap_or(seed);
        let timeout = self.timeout;
        let report = check.run(seed, candidate)?;
        if report.cases() == 0 {
            return Err(CheckError::NoCases);
        }
        if report.misses_variant() && report.failure().is_none() {
            notes.push(
                "no case was found whose answer these rules change, so a solution that ignores \
                 them would pass too"
                    .to_owned(),
            );
        }
        Ok(Checked {
            report,
            seed,
            timeout,
            notes,
            seconds: 0.0,
            output: None,
            line: None,
            source_line: None,
            table: None,
            has_memo: false,
        })
    }
}

impl Puzzles {
    fn shared_problem(&self, rules: &Overrides, interrupt: &dyn Interrupt) -> Option<Problem> {
        match self {
            Self::File { path, text } => {
                problem_of_all(&load(path, text, rules.reader().rules([]), interrupt).ok()?)
            }
            Self::Given { puzzles, .. } => problem_of_all(puzzles),
        }
    }

    /// Of the `rules`, only how the file is read counts here.
    fn of(
        &self,
        problem: Problem,
        rules: &Overrides,
        interrupt: &dyn Interrupt,
    ) -> Result<Vec<Puzzle>, CheckError> {
        match self {
            Self::File { path, text } => {
                let puzzles = load(path, text, rules.reader().rules([]), interrupt)?;
                // A file of bare grids reads as dungeons, unless it is told the problem.
                let may_be_bare = problem_of_all(&puzzles) == Some(Problem::default());
                if may_be_bare && problem != Problem::default() {
                    return load(
                        path,
                        text,
                        rules.reader().rules([Rule::Problem(problem)]),
                        interrupt,
                    );
                }
                Ok(puzzles)
            }
            Self::Given { puzzles, grids } => {
                let bare = grids.iter().map(|grid| Ok(Puzzle::new(grid.clone(), problem)?));
                puzzles.iter().cloned().map(Ok).chain(bare).collect()
            }
        }
    }
}

/// Whether it has the form `name` or `Class.name`.
fn is_function_name(name: &str) -> bool {
    let is_identifier =
        |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_');
    name.split('.').count() <= 2 && name.split('.').all(is_identifier)
}

fn problem_of_all(puzzles: &[Puzzle]) -> Option<Problem> {
    let first = puzzles.first()?.problem();
    puzzles.iter().all(|puzzle| puzzle.problem() == first).then_some(first)
}

fn load(
    path: &Path,
    text: &str,
    reader: Reader,
    interrupt: &dyn Interrupt,
) -> Result<Vec<Puzzle>, CheckError> {
    Ok(files::parse(path, text.to_owned(), reader, interrupt)?.into_puzzles())
}
