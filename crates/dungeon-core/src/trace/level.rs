//! The table of a level, whatever its moves: each cell from its best neighbour.

use super::TraceEntry;
use super::arithmetic::{entry_name, equation, formula, meaning, operand, signed};
use crate::game::{Damage, Game};
use crate::{Answer, DpTable, Position, Puzzle};

pub(super) const SEARCH: &str = "Some cells here act only once, change or carry, so what a cell \
     needs depends on how and when he comes to it, and there is no table to fill. The search \
     keeps the best knight for each cell, each set of used cells, each state of the switches and \
     each beat.";

pub(super) fn method(puzzle: &Puzzle) -> String {
    let order = if puzzle.can_loop() {
        "Cells are settled outward from the goal, the cheapest first"
    } else {
        "No move leads back, so the table is filled backward in one sweep"
    };
    let rule = if puzzle.problem().counts_routes() {
        "the sum over the cells that are one move away".to_owned()
    } else {
        formula(puzzle, Some(with_move_cost(puzzle, "best neighbour")), "cell")
    };
    let limit =
        puzzle.max_moves().map(|most| format!(" Only routes of at most {most} moves count."));
    format!(
        "{} {order}: {} = {rule}.{}",
        meaning(puzzle),
        puzzle.problem().table_name(),
        limit.unwrap_or_default()
    )
}

fn with_move_cost(puzzle: &Puzzle, after: &str) -> String {
    match puzzle.move_cost() {
        0 => after.to_owned(),
        cost => format!("{after} + {cost}"),
    }
}

pub(super) fn entries(puzzle: &Puzzle, table: &DpTable) -> Vec<TraceEntry> {
    let game = Game::of(puzzle);
    let grid = puzzle.grid();
    let mut is_known = vec![false; grid.cells().len()];
    let mut entries = Vec::new();
    for (stage, at) in order(game, table) {
        let (text, sources) = working(game, table, at, |next| is_known[grid.index_of(next)]);
        is_known[grid.index_of(at)] = true;
        entries.push(TraceEntry {
            stage,
            position: at,
            value: table.get(at),
            text,
            remark: "",
            sources,
        });
    }
    entries
}

/// The cells with their stages, each after those that it depends on.
fn order(game: Game, table: &DpTable) -> Vec<(String, Position)> {
    let puzzle = game.puzzle;
    let grid = game.puzzle.grid();
    if let Some(sweep) = puzzle.sweep() {
        let stage = |row, col| {
            if sweep.is_by_columns { format!("Column {col}") } else { format!("Row {row}") }
        };
        return sweep
            .backward(grid.rows(), grid.cols())
            .map(|(row, col)| (stage(row, col), Position::new(row, col)))
            .collect();
    }
    let cells = crate::solve::settling_order(puzzle, table);
    cells
        .into_iter()
        .map(|(value, at)| (format!("Cells with {} {value}", puzzle.problem().table_name()), at))
        .collect()
}

/// The arithmetic of one cell's entry, and the cells that it uses. Only cells that are `is_known`
/// may be used.
fn working(
    game: Game,
    table: &DpTable,
    at: Position,
    is_known: impl Fn(Position) -> bool,
) -> (String, Vec<Position>) {
    let puzzle = game.puzzle;
    let name = entry_name(game.puzzle, at);
    let (Some(value), Ok(knight)) = (table.get(at), game.arrive(at)) else {
        let why = if puzzle.blocks(puzzle.grid()[at]) {
            "blocked, so no route passes here"
        } else {
            "no route leads from here to the goal"
        };
        return (format!("{name}: {why}"), Vec::new());
    };
    let onward = game
        .exits(knight.at)
        .filter(|&(_, next)| next != knight.at)
        .filter_map(|(_, next)| Some((next, table.get(next)?)));
    let mut onward: Vec<(Position, Answer)> = onward.filter(|&(next, _)| is_known(next)).collect();
    if puzzle.problem().counts_routes() {
        let (sources, counts): (Vec<_>, Vec<_>) =
            onward.into_iter().map(|(next, count)| (next, count.to_string())).unzip();
        let is_a_sum = !counts.is_empty() && puzzle.max_moves().is_none();
        return (
            equation(&name, &if is_a_sum { counts.join(" + ") } else { value.to_string() }, value),
            sources,
        );
    }
    onward.sort_by_key(|(_, after)| after.number());
    let explains = |(_, after): &(Position, Answer)| {
        let after = after
            .number()
            .and_then(|after| Damage::of(puzzle.move_cost()).before(after, game.scoring));
        after.and_then(|after| knight.damage.before(after, game.scoring)) == value.number()
    };
    let source = onward.into_iter().find(explains);
    if source.is_none() && !puzzle.is_goal(knight.at) {
        return (
            format!("{name} = {}, by a costlier route that is short enough", signed(value)),
            Vec::new(),
        );
    }
    let number = |at: Position| operand(puzzle.grid()[at].number().unwrap_or(0));
    let after = source.as_ref().map(|(_, after)| with_move_cost(puzzle, &signed(after)));
    let mut sum = formula(puzzle, after, &number(knight.at));
    let mut origin = String::new();
    if knight.at != at {
        sum = formula(puzzle, Some(sum), &number(at));
        origin = format!(", teleported to {}", knight.at);
    }
    origin +=
        &source.as_ref().map_or(", the goal".to_owned(), |(next, _)| format!(", by way of {next}"));
    (equation(&name, &sum, value) + &origin, source.map(|(next, _)| next).into_iter().collect())
}
