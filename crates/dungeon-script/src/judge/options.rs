use std::path::{Path, PathBuf};
use std::time::Duration;

use dungeon_core::{Check, Problem, Puzzle, Reader, Reply, Rule, Start};
use serde_json::Value;

use super::{CheckError, Checked};
use crate::files;
use crate::request::{OptionError, Options, settings};
use crate::runtime::runtime;

#[derive(Clone, Debug)]
pub(crate) struct CheckOptions {
    pub(crate) problem: Option<Problem>,
    pub(crate) timeout: Duration,
    cases: Option<usize>,
    max_size: Option<usize>,
    /// The puzzles to run, given outright or in a file.
    pub(crate) puzzles: Option<Vec<Puzzle>>,
    puzzle_file: Option<PathBuf>,
    /// Grids that take whichever problem is checked.
    pub(crate) bare_grids: Vec<dungeon_core::Grid>,
}

impl CheckOptions {
    pub(crate) const KEYS: &[&str] = &["problem", "cases", "timeout", "max_size", "puzzles"];

    pub(crate) fn parse(options: &Options) -> Result<Self, OptionError> {
        let timeout = Duration::from_secs(2);
        let mut parsed = Self {
            problem: None,
            timeout,
            cases: None,
            max_size: None,
            puzzles: None,
            puzzle_file: None,
            bare_grids: Vec::new(),
        };
        let seconds = |value: &Value| {
            value
                .as_f64()
                .filter(|seconds| (1e-3..=1e6).contains(seconds))
                .map(Duration::from_secs_f64)
        };
        for setting in
            settings("option", options, Self::KEYS)?.filter(|setting| !setting.value.is_null())
        {
            match setting.key {
                "problem" => parsed.problem = Some(setting.text()?.parse()?),
                "cases" => parsed.cases = Some(setting.count()?),
                "max_size" => parsed.max_size = Some(setting.count()?),
                "timeout" => {
                    parsed.timeout =
                        setting.read("a number of seconds from 0.001 to 1,000,000", seconds)?
                }
                _ => {
                    parsed.puzzle_file = Some(
                        setting
                            .read("an array of puzzles, or a file's path", Value::as_str)?
                            .into(),
                    )
                }
            }
        }
        Ok(parsed)
    }

    /// The problem that the options state, or that all their puzzles have.
    pub(crate) fn problem_or(&self, default: Problem) -> Problem {
        let loaded = self.puzzle_file.as_deref().and_then(|path| load(path, &[]).ok());
        let mut problems = self.puzzles.iter().chain(&loaded).flatten().map(Puzzle::problem);
        let shared = problems.next().filter(|&first| problems.all(|problem| problem == first));
        self.problem.or(shared).unwrap_or(default)
    }

    pub(crate) fn plan(&self, problem: Problem) -> Result<Check, CheckError> {
        let mut plan = Check::new(problem);
        plan = self.cases.into_iter().fold(plan, Check::cases);
        plan = self.max_size.into_iter().fold(plan, Check::max_side);
        let bare = self
            .bare_grids
            .iter()
            .filter_map(|grid| Puzzle::new(grid.clone(), dungeon_core::Rules::new(problem)).ok());
        let puzzles = match &self.puzzle_file {
            // A file of bare grids reads as dungeons, unless it is told the problem.
            Some(path) => match load(path, &[])? {
                all if all.iter().all(|puzzle| puzzle.problem() == Problem::Dungeon) => {
                    Some(load(path, &[Rule::Problem(problem)])?)
                }
                all => Some(all),
            },
            None => self.puzzles.clone().map(|puzzles| puzzles.into_iter().chain(bare).collect()),
        };
        Ok(puzzles.into_iter().try_fold(plan, Check::only)?)
    }

    /// Runs a plan. The outer error is the candidate's.
    pub(crate) fn carry_out<E>(
        &self,
        plan: &Check,
        candidate: impl FnMut(&Puzzle, Start) -> Result<Reply, E>,
    ) -> Result<Result<Checked, CheckError>, E> {
        let seed = runtime().stream.borrow_mut().seed_for_check();
        let report = plan.run(seed, candidate)?;
        Ok(if report.cases() == 0 {
            Err(CheckError::NoCases)
        } else {
            Ok(Checked { report, seed, timeout: self.timeout })
        })
    }
}

fn load(path: &Path, rules: &[Rule]) -> Result<Vec<Puzzle>, CheckError> {
    Ok(files::load(path, Reader::default().rules(rules), runtime().guard())?.into_puzzles())
}
