//! Checking solutions, and the catalogue of mistakes.

use std::sync::Arc;

use dungeon_core::{Grid, Interrupt, Interrupted, Mistake, Problem, Puzzle, Reply, Rule, Start};
use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};
use serde_json::Value;

use super::closures::{arities, isolated};
use super::puzzles::{puzzle_in, to_grid, to_puzzle};
use super::runtime::{code, runtime};
use super::{OrFail, Outcome, convert, fail, values};
use crate::check::{CheckOptions, Checked, Program, Puzzles};
use crate::experiment::Input;
use crate::limits::with_deadline;

/// Puzzles that are given outright do not go through JSON with the other options.
fn parse(mut options: Map) -> Outcome<CheckOptions> {
    let given = options.get_mut("puzzles").filter(|given| given.is_array()).map(Dynamic::take);
    if let Some(path) = options.get("puzzles").and_then(|path| path.as_immutable_string_ref().ok())
    {
        runtime().depend_on(|| Input::File(path.to_string()));
    }
    let mut parsed =
        CheckOptions::parse(&convert::options(&options)?, runtime().guard()).or_fail()?;
    if let Some(given) = given {
        let is_bare = |p: &Dynamic| p.is_array() || p.is::<Grid>();
        let (bare, whole): (Array, Array) = convert::items(&given)?.into_iter().partition(is_bare);
        parsed.puzzles = Some(Puzzles::Given {
            puzzles: whole.iter().map(|p| to_puzzle(p, &[])).collect::<Outcome<_>>()?,
            grids: bare.iter().map(to_grid).collect::<Outcome<_>>()?,
        });
    }
    Ok(parsed)
}

fn check_closure(
    context: &NativeCallContext,
    closure: &FnPtr,
    options: &CheckOptions,
    seed: u64,
) -> Outcome<Checked> {
    let arities = arities(context, closure);
    let runtime = runtime();
    let fitting = Problem::ALL.iter().find(|problem| problem.takes_health() == (arities == [2]));
    let problem = options.problem_or(fitting.copied().unwrap_or_default(), runtime.guard());
    let (arity, form) = if problem.takes_health() { (2, "|g, health|") } else { (1, "|g|") };
    if !arities.is_empty() && !arities.contains(&arity) {
        return Err(fail(format!("a solution to {problem} is written {form} …")));
    }
    let mut running = isolated(closure);
    let ask = |case: &Puzzle, start| {
        if start == Start::Fresh {
            running = isolated(closure);
        }
        let mut arguments = vec![Dynamic::from(case.grid().clone())];
        arguments.extend(case.health().map(Dynamic::from));
        match with_deadline(options.timeout, || running.call_raw(context, None, arguments)) {
            _ if runtime.guard().should_stop() => Err(Interrupted.into()),
            None => Ok(Reply::TimedOut),
            Some(Ok(value)) => Ok(Reply::Gave(given(&value))),
            Some(Err(error)) => Ok(Reply::Crashed(code(context).explain(*error))),
        }
    };
    options.carry_out(&options.plan(problem, runtime.guard()).or_fail()?, seed, ask).or_fail()
}

fn program(candidate: &Dynamic) -> Outcome<Program> {
    const WANTED: &str = "a closure, a file's path or an array of words";
    if let Ok(path) = candidate.as_immutable_string_ref() {
        return Ok(Program::File(path.as_str().into()));
    }
    let words = convert::items(candidate).map_err(|_| convert::mismatch(WANTED, candidate))?;
    words.iter().map(values::text).collect::<Outcome<_>>().map(Program::Command)
}

/// What a closure returned. `"7"` must not pass for 7.
fn given(value: &Dynamic) -> Value {
    if value.is_string() {
        return format!("the text {}", values::describe(value)).into();
    }
    values::to_value(value).unwrap_or_else(|_| values::describe(value).into())
}

fn entry(mistake: Mistake) -> Dynamic {
    convert::map([
        ("name", mistake.name().into()),
        ("problem", mistake.problem().name().into()),
        ("about", mistake.about().into()),
        ("counterexample", Dynamic::from(mistake.counterexample())),
    ])
}

