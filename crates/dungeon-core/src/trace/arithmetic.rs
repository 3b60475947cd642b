//! Numbers and formulas as a teacher writes them.

use std::fmt::Display;

use crate::{Position, Problem, Puzzle};

/// With a true minus sign.
pub(super) fn signed(number: impl Display) -> String {
    number.to_string().replace('-', "−")
}

/// In brackets if negative, to stand after an operator.
pub(super) fn operand(number: i32) -> String {
    if number < 0 { format!("({})", signed(number)) } else { number.to_string() }
}

impl Problem {
    /// What the table is called in formulas: `need`, `cost` or `routes`.
    pub const fn table_name(self) -> &'static str {
        match self {
            Self::Dungeon | Self::SafeWalk => "need",
            Self::MinPathSum => "cost",
            Self::UniquePaths => "routes",
        }
    }
}

/// Such as `need[1][2]`.
pub(super) fn entry_name(puzzle: &Puzzle, at: Position) -> String {
    format!("{}[{}][{}]", puzzle.problem().table_name(), at.row, at.col)
}

/// The value before a cell, given what comes `after` it; that is `None` on the goal.
pub(super) fn formula(puzzle: &Puzzle, after: Option<String>, cell: &str) -> String {
    let after = after.or(puzzle.floor().map(|floor| floor.to_string()));
    match (puzzle.problem(), puzzle.floor(), after) {
        (Problem::Dungeon, Some(floor), Some(after)) => format!("max({floor}, {after} − {cell})"),
        (_, _, Some(after)) => format!("{after} + {cell}"),
        (_, _, None) => cell.trim_matches(['(', ')']).to_owned(),
    }
}

/// `name = working = value`, without saying the same thing twice.
pub(super) fn equation(name: &str, working: &str, value: impl Display) -> String {
    match signed(value) {
        value if value == working => format!("{name} = {value}"),
        value => format!("{name} = {working} = {value}"),
    }
}

/// What an entry of the table means.
pub(super) fn meaning(puzzle: &Puzzle) -> &'static str {
    match puzzle.problem() {
        Problem::Dungeon | Problem::SafeWalk => {
            "need[r][c] is the least health on which to enter a cell and still reach the goal."
        }
        Problem::MinPathSum => {
            "cost[r][c] is the least total from a cell to the goal, both included."
        }
        Problem::UniquePaths => "routes[r][c] is the number of routes from a cell to the goal.",
    }
}
