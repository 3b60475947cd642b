//! Checking solutions, and the catalogue of mistakes.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use dungeon_core::{Grid, Interrupt, Interrupted, Mistake, Problem, Puzzle, Reply, Rule, Start};
use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};
use serde_json::Value;

use super::grading::{Class, FileNames};
use super::{CheckError, CheckOptions, Checked, Program, Puzzles, report};
use crate::experiments::table::Table;
use crate::host::inputs::Input;
use crate::host::limits::with_deadline;
use crate::host::{Capture, lock};
use crate::render::Style;
use crate::values::convert::{self, from_json, or_unit};
use crate::values::{
    self, Getter, Kind, OrFail, Outcome, fail, puzzle_in, runtime, to_grid, to_puzzle,
};
use crate::workarounds::closures::arities;
use crate::workarounds::sources::{Code, code};
use crate::workarounds::state::isolated;

/// Puzzles that are given outright do not go through JSON with the other options.
fn parse(mut options: Map) -> Outcome<CheckOptions> {
    let given = options.get_mut("puzzles").filter(|given| given.is_array()).map(Dynamic::take);
    if let Some(path) = options.get("puzzles").and_then(|path| path.as_immutable_string_ref().ok())
    {
        runtime().depend_on(Input::File(path.to_string()));
    }
    let mut parsed =
        CheckOptions::parse(&values::options(&options)?, runtime().guard()).or_fail()?;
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
    let plan = options.plan(problem, runtime.guard()).or_fail()?;
    if options.function.is_some() || options.is_whole {
        return Err(fail(CheckError::OnlyForFiles(if options.is_whole {
            "io"
        } else {
            "function"
        })));
    }
    let (arity, form) = if plan.takes_health { (2, "|g, health|") } else { (1, "|g|") };
    if !arities.is_empty() && !arities.contains(&arity) {
        return Err(fail(format!("a solution to {problem} is written {form} …")));
    }
    let mut runner =
        ClosureRunner { context, closure, running: isolated(closure), slowest: Duration::ZERO };
    let mut checked = options
        .run_check(plan, seed, |case, start| runner.ask(case, start, options.timeout))
        .or_fail()?;
    checked.capture_output(|cases, timeout| runner.capture_output(cases, timeout)).or_fail()?;
    Ok(Checked { seconds: runner.slowest.as_secs_f64(), ..checked })
}

/// Runs a closure on one case after another.
struct ClosureRunner<'a> {
    context: &'a NativeCallContext<'a>,
    closure: &'a FnPtr,
    /// A copy with its own captured variables. A fresh start makes a new one.
    running: FnPtr,
    slowest: Duration,
}

impl ClosureRunner<'_> {
    fn ask(&mut self, case: &Puzzle, start: Start, timeout: Duration) -> Result<Reply, CheckError> {
        if start == Start::Fresh {
            self.running = isolated(self.closure);
        }
        let mut arguments = vec![Dynamic::from(case.grid().clone())];
        arguments.extend(case.health().map(Dynamic::from));
        let began = Instant::now();
        let result =
            with_deadline(timeout, || self.running.call_raw(self.context, None, arguments));
        self.slowest = self.slowest.max(began.elapsed());
        match result {
            _ if runtime().guard().should_stop() => Err(Interrupted.into()),
            None => Ok(Reply::TimedOut),
            Some(Ok(value)) => Ok(Reply::Gave(given(&value))),
            Some(Err(error)) => {
                let Code { sources, explain } = code(self.context);
                Ok(Reply::Crashed(explain(&lock(&sources), *error)))
            }
        }
    }

    /// What the closure prints on the last of these cases, after a fresh start.
    fn capture_output(
        &mut self,
        cases: &[Puzzle],
        timeout: Duration,
    ) -> Result<String, CheckError> {
        let runtime = runtime();
        let outer = runtime.printed.take();
        let ran = cases.iter().enumerate().try_for_each(|(index, case)| {
            runtime.printed.replace(Some(Capture::default()));
            let start = if index == 0 { Start::Fresh } else { Start::Running };
            self.ask(case, start, timeout).map(drop)
        });
        let printed = runtime.printed.replace(outer);
        ran.map(|()| printed.unwrap_or_default().shortened())
    }
}