#[export_module]
pub(super) mod functions {
    /// Tests a solution, shrinks the first case that it fails, and names the mistake if it is a
    /// known one. The candidate is a closure (`|g|`, or `|g, health|` for Safe Walk), the path of a
    /// file as typed into the judge, or a command as an array of words.
    ///
    /// The options are `problem`, `cases`, `timeout` (seconds a case), `max_size` and `puzzles`.
    /// The Report has `.passed`, `.cases`, `.failure`, `.counterexample`, `.expected`, `.got` and
    /// `.mistake`, and also `.error`, `.repeatable` and `.seed`.
    ///
    /// ```text
    /// >> let report = check(|g| min_health(map_cells(g, |cell| min(cell, 0))));
    /// >> [report.failure, report.counterexample.grid, report.mistake]
    /// ["wrong", grid([[1,-1]]), "ignores_potions"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn check(context: NativeCallContext, candidate: Dynamic) -> Outcome<Arc<Checked>> {
        check_with(context, candidate, Map::new())
    }

    #[rhai_fn(name = "check", return_raw)]
    pub fn check_with(
        context: NativeCallContext,
        candidate: Dynamic,
        options: Map,
    ) -> Outcome<Arc<Checked>> {
        let options = parse(options)?;
        let seed = runtime().stream.borrow_mut().seed_for_check();
        if let Some(closure) = candidate.read_lock::<FnPtr>() {
            return check_closure(&context, &closure, &options, seed).map(Arc::new);
        }
        runtime().depend_on(|| Input::Unwatched("a program that is checked".to_owned()));
        program(&candidate)?.check(&options, seed, runtime().guard()).map(Arc::new).or_fail()
    }

    /// The known wrong approaches, to one problem or to all: maps of `name`, `problem`, `about` and
    /// `counterexample`.
    ///
    /// ```text
    /// >> mistakes("min_path_sum").map(|mistake| mistake.name)
    /// ["greedy_sum", "skips_start", "zero_border", "worse_sum"]
    /// ```
    pub fn mistakes() -> Array {
        Mistake::all().map(entry).collect()
    }

    #[rhai_fn(name = "mistakes", return_raw)]
    pub fn mistakes_in(problem: &str) -> Outcome<Array> {
        Ok(Mistake::of(problem.parse().or_fail()?).map(entry).collect())
    }

    /// What a mistake gives in place of `solve(p).answer`. A bare grid takes the mistake's problem.
    /// For a Safe Walk without a health, it is the least health at which the mistake says true.
    /// As on a judge, `p` has no walls and no other rules.
    ///
    /// ```text
    /// >> let g = [[0, 0, 1], [1, -1, -1]];
    /// >> [mistaken_answer("greedy", g), min_health(g)]
    /// [2, 1]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn mistaken_answer(name: &str, p: Dynamic) -> Outcome<Dynamic> {
        let mistake: Mistake = name.parse().or_fail()?;
        let problem = [Rule::Problem(mistake.problem()).into()];
        let puzzle = to_puzzle(&p, if puzzle_in(&p).is_some() { &[] } else { &problem })?;
        mistake.answer(&puzzle).map(convert::from_answer).or_fail()
    }

    /// A few Puzzles with `.expected`, for one problem or for all: boundary cases, and enough more
    /// to defeat every known mistake.
    ///
    /// ```text
    /// >> test_suite("dungeon")[3]
    /// Dungeon Game, 1×3, expected 2001
    /// -1000 -1000     0
    /// ```
    pub fn test_suite() -> Array {
        Problem::ALL.iter().flat_map(|problem| problem.test_suite()).map(Dynamic::from).collect()
    }

    #[rhai_fn(name = "test_suite", return_raw)]
    pub fn test_suite_for(problem: &str) -> Outcome<Array> {
        let problem: Problem = problem.parse().or_fail()?;
        Ok(problem.test_suite().into_iter().map(Dynamic::from).collect())
    }
}
