//! Values as text for a terminal or a pipe. All of it is legible without colour.

mod arrows;
mod audit;
mod board;
mod compact;
mod trace;

use dungeon_core::{Cell, DpTable, Grid, Position, Puzzle, Replay, Route, Solution, counted};

use super::Style;
use super::elision::elided;
use super::objects::legend;
use super::wording::{death, heading, holdings, measure, obstacle, outcome, turns, verdict};
pub(crate) use audit::audit;
pub(crate) use board::{Board, Layout, Tile};
pub(crate) use trace::trace;

pub(crate) fn grid(grid: &Grid, style: Style) -> String {
    let tile = |at: Position| Tile::plain(grid[at]);
    Board { rows: grid.rows(), cols: grid.cols(), tile }.in_columns(style)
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
    let tile = |at| Tile::plain(label(puzzle, at));
    let labels = Board { rows: grid.rows(), cols: grid.cols(), tile };
    let mut key = legend(puzzle);
    let drawing = match route {
        _ if compact::suits(puzzle, style) => {
            key.extend(compact::key(puzzle));
            key.extend(route.and_then(|route| order(route, style)));
            compact::draw(puzzle, route, style)
        }
        Some(route) => labels.with_route(route, style),
        None => labels.in_columns(style),
    };
    if key.is_empty() { drawing } else { format!("{drawing}\n\n{}", key.join("\n")) }
}

/// A sentence on where the route turns back or jumps, since a map cannot show in what order its
/// arrows are followed.
fn order(route: &Replay, style: Style) -> Option<String> {
    let turns = turns(route);
    if turns.is_empty() {
        return None;
    }
    let all =
        elided(turns.iter(), turns.len(), 9, |(at, what)| format!("{what} at {at}")).join(", ");
    Some(wrapped(
        &format!("He {all}. A cell that he leaves in several directions shows them all."),
        style,
    ))
}

/// A cell from which the goal is out of reach shows as a dot.
pub(crate) fn dp_table(table: &DpTable, style: Style) -> String {
    let tile = |at| table.get(at).map_or_else(|| Tile::plain("·"), Tile::plain);
    Board { rows: table.rows(), cols: table.cols(), tile }.in_columns(style)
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
    let outcome = style.strong(&format!("this route {}", outcome(replay)));
    format!("{}: {outcome}\n\n{}", heading(replay.puzzle()), route(replay, style))
}

/// The style, but shortening even in a file if the grid is too large for anyone to read.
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
    let letters = letters(replay, room);
    let numbers = numbers(replay, room);
    let death = death(replay).map(|death| format!("\n†      {death}")).unwrap_or_default();
    format!("{drawing}\n\nroute  {letters}{from}\n{measure:6} {numbers}{items}{death}")
}

/// Such as "RD (2 moves)", in about `room` characters.
fn letters(replay: &Replay, room: usize) -> String {
    let moves = replay.route().moves();
    let letters =
        elided(moves.iter(), moves.len(), room, |&by| Route::from_iter([by]).to_string()).concat();
    format!("{letters} ({})", counted(moves.len(), "move")).trim_start().to_owned()
}

/// Such as "4 → 4 → 1 → 1", in about `room` characters.
fn numbers(replay: &Replay, room: usize) -> String {
    let all = || {
        replay.starting_health().into_iter().chain(replay.steps_alive().map(|step| step.after()))
    };
    let widest = all().map(i64::unsigned_abs).max().unwrap_or(0).to_string().len();
    let most = (room / (widest + 3)).max(5);
    elided(all(), all().count(), most, |number| number.to_string()).join(" → ")
}

/// Prose in lines that fit the screen, and are never too long to read.
pub(crate) fn wrapped(text: &str, style: Style) -> String {
    textwrap::fill(text, style.width.unwrap_or(80).min(80))
}
