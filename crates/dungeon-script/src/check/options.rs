//! The options of a check.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dungeon_core::{Check, Grid, Interrupt, Problem, Puzzle, Reader, Reply, Rule, Rules, Start};
use serde_json::Value;

use super::{CheckError, Checked};
use crate::files;
use crate::options::{Options, Setting};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub(crate) struct CheckOptions {
    pub(super) problem: Option<Problem>,
    pub(crate) timeout: Duration,
    cases: Option<usize>,
    max_size: Option<usize>,
    pub(crate) puzzles: Option<Puzzles>,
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
    pub(crate) const KEYS: &[&str] = &["problem", "cases", "timeout", "max_size", "puzzles"];

    pub(crate) fn parse(options: &Options, interrupt: &dyn Interrupt) -> Result<Self, CheckError> {
        options.allow_only("option", Self::KEYS)?;
        let file = options.get("puzzles", |file| {
            file.read("an array of puzzles, or a file's path", Value::as_str)
        })?;
        Ok(Self {
            problem: options.get("problem", Setting::choice)?,
            timeout: options.get("timeout", Setting::seconds)?.unwrap_or(DEFAULT_TIMEOUT),
            cases: options.get("cases", Setting::count)?,
            max_size: options.get("max_size", Setting::count)?,
            puzzles: file
                .map(|path| {
                    files::read_text(path.as_ref(), interrupt)
                        .map(|text| Puzzles::File { path: path.into(), text })
                })
                .transpose()?,
        })
    }

    /// The problem that the options state, or that all their puzzles have.
    pub(crate) fn problem_or(&self, default: Problem, interrupt: &dyn Interrupt) -> Problem {
        self.problem.or_else(|| self.puzzles.as_ref()?.shared_problem(interrupt)).unwrap_or(default)
    }

    pub(crate) fn plan(
        &self,
        problem: Problem,
        interrupt: &dyn Interrupt,
    ) -> Result<Check, CheckError> {
        let mut plan = Check::new(problem);
        if let Some(cases) = self.cases {
            plan = plan.cases(cases);
        }
        if let Some(max_size) = self.max_size {
            plan = plan.max_side(max_size);
        }
        if let Some(puzzles) = &self.puzzles {
            plan = plan.only(puzzles.of(problem, interrupt)?)?;
        }
        Ok(plan)
    }

    pub(crate) fn carry_out(
        &self,
        plan: &Check,
        seed: u64,
        candidate: impl FnMut(&Puzzle, Start) -> Result<Reply, CheckError>,
    ) -> Result<Checked, CheckError> {
        let report = plan.run(seed, candidate)?;
        if report.cases() == 0 {
            return Err(CheckError::NoCases);
        }
        Ok(Checked { report, seed, timeout: self.timeout })
    }
}

impl Puzzles {
    fn shared_problem(&self, interrupt: &dyn Interrupt) -> Option<Problem> {
        match self {
            Self::File { path, text } => problem_of_all(&load(path, text, &[], interrupt).ok()?),
            Self::Given { puzzles, .. } => problem_of_all(puzzles),
        }
    }

    fn of(&self, problem: Problem, interrupt: &dyn Interrupt) -> Result<Vec<Puzzle>, CheckError> {
        match self {
            Self::File { path, text } => {
                let puzzles = load(path, text, &[], interrupt)?;
                // A file of bare grids reads as dungeons, unless it is told the problem.
                let may_be_bare = problem_of_all(&puzzles) == Some(Problem::default());
                if may_be_bare && problem != Problem::default() {
                    return load(path, text, &[Rule::Problem(problem)], interrupt);
                }
                Ok(puzzles)
            }
            Self::Given { puzzles, grids } => {
                let bare =
                    grids.iter().map(|grid| Ok(Puzzle::new(grid.clone(), Rules::new(problem))?));
                puzzles.iter().cloned().map(Ok).chain(bare).collect()
            }
        }
    }
}

fn problem_of_all(puzzles: &[Puzzle]) -> Option<Problem> {
    let first = puzzles.first()?.problem();
    puzzles.iter().all(|puzzle| puzzle.problem() == first).then_some(first)
}

fn load(
    path: &Path,
    text: &str,
    rules: &[Rule],
    interrupt: &dyn Interrupt,
) -> Result<Vec<Puzzle>, CheckError> {
    Ok(files::parse(path, text.to_owned(), Reader::default().rules(rules), interrupt)?
        .into_puzzles())
}
