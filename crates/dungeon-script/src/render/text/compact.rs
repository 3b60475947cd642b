//! A large level, a character a cell.

use std::collections::{BTreeSet, HashMap};

use dungeon_core::{Move, Position, Puzzle, Replay};

use crate::render::Style;
use crate::render::wording::grave;

/// Up to this width, the numbers fit a screen.
const FEW_COLS: usize = 12;
const MOST_SIDE: usize = 200;

/// Whether it is wide, and its shape matters more than its numbers.
pub(super) fn suits(puzzle: &Puzzle, style: Style) -> bool {
    let grid = puzzle.grid();
    let fits = grid.cols() <= style.width.unwrap_or(MOST_SIDE) && grid.rows() <= MOST_SIDE;
    let is_walled = || 8 * grid.positions(|cell| cell.is_wall()).count() >= grid.cells().len();
    grid.cols() > FEW_COLS && fits && (!puzzle.objects().is_empty() || is_walled())
}

fn cell(puzzle: &Puzzle, at: Position) -> char {
    match puzzle.grid()[at].number() {
        None => '#',
        Some(0) => '.',
        Some(..0) => '-',
        Some(_) if puzzle.problem().has_potions() => '+',
        Some(number) => char::from_digit(number as u32, 10).unwrap_or('+'),
    }
}

/// What the signs stand for, if any are drawn.
pub(super) fn key(puzzle: &Puzzle) -> Option<String> {
    let mut signs = puzzle.grid().positions(|_| true).map(|at| cell(puzzle, at));
    signs
        .any(|sign| "+-".contains(sign))
        .then(|| "+ and - are the signs of cells; `.grid` has their numbers".to_owned())
}

pub(super) fn draw(puzzle: &Puzzle, route: Option<&Replay>, style: Style) -> String {
    let mut exits = HashMap::<_, BTreeSet<_>>::new();
    for (from, to) in route.into_iter().flat_map(|route| route.steps().zip(route.steps().skip(1))) {
        exits.entry(from.position()).or_default().extend(to.direction());
    }
    let marks: HashMap<_, _> =
        exits.into_iter().map(|(at, ways)| (at, mark(&Vec::from_iter(ways)))).collect();
    let grave = route.and_then(grave);
    let mut text = String::new();
    for at in puzzle.grid().positions(|_| true) {
        let is_start = route.map_or_else(|| puzzle.is_start(at), |route| route.start() == at);
        let character = ((grave == Some(at)).then_some('†'))
            .or(puzzle.symbol_at(at))
            .or([(is_start, 'S'), (puzzle.is_goal(at), 'G')]
                .iter()
                .find(|end| end.0 && !puzzle.blocks(puzzle.grid()[at]))
                .map(|end| end.1))
            .or(marks.get(&at).copied())
            .unwrap_or_else(|| cell(puzzle, at))
            .to_string();
        text += &if marks.contains_key(&at) { style.accent(&character) } else { character };
        text.extend((at.col + 1 == puzzle.grid().cols()).then_some('\n'));
    }
    text.trim_end().to_owned()
}

/// For a cell that is left by these steps, in their order.
fn mark(ways: &[Move]) -> char {
    use Move::{Down, Left, Right, Up};
    match ways {
        [] => '@',
        [by] => by.arrow(),
        [Right, Left] => '↔',
        [Down, Up] => '↕',
        [Right, Down] => '┌',
        [Right, Up] => '└',
        [Down, Left] => '┐',
        [Left, Up] => '┘',
        [Right, Down, Left] => '┬',
        [Right, Left, Up] => '┴',
        [Right, Down, Up] => '├',
        [Down, Left, Up] => '┤',
        _ => '┼',
    }
}
