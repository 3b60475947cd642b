//! `evolve`, which scores each generation of candidates on every core.

use std::sync::Mutex;

use dungeon_core::{Evolution, Puzzle, Random};
use rhai::plugin::*;
use rhai::{FnPtr, Map};

use super::parallel::{ParallelClosure, Worker};
use crate::host::lock;
use crate::host::options::Setting;
use crate::host::workers::{Parallelism, run_in_batches};
use crate::values::{self, OrFail, Outcome, convert, during, fail, runtime, to_level};
use crate::workarounds::state::State;

pub(crate) const EVOLVE_KEYS: &[&str] = &["steps", "fixed"];
const DEFAULT_STEPS: usize = 2000;

#[derive(Debug, thiserror::Error)]
enum ScoringError {
    #[error("a score failed")]
    Script(Box<EvalAltResult>),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

/// Scores one generation after another.
struct Scorer<'a> {
    closure: ParallelClosure<'a>,
    /// The source of each candidate's own seed.
    seeds: Random,
    done: usize,
    total: usize,
}

impl Scorer<'_> {
    fn score_all(&mut self, levels: &[Puzzle]) -> Outcome<Vec<Option<f64>>> {
        let host = &runtime().host;
        let seeds: Vec<u64> = levels.iter().map(|_| self.seeds.bits()).collect();
        let indices: Vec<usize> = (0..levels.len()).collect();
        let scores = Mutex::new(vec![None; levels.len()]);
        let prepare = || self.closure.worker();
        let result = run_in_batches(
            host,
            self.closure.parallelism,
            &indices,
            None,
            prepare,
            |worker, batch| {
                for &index in batch {
                    let score = score(worker, &levels[index], seeds[index]);
                    lock(&scores)[index] = score.map_err(ScoringError::Script)?;
                }
                Ok(())
            },
        );
        result.map_err(|error| match error {
            ScoringError::Script(cause) => during("while `evolve` scored a level", cause),
            other => fail(other),
        })?;
        self.done += levels.len();
        self.show_progress(Some((self.done, self.total)));
        Ok(std::mem::take(&mut *lock(&scores)))
    }

    fn show_progress(&self, done_of_all: Option<(usize, usize)>) {
        if self.closure.parallelism != Parallelism::Nested {
            runtime().host.console.progress(done_of_all);
        }
    }
}

fn score(worker: &Worker, level: &Puzzle, seed: u64) -> Outcome<Option<f64>> {
    match level.is_winnable(runtime().guard()) {
        Ok(true) => {}
        Err(error) if !error.is_past_limit() => return Err(error).or_fail(),
        // It has no route, or is too hard for the solver to find one.
        _ => return Ok(None),
    }
    let value = worker.call(seed, Dynamic::from(level.clone()))?;
    match value.as_float().or(value.as_int().map(|whole| whole as f64)) {
        Ok(number) if !number.is_nan() => Ok(Some(number)),
        _ if value.is_unit() => Ok(None),
        _ => Err(convert::mismatch("a score to be a number, or () to reject the level", &value)),
    }
}

#[export_module]
pub(crate) mod functions {
    /// Rearranges a level's pieces to maximise a score. The closure `score` takes a Puzzle and
    /// returns a number, or `()` to reject it. Levels that cannot be won are skipped. The result
    /// has the same size, rules and pieces as `level`, and never scores lower.
    ///
    /// The option `steps` is the number of candidates to try, 2,000 by default, and `fixed` lists
    /// positions to leave alone. Candidates are scored on every core, so the closure cannot change
    /// the variables that it captures.
    ///
    /// ```text
    /// >> let level = puzzle([[0, 0, 0], [0, "#", -1], ["#", 0, 0]], #{moves: "four"});
    /// >> audit(evolve(level, |p| audit(p).par, #{steps: 300})).par
    /// 6
    /// ```
    #[rhai_fn(return_raw)]
    pub fn evolve(context: NativeCallContext, level: Dynamic, score: FnPtr) -> Outcome<Puzzle> {
        evolve_with(context, level, score, Map::new())
    }

    #[rhai_fn(name = "evolve", return_raw)]
    pub fn evolve_with(
        context: NativeCallContext,
        level: Dynamic,
        score: FnPtr,
        options: Map,
    ) -> Outcome<Puzzle> {
        let level = to_level(&level)?;
        let mut options = options;
        let fixed = convert::take_positions(&mut options, "fixed", level.grid())?;
        let options = values::checked_options(EVOLVE_KEYS, &options)?;
        let steps = options.get("steps", Setting::count).or_fail()?.unwrap_or(DEFAULT_STEPS);

        let mut random = Random::new(runtime().draw(Random::bits));
        let mut scorer = Scorer {
            closure: ParallelClosure::new(&context, &score, State::held_in_common(&context)),
            seeds: Random::new(random.bits()),
            done: 0,
            total: steps + 1,
        };
        let evolution = Evolution::new(steps).fixed(fixed.into_iter().flatten());
        let best = evolution.run(&level, &mut random, |levels| scorer.score_all(levels));
        scorer.show_progress(None);
        best?.ok_or_else(|| {
            fail(
                "`evolve` found no level that can be won and has a score; give a low score in \
                 place of (), so that the search can improve on it",
            )
        })
    }
}
