//! Four moves: the cells as the search settles them, outward from the goal, cheapest first.

use std::ops::ControlFlow;

use super::TraceEntry;
use super::arithmetic::{entry_name, equation, formula, meaning, operand};
use crate::interrupt::InterruptPoll;
use crate::solve::four::{Terrain, dijkstra};
use crate::{Answer, DpTable, Puzzle, SolveError};

pub(super) fn method(puzzle: &Puzzle) -> String {
    let name = puzzle.problem().table_name();
    let rule = formula(puzzle, Some("best neighbour".into()), "cell");
    let limit =
        puzzle.max_moves().map(|most| format!(" Only walks of at most {most} moves count."));
    format!(
        "{} Cells are settled outward from the goal, the cheapest first, so that no later walk can \
         do better: {name} = {rule}.{}",
        meaning(puzzle),
        limit.unwrap_or_default()
    )
}

pub(super) fn entries(
    puzzle: &Puzzle,
    table: &DpTable,
    poll: &mut InterruptPoll,
) -> Result<Vec<TraceEntry>, SolveError> {
    let grid = puzzle.grid();
    let terrain = Terrain::of(puzzle);
    let mut order = Vec::new();
    dijkstra::settle(&terrain, terrain.goal, poll, |cell, _| {
        order.extend(table.number(cell).map(|value| (cell, value)));
        ControlFlow::Continue(())
    })?;
    // A limit on moves can raise a cell above its place in the unlimited search.
    order.sort_by_key(|&(_, value)| value);

    let mut settled = vec![false; terrain.area()];
    let mut entries = Vec::new();
    for (cell, value) in order {
        let at = grid.position_of(cell);
        let name = entry_name(puzzle, at);
        let loss = value - terrain.scoring.at_end();
        let after = value - terrain.toll(cell).unwrap_or(0);
        let mut neighbours = terrain.exits(cell, cell).map(|(_, next, _)| next);
        let source = neighbours.find(|&next| settled[next] && table.number(next) == Some(after));
        settled[cell] = true;

        let number = operand(grid[at].number().unwrap_or(0));
        let working = formula(puzzle, (cell != terrain.goal).then(|| after.to_string()), &number);
        let sources: Vec<_> = source.map(|next| grid.position_of(next)).into_iter().collect();
        let origin = match sources.first() {
            Some(next) => format!(", by way of {next}"),
            None if cell == terrain.goal => ", the goal".to_owned(),
            None => ", by a costlier walk that is short enough".to_owned(),
        };
        let measure = if puzzle.problem().has_health() { "Health lost" } else { "Total" };
        let stage = format!("{measure}: {loss}");
        let text = equation(&name, &working, value) + &origin;
        entries.push(TraceEntry {
            stage,
            position: at,
            value: Some(Answer::Number(value)),
            text,
            remark: "",
            sources,
        });
    }
    Ok(entries)
}
