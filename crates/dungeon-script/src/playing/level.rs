//! A puzzle as it is put before a player.

use dungeon_core::{Interrupt, Problem, Puzzle, Replay, Route, Rule, SolveError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum LevelError {
    #[error(
        "{0} cannot be played, since it has no health; give it the `problem` \"safe_walk\" or \
         \"dungeon\""
    )]
    NoHealth(Problem),
    #[error("this level cannot be played, since no route reaches the goal{0}")]
    NoRoute(String),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    /// The knight on the best start, with the `health` rule or else the least health.
    pub(crate) opening: Replay,
    /// A best route from there, which that health may be too little for.
    pub(crate) best: Replay,
}

impl Level {
    pub(crate) fn new(puzzle: &Puzzle, interrupt: &dyn Interrupt) -> Result<Self, LevelError> {
        if !puzzle.problem().has_health() {
            return Err(LevelError::NoHealth(puzzle.problem()));
        }
        let solution = puzzle.solve(interrupt)?;
        let why = || puzzle.obstacle().map(|why| format!(": {why}")).unwrap_or_default();
        let best = solution.best(interrupt)?.ok_or_else(|| LevelError::NoRoute(why()))?.clone();
        let puzzle = puzzle
            .clone()
            .with([Rule::Health(best.starting_health())])
            .expect("it is within any cap");
        let opening =
            puzzle.replay_from(best.start(), Route::default()).expect("a route begins there");
        Ok(Self { opening, best })
    }
}
