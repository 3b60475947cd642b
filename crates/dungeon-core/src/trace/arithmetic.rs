//! Numbers and formulas as a teacher writes them.

use std::fmt::Display;

use crate::{Position, Puzzle};

/// With a true minus sign.
pub(super) fn signed(number: impl Display) -> String {
    number.to_string().replace('-', "−")
}

/// In brackets if negative, to stand after an operator.
pub(super) fn operand(number: i32) -> String {
    if number < 0 { format!("({})", signed(number)) } else { number.to_string() }
}

/// Such as `need[1][2]`.
pub(super) fn entry_name(puzzle: &Puzzle, at: Position) -> String {
    format!("{}[{}][{}]", puzzle.problem().table_name(), at.row, at.col)
}

/// The value before a cell, given what comes `after` it; that is `None` on the goal.
pub(super) fn formula(puzzle: &Puzzle, after: Option<String>, cell: &str) -> String {
    let after = after.or(puzzle.floor().map(|floor| floor.to_string()));
    match (puzzle.problem().has_potions(), puzzle.floor(), after) {
        (true, Some(floor), Some(after)) => format!("max({floor}, {after} − {cell})"),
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
pub(super) fn meaning(puzzle: &Puzzle) -> String {
    let problem = puzzle.problem();
    format!("{}[r][c] is {}.", problem.table_name(), problem.description().table_meaning)
}
