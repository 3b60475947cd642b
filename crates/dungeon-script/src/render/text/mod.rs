//! Values as text for a terminal or a pipe. All of it is legible without colour.

mod board;
mod report;
mod trace;

pub(crate) use board::visible;
use dungeon_core::{DpTable, Grid, Position, Puzzle, Replay, Solution};
pub(crate) use report::report;
pub(crate) use trace::trace;

use self::board::Board;
use super::Style;
use super::wording::{counted, heading, measure, outcome, verdict};

fn board(grid: &Grid) -> Board<impl Fn(Position) -> String> {
    Board { rows: grid.rows(), cols: grid.cols(), label: |at: Position| grid[at].to_string() }
}

pub(crate) fn grid(grid: &Grid, style: Style) -> String {
    board(grid).plain(style)
}

/// A cell from which the goal is out of reach shows as a dot.
pub(crate) fn dp_table(table: &DpTable, style: Style) -> String {
    let label = |at| table.get(at).map_or_else(|| "·".to_owned(), |value| value.to_string());
    Board { rows: table.rows(), cols: table.cols(), label }.plain(style)
}

pub(crate) fn puzzle(puzzle: &Puzzle, style: Style) -> String {
    let expected =
        puzzle.expected().map(|answer| format!(", expected {answer}")).unwrap_or_default();
    format!("{}{expected}\n{}", heading(puzzle), grid(puzzle.grid(), style))
}

pub(crate) fn solution(solution: &Solution, best: Option<&Replay>, style: Style) -> String {
    let puzzle = solution.puzzle();
    let style = bounded(puzzle.grid(), style);
    let drawing = best.map_or_else(|| grid(puzzle.grid(), style), |best| route(best, style));
    format!("{}: {}\n\n{drawing}", heading(puzzle), style.strong(&verdict(solution)))
}

pub(crate) fn replay(replay: &Replay, style: Style) -> String {
    let style = bounded(replay.puzzle().grid(), style);
    format!(
        "{}: {}\n\n{}",
        heading(replay.puzzle()),
        style.strong(&outcome(replay)),
        route(replay, style)
    )
}

/// A drawing larger than any judge's grid helps nobody, even in a file.
fn bounded(grid: &Grid, style: Style) -> Style {
    if grid.rows().max(grid.cols()) > 200 { style.short() } else { style }
}

/// The grid with the route on it, then its moves, and its health or total after each cell.
pub(crate) fn route(replay: &Replay, style: Style) -> String {
    let moves = replay.route().moves();
    let room = style.width.map_or(usize::MAX, |screen| screen.saturating_sub(24));
    let letters: String = visible(moves.len(), room)
        .iter()
        .map(|index| index.map_or('…', |index| moves[index].letter()))
        .collect();

    let numbers =
        || replay.starting_health().into_iter().chain(replay.steps().map(|step| step.after()));
    let widest = numbers().map(|number| number.unsigned_abs()).max().unwrap_or(0).to_string().len();
    let shown = visible(numbers().count(), (room / (widest + 3)).max(5));
    let mut rest = numbers().enumerate();
    let numbers: Vec<_> = (shown.iter())
        .map(|&wanted| wanted.and_then(|wanted| rest.find(|&(index, _)| index == wanted)))
        .map(|found| found.map_or_else(|| "…".to_owned(), |(_, number)| number.to_string()))
        .collect();

    let drawing = board(replay.puzzle().grid()).with_route(replay, style);
    let letters = format!("{letters} ({})", counted(moves.len(), "move"));
    format!(
        "{drawing}\n\nroute  {}\n{:6} {}",
        letters.trim_start(),
        measure(replay.puzzle()),
        numbers.join(" → ")
    )
}
