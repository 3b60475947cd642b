//! Values as text for a terminal or a pipe. All of it is legible without colour.

mod audit;
mod compact;
mod grid;

mod trace;

use dungeon_core::{Cell, DpTable, Grid, Position, Puzzle, Replay, Route, Solution, counted};

use super::Style;
use super::objects::legend;
use super::wording::{death, fate, heading, holdings, measure, obstacle, turns, verdict};
pub(crate) use audit::audit;
pub(crate) use grid::TextGrid;
pub(crate) use grid::visible;

pub(crate) use trace::trace;

pub(crate) fn grid(grid: &Grid, style: Style) -> String {
    TextGrid { rows: grid.rows(), cols: grid.cols(), label: |at: Position| grid[at].to_string() }
        .plain(style)
}

/// A cell's object and its number.
pub(crate) fn label(puzzle: &Puzzle, at: Position) -> String {
    match (puzzle.symbol_at(at), puzzle.grid()[at]) {
        (Some(symbol), Cell::ZERO) => symbol.to_string(),
        (Some(symbol), cell) => format!("{symbol}{cell}"),
        (None, cell) => cell.to_string(),
    }
}

/// The grid with its objects and perhaps a route, and beneath it their legend.
fn board(puzzle: &Puzzle, route: Option<&Replay>, style: Style) -> String {
    let grid = puzzle.grid();
    let labels = TextGrid { rows: grid.rows(), cols: grid.cols(), label: |at| label(puzzle, at) };
    let mut key = legend(puzzle);
    let drawing = match route {
        _ if compact::suits(puzzle, style) => {
            key.extend(compact::key(puzzle));
            key.extend(route.and_then(|route| order(route, style)));
            compact::draw(puzzle, route, style)
        }
        Some(route) => labels.with_route(route, style),
        None => labels.plain(style),
    };
    if key.is_empty() { drawing } else { format!("{drawing}\n\n{}", key.join("\n")) }
}

/// A character for each cell cannot show in what order its arrows are followed.
fn order(route: &Replay, style: Style) -> Option<String> {
    let turns = turns(route);
    let turn = |index: Option<usize>| {
        index.map_or("…".to_owned(), |index| format!("{} at {}", turns[index].1, turns[index].0))
    };
    let all = Vec::from_iter(visible(turns.len(), 9).into_iter().map(turn)).join(", ");
    turns.first().map(|_| {
        wrapped(&format!("He {all}. A cell that he leaves by several sides shows each."), style)
    })
}

/// A cell from which the goal is out of reach shows as a dot.
pub(crate) fn dp_table(table: &DpTable, style: Style) -> String {
    let label = |at| table.get(at).map_or_else(|| "·".to_owned(), |value| value.to_string());
    TextGrid { rows: table.rows(), cols: table.cols(), label }.plain(style)
}

pub(crate) fn puzzle(puzzle: &Puzzle, style: Style) -> String {
    let expected =
        puzzle.expected().map(|answer| format!(", expected {answer}")).unwrap_or_default();
    let message = puzzle
        .message()
        .map(|message| format!("\n\n{}", wrapped(&message.replace(char::is_control, " "), style)));
    format!(
        "{}{expected}\n{}{}",
        heading(puzzle),
        board(puzzle, None, style),
        message.unwrap_or_default()
    )
}

pub(crate) fn solution(solution: &Solution, best: Option<&Replay>, style: Style) -> String {
    let puzzle = solution.puzzle();
    let style = bounded(puzzle.grid(), style);
    let drawing = best.map_or_else(|| board(puzzle, None, style), |best| route(best, style));
    let why = obstacle(solution, best).map(|why| format!("\n\n{why}")).unwrap_or_default();
    format!("{}: {}\n\n{drawing}{why}", heading(puzzle), style.strong(&verdict(solution)))
}

pub(crate) fn replay(replay: &Replay, style: Style) -> String {
    let style = bounded(replay.puzzle().grid(), style);
    let outcome = style.strong(&format!("this route {}", fate(replay)));
    format!("{}: {outcome}\n\n{}", heading(replay.puzzle()), route(replay, style))
}

/// A drawing larger than any judge's grid helps nobody, even in a file.
fn bounded(grid: &Grid, style: Style) -> Style {
    if grid.rows().max(grid.cols()) > 200 { style.short() } else { style }
}

/// The grid with the route on it, then its moves, and its health or total after each cell.
pub(crate) fn route(replay: &Replay, style: Style) -> String {
    let room = style.width.map_or(usize::MAX, |screen| screen.saturating_sub(24));
    let drawing = board(replay.puzzle(), Some(replay), style);
    let from = if replay.puzzle().starts().len() > 1 {
        format!(" from {}", replay.start())
    } else {
        String::new()
    };
    let items = holdings(replay, room / 8).join("\n     → ");
    let items = if items.is_empty() { items } else { format!("\nitems  {items}") };
    let measure = measure(replay.puzzle());
    let (letters, numbers) = (letters(replay, room), numbers(replay, room));
    let death = death(replay).map(|death| format!("\n†      {death}")).unwrap_or_default();
    format!("{drawing}\n\nroute  {letters}{from}\n{measure:6} {numbers}{items}{death}")
}

/// Such as "RD (2 moves)", in about `room` characters.
fn letters(replay: &Replay, room: usize) -> String {
    let moves = replay.route().moves();
    let letter = |index: Option<usize>| {
        index.map_or("…".to_owned(), |index| Route::from_iter([moves[index]]).to_string())
    };
    let letters: String = visible(moves.len(), room).into_iter().map(letter).collect();
    format!("{letters} ({})", counted(moves.len(), "move")).trim_start().to_owned()
}

/// Such as "4 → 4 → 1 → 1", in about `room` characters.
fn numbers(replay: &Replay, room: usize) -> String {
    let all = || {
        replay.starting_health().into_iter().chain(replay.steps_alive().map(|step| step.after()))
    };
    let widest = all().map(i64::unsigned_abs).max().unwrap_or(0).to_string().len();
    let mut rest = all().enumerate();
    let number = |wanted: Option<usize>| {
        let found = wanted.and_then(|wanted| rest.find(|&(index, _)| index == wanted));
        found.map_or_else(|| "…".to_owned(), |(_, number)| number.to_string())
    };
    let shown = visible(all().count(), (room / (widest + 3)).max(5));
    shown.into_iter().map(number).collect::<Vec<_>>().join(" → ")
}

/// Prose in lines that fit the screen, and are never too long to read.
pub(crate) fn wrapped(text: &str, style: Style) -> String {
    textwrap::fill(text, style.width.unwrap_or(80).min(80))
}
