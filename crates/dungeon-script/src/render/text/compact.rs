//! A large level as a map, with one character for each cell.

use dungeon_core::{Position, Puzzle, Replay};

use super::arrows::Arrows;
use super::{Board, Tile};
use crate::render::wording::grave;
use crate::render::{ACCENT, Style};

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

fn sign(puzzle: &Puzzle, at: Position) -> char {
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
    let mut signs = puzzle.grid().positions(|_| true).map(|at| sign(puzzle, at));
    signs
        .any(|sign| "+-".contains(sign))
        .then(|| "+ and - are the signs of cells; `.grid` has their numbers".to_owned())
}

pub(super) fn draw(puzzle: &Puzzle, route: Option<&Replay>, style: Style) -> String {
    let arrows = route.map(|route| Arrows::of(route, |_| true)).unwrap_or_default();
    let grave = route.and_then(grave);
    let tile = |at| {
        let character =
            if grave == Some(at) { '†' } else { character(puzzle, route, &arrows, at) };
        if arrows.visits(at) { Tile::painted(character, ACCENT) } else { Tile::plain(character) }
    };
    Board { rows: puzzle.grid().rows(), cols: puzzle.grid().cols(), tile }.as_map(style)
}

/// The most important thing on a cell: its object, a start or a goal, the route, or else its
/// number.
fn character(puzzle: &Puzzle, route: Option<&Replay>, arrows: &Arrows, at: Position) -> char {
    let is_open = !puzzle.blocks(puzzle.grid()[at]);
    let is_start = route.map_or_else(|| puzzle.is_start(at), |route| route.start() == at);
    if let Some(symbol) = puzzle.symbol_at(at) {
        symbol
    } else if is_open && is_start {
        'S'
    } else if is_open && puzzle.is_goal(at) {
        'G'
    } else {
        arrows.inside(at).unwrap_or_else(|| sign(puzzle, at))
    }
}
