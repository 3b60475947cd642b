//! Right and down, as it is taught: the goal, the last row, the last column, the interior.

use super::TraceEntry;
use super::arithmetic::{entry_name, equation, formula, meaning, operand, signed};
use crate::{DpTable, Move, Position, Puzzle};

pub(super) fn method(puzzle: &Puzzle) -> String {
    let rule = if puzzle.problem().counts_routes() {
        "below + right".to_owned()
    } else {
        formula(puzzle, Some("min(below, right)".into()), "cell")
    };
    let name = puzzle.problem().table_name();
    format!("{} The table is filled backward from the goal: {name} = {rule}.", meaning(puzzle))
}

pub(super) fn entries(puzzle: &Puzzle, table: &DpTable) -> Vec<TraceEntry> {
    let goal = puzzle.goal();
    let rows = (0..goal.row).rev();
    let cols = (0..goal.col).rev();
    let [row_stage, col_stage] = if goal == puzzle.grid().bottom_right() {
        ["The last row", "The last column"]
    } else {
        ["The goal's row", "The goal's column"]
    };
    let last_row = cols.clone().map(|col| (row_stage, Position::new(goal.row, col)));
    let last_col = rows.clone().map(|row| (col_stage, Position::new(row, goal.col)));
    let interior =
        rows.flat_map(|row| cols.clone().map(move |col| ("The interior", Position::new(row, col))));
    let order = [("The goal", goal)].into_iter().chain(last_row).chain(last_col).chain(interior);
    order.map(|(stage, at)| entry(puzzle, table, stage, at)).collect()
}

fn entry(puzzle: &Puzzle, table: &DpTable, stage: &str, at: Position) -> TraceEntry {
    let name = entry_name(puzzle, at);
    let cell = puzzle.grid()[at];
    let value = table.get(at);
    let onward = [Move::Down, Move::Right].map(|by| at.moved(by));
    let (sources, afters): (Vec<_>, Vec<_>) = (onward.into_iter().filter(|_| value.is_some()))
        .filter_map(|next| Some((next, signed(table.get(next)?))))
        .unzip();
    let is_count = puzzle.problem().counts_routes();
    let text = match (&value, cell.number()) {
        (Some(value), _) if is_count && afters.is_empty() => format!("{name} = {value}"),
        (Some(value), _) if is_count => equation(&name, &afters.join(" + "), value),
        (Some(value), Some(number)) => {
            let after = match &afters[..] {
                [below, right] => Some(format!("min({below}, {right})")),
                one => one.first().cloned(),
            };
            equation(&name, &formula(puzzle, after, &operand(number)), value)
        }
        _ if puzzle.blocks(cell) => format!("{name}: blocked, so no route passes here"),
        _ if !puzzle.allows_length(at.distance(puzzle.goal())) => {
            format!("{name}: the goal is too many moves away")
        }
        _ => format!("{name}: no route leads from here to the goal"),
    };
    TraceEntry { stage: stage.to_owned(), position: at, value, text, remark: "", sources }
}