fn depend_on_programs(words: &[Dynamic]) {
    for word in words {
        runtime().host.changes.note_file(word.to_string());
    }
    runtime().depend_on(Input::Unwatched("a program that is checked".to_owned()));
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
pub(crate) mod functions {
    /// Tests a solution on many cases, and returns a Report. If a case fails, it is shrunk, and the
    /// mistake is named if it is a known one. The candidate is a closure (`|g|`, or `|g, health|`
    /// for Safe Walk), the path of a LeetCode solution, or a command as an array of words.
    ///
    /// The page `checking` lists the options. With the option `puzzles`, the solution is given each
    /// puzzle's grid, and its health if it has one. The puzzles can have any rules.
    ///
    /// A Report has `.passed`, `.cases`, `.failure`, `.counterexample`, `.expected`, `.got`,
    /// `.mistake`, `.problem`, `.error`, `.line`, `.output`, `.seconds`, `.repeatable` and `.seed`.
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
        let checked = if let Some(closure) = candidate.read_lock::<FnPtr>() {
            check_closure(&context, &closure, &options, seed)?
        } else {
            depend_on_programs(&convert::one_or_many(candidate.clone()));
            program(&candidate)?.check(&options, seed, runtime().guard()).or_fail()?
        };
        for note in &checked.notes {
            runtime().host.note_once(note);
        }
        Ok(Arc::new(checked))
    }

    /// Checks many solutions on the same cases, and returns a Table with a row for each. Each path
    /// is a solution or a folder of students. It uses every core, and takes the options of `check`.
    /// The page `grading` describes the folders and the columns.
    ///
    /// ```text
    /// >> save("fn main() {}", "handed_in/ada.rs")
    /// >> grade("handed_in").column("verdict")
    /// ["refused"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn grade(paths: Dynamic) -> Outcome<Arc<Table>> {
        grade_with(paths, Map::new())
    }

    #[rhai_fn(name = "grade", return_raw)]
    pub fn grade_with(paths: Dynamic, options: Map) -> Outcome<Arc<Table>> {
        let path = |path: &Dynamic| {
            path.as_immutable_string_ref()
                .map(|path| path.as_str().into())
                .map_err(|_| convert::mismatch("a path", path))
        };
        let given = convert::one_or_many(paths);
        let paths: Vec<_> = given.iter().map(path).collect::<Outcome<_>>()?;
        let options = parse(options)?;
        let runtime = runtime();
        runtime.stream.borrow().announce(&runtime.host);
        let seed = runtime.stream.borrow_mut().seed_for_check();
        depend_on_programs(&given);
        let class = Class::read(&paths, None, options, &runtime.host).or_fail()?;
        let grades = class.grade(FileNames::Paths, seed, &runtime.host).or_fail()?;
        grades.print_notes(&runtime.host);
        grades.table().map(Arc::new).or_fail()
    }

    /// Lists the known wrong approaches to one problem, or to all of them. Each is a map with
    /// `name`, `problem`, `about` and `counterexample`.
    ///
    /// ```text
    /// >> mistakes("min_path_sum").map(|mistake| mistake.name)
    /// ["greedy_sum", "skips_start", "zero_border", "worse_sum", "small_border"]
    /// ```
    pub fn mistakes() -> Array {
        Mistake::all().map(entry).collect()
    }

    #[rhai_fn(name = "mistakes", return_raw)]
    pub fn mistakes_in(problem: &str) -> Outcome<Array> {
        Ok(Mistake::of(problem.parse().or_fail()?).map(entry).collect())
    }

    /// Returns the answer that a known mistake gives for a puzzle. The puzzle must be one that
    /// LeetCode could set, with no walls or further rules. A bare grid is taken to be of the
    /// mistake's problem. For a Safe Walk without a health, the result is the least health for
    /// which the mistake answers true.
    ///
    /// ```text
    /// >> let g = [[0, 0, 1], [1, -1, -1]];
    /// >> [mistaken_answer("greedy", g), min_health(g)]
    /// [2, 1]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn mistaken_answer(name: &str, p: Dynamic) -> Outcome<Dynamic> {
        let mistake: Mistake = name.parse().or_fail()?;
        let problem = [Rule::Problem(mistake.problem())];
        let puzzle = to_puzzle(&p, if puzzle_in(&p).is_some() { &[] } else { &problem })?;
        mistake.answer(&puzzle).map(convert::from_answer).or_fail()
    }

    /// Returns a small set of test cases for one problem, or for all of them. They are Puzzles with
    /// an `.expected` answer. They cover the boundary cases, and catch every known mistake.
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

fn field(checked: &Checked, name: &str) -> Outcome<Dynamic> {
    Ok(from_json(report::json::findings(checked)[name].take()))
}

impl Kind for Arc<Checked> {
    const NAME: &str = "Report";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("passed", |checked| field(checked, "passed")),
        ("cases", |checked| field(checked, "cases")),
        ("failure", |checked| field(checked, "failure")),
        ("counterexample", |checked| {
            let case = checked.report.failure().map(|failure| failure.counterexample().clone());
            Ok(or_unit(case.map(Dynamic::from)))
        }),
        ("expected", |checked| field(checked, "expected")),
        ("got", |checked| field(checked, "got")),
        ("mistake", |checked| field(checked, "mistake")),
        ("error", |checked| field(checked, "error")),
        ("repeatable", |checked| field(checked, "repeatable")),
        ("seed", |checked| field(checked, "seed")),
        ("problem", |checked| field(checked, "problem")),
        ("output", |checked| field(checked, "output")),
        ("line", |checked| field(checked, "line")),
        ("seconds", |checked| field(checked, "seconds")),
    ];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(report::text(self, style))
    }

    fn summary(&self) -> String {
        self.report.failure().map_or("passed", |failure| failure.reply().kind()).to_owned()
    }

    fn stands_for(&self) -> Option<Puzzle> {
        Some(self.report.failure()?.counterexample().clone())
    }

    fn write(&self, _format: &str, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", report::json::report(self))
    }
}
