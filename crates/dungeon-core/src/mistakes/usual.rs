//! Puzzles as LeetCode sets them, which are the only ones that mistakes and checked solutions can
//! be run on.

use crate::{Never, Problem, Puzzle, Reader, Rule};

/// A puzzle that LeetCode would not set, so that neither a mistake nor a solution can be run on it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum UnusualPuzzle {
    #[error("this applies to {wanted}, but the puzzle's problem is {found}")]
    OtherProblem { wanted: Problem, found: Problem },
    #[error("a LeetCode puzzle has the usual rules, but this one sets `{key}`")]
    OtherRule { key: &'static str },
    #[error("a LeetCode puzzle has no walls")]
    Walls,
    #[error("a LeetCode Safe Walk has a health, but this one has none")]
    NoHealth,
    #[error("none of the puzzles is a {problem}")]
    NoPuzzles { problem: Problem },
}

/// Checks that a puzzle has no walls, and no rule but a health.
pub(crate) fn require_usual(puzzle: &Puzzle, wanted: Problem) -> Result<(), UnusualPuzzle> {
    if puzzle.problem() != wanted {
        return Err(UnusualPuzzle::OtherProblem { wanted, found: puzzle.problem() });
    }
    if let Some(rule) = puzzle.settings().find(|rule| rule.key() != "health" && !rule.is_wording())
    {
        return Err(UnusualPuzzle::OtherRule { key: rule.key() });
    }
    if puzzle.grid().cells().iter().any(|cell| cell.is_wall()) {
        return Err(UnusualPuzzle::Walls);
    }
    Ok(())
}

/// A puzzle with its right answer as the expected one. Its rules are the usual ones.
pub(crate) fn solved(puzzle: Puzzle) -> Puzzle {
    let answer = puzzle.answer(&Never).ok();
    puzzle.expecting(answer)
}

/// One of the puzzles that are written out in this crate.
pub(crate) fn written(problem: Problem, text: &str) -> Puzzle {
    let reading = Reader::default().rules([Rule::Problem(problem)]).read(text, &Never);
    solved(reading.expect("the tests read every written puzzle").into_puzzles().remove(0))
}
