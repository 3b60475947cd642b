//! Puzzles as a judge sets them, which are all that mistakes and checked solutions can be run on.

use crate::{Never, Problem, Puzzle, Reader, Rule};

/// A puzzle that a judge would not set, so that neither a mistake nor a solution can be run on it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum JudgeError {
    #[error("this is about {wanted}, but the puzzle's problem is {found}")]
    OtherProblem { wanted: Problem, found: Problem },
    #[error("a judge's puzzle has the usual rules, but this one sets `{key}`")]
    OtherRule { key: &'static str },
    #[error("a judge's puzzle has no walls")]
    Walls,
    #[error("a judge's Safe Walk has a health, but this one has none")]
    NoHealth,
    #[error("none of the puzzles is a {problem}")]
    NoPuzzles { problem: Problem },
}

/// Checks that a puzzle has no walls, and no rule but a health.
pub(crate) fn require_usual(puzzle: &Puzzle, wanted: Problem) -> Result<(), JudgeError> {
    if puzzle.problem() != wanted {
        return Err(JudgeError::OtherProblem { wanted, found: puzzle.problem() });
    }
    if let Some(rule) = puzzle.settings().find(|rule| rule.key() != "health" && !rule.is_wording())
    {
        return Err(JudgeError::OtherRule { key: rule.key() });
    }
    if puzzle.grid().cells().iter().any(|cell| cell.is_wall()) {
        return Err(JudgeError::Walls);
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
