//! Grids as SVG: the pictures that are saved, and the boards in every page.

use std::collections::HashMap;

use dungeon_core::{Cell, DpTable, Grid, Move, Position, Puzzle, Replay, Solution, SolveError};
use maud::{Markup, PreEscaped, html};

use super::wording::{fate, heading, measure, verdict};

pub(super) const STYLES: &str = include_str!("picture.css");

/// The largest grid that a judge uses, and more than a picture can show legibly.
const MAX_CELLS: usize = 40_000;

const HEIGHT: usize = 42;
const GAP: usize = 10;
const MARGIN: usize = 22;
const CAPTION_HEIGHT: usize = 19;

#[derive(Debug, thiserror::Error)]
pub(crate) enum DrawError {
    #[error("a picture of {0} cells would be illegible; the limit is 40,000, so crop the grid")]
    TooLarge(usize),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// A grid or a table, ready to be drawn.
pub(crate) struct Picture<'a> {
    puzzle: &'a Puzzle,
    /// For each cell in reading order, its label and its class.
    cells: Vec<(String, &'static str)>,
    marks_ends: bool,
    route: Option<&'a Replay>,
    captions: Vec<String>,
}

impl<'a> Picture<'a> {
    pub(super) fn of(puzzle: &'a Puzzle) -> Result<Self, DrawError> {
        let cells = puzzle.grid().cells();
        if cells.len() > MAX_CELLS {
            return Err(DrawError::TooLarge(cells.len()));
        }
        let cells = cells.iter().map(|&cell| (minus(cell), class_of(puzzle, cell))).collect();
        Ok(Self { puzzle, cells, marks_ends: true, route: None, captions: Vec::new() })
    }

    /// The table's values in place of the cells.
    pub(super) fn showing(mut self, table: &DpTable) -> Self {
        for (index, cell) in self.cells.iter_mut().enumerate().filter(|(_, cell)| cell.1 != "wall")
        {
            let value = table.get(Position::new(index / table.cols(), index % table.cols()));
            *cell = (value.map_or_else(|| "·".to_owned(), minus), "");
        }
        Self { marks_ends: false, ..self }
    }

    pub(super) fn with_route(self, route: Option<&'a Replay>) -> Self {
        Self { route, ..self }
    }

    /// With the puzzle's heading below it, and then a remark if there is one.
    fn captioned(mut self, remark: Option<String>) -> Self {
        self.captions.push(heading(self.puzzle));
        self.captions.extend(remark);
        let legend = |route: &Replay| {
            format!("Small numbers: the {} after each cell", measure(route.puzzle()))
        };
        self.captions.extend(self.route.map(legend));
        self
    }

    fn cell_width(&self) -> usize {
        let label = self.cells.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(1);
        let steps = self.route.into_iter().flat_map(Replay::steps);
        let afters = steps.map(|step| step.after().to_string().len());
        HEIGHT.max(10 * label + 10).max(7 * afters.max().unwrap_or(0) + 8)
    }

    /// The width and the height.
    pub(super) fn size(&self) -> (usize, usize) {
        let grid = self.puzzle.grid();
        let (right, bottom) = corner(Position::new(grid.rows(), grid.cols()), self.cell_width());
        let captions =
            self.captions.iter().map(|line| line.chars().count() * 15 / 2 + MARGIN + GAP);
        (captions.fold(right, usize::max), bottom + self.captions.len() * CAPTION_HEIGHT + 4)
    }

    /// The `<svg>` element. It needs [`STYLES`], unless it is to stand `alone`.
    pub(super) fn draw(&self, alone: bool) -> Markup {
        let (width, height) = self.size();
        let cell_width = self.cell_width();
        let below_grid = corner(Position::new(self.puzzle.grid().rows(), 0), cell_width).1;
        let caption_y = |line: usize| below_grid + 12 + line * CAPTION_HEIGHT;
        let steps = self.route.into_iter().flat_map(|route| steps(route, cell_width));
        html! {
            svg.board xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) }
                width=(width) height=(height) role="img"
            {
                title { (heading(self.puzzle)) }
                @if alone { style { (PreEscaped(STYLES)) } }
                rect.paper width=(width) height=(height) rx="6" {}
                (self.draw_axes(cell_width))
                (self.draw_cells(cell_width))
                @for (at, step) in steps { g.step transform=(place(at, cell_width)) { (step) } }
                @for (line, caption) in self.captions.iter().enumerate() {
                    text.caption x=(MARGIN) y=(caption_y(line)) { (caption) }
                }
            }
        }
    }

    fn draw_axes(&self, cell_width: usize) -> Markup {
        let x = |col| corner(Position::new(0, col), cell_width).0 + cell_width / 2;
        let y = |row| corner(Position::new(row, 0), cell_width).1 + HEIGHT / 2 + 4;
        let grid = self.puzzle.grid();
        html! {
            @for col in 0..grid.cols() { text.axis x=(x(col)) y=(MARGIN - 7) { (col) } }
            @for row in 0..grid.rows() { text.axis x=(MARGIN / 2) y=(y(row)) { (row) } }
        }
    }

    fn draw_cells(&self, cell_width: usize) -> Markup {
        let positions = self.puzzle.grid().positions(|_| true);
        let ends = [(self.puzzle.start(), "START"), (self.puzzle.goal(), "GOAL")];
        let ends = if ends[0].0 == ends[1].0 { &ends[1..] } else { &ends[..] };
        html! {
            @for (at, (label, class)) in positions.zip(&self.cells) {
                g class={ "cell " (class) } transform=(place(at, cell_width)) {
                    rect width=(cell_width) height=(HEIGHT) rx="5" {}
                    text x=(cell_width / 2) y=(HEIGHT / 2 + 5) { (label) }
                }
            }
            @for &(at, name) in ends.iter().filter(|_| self.marks_ends) {
                text.end transform=(place(at, cell_width)) x="4" y="11" { (name) }
            }
        }
    }
}

fn place(at: Position, cell_width: usize) -> String {
    let (x, y) = corner(at, cell_width);
    format!("translate({x} {y})")
}

fn corner(at: Position, cell_width: usize) -> (usize, usize) {
    (MARGIN + at.col * (cell_width + GAP), MARGIN + at.row * (HEIGHT + GAP))
}

/// For each cell entered: its frame, the arrow that led in, and the number after it. A cell that
/// is entered again shows only its last number.
fn steps(replay: &Replay, width: usize) -> impl Iterator<Item = (Position, Markup)> {
    let last_visit: HashMap<_, _> =
        replay.steps().enumerate().map(|(index, step)| (step.position(), index)).collect();
    let arrivals = [None].into_iter().chain(replay.route().moves().iter().copied().map(Some));
    replay.steps().zip(arrivals).enumerate().map(move |(index, (step, arrival))| {
        let markup = html! {
            rect width=(width) height=(HEIGHT) rx="5" {}
            @if let Some(by) = arrival { path d=(arrow(by, width)) {} }
            @if last_visit[&step.position()] == index {
                text x=(width - 4) y=(HEIGHT - 4) { (minus(step.after())) }
            }
        };
        (step.position(), markup)
    })
}

/// An arrowhead in the gap before a cell. Left and up keep to one side, clear of the way out.
fn arrow(by: Move, width: usize) -> String {
    let (x, y) = (width / 2, HEIGHT / 2);
    match by {
        Move::Right => format!("M0 {y}l-9 -6v12z"),
        Move::Down => format!("M{x} 0l-6 -9h12z"),
        Move::Left => format!("M{width} {}l9 -6v12z", y - 12),
        _ => format!("M{} {HEIGHT}l-6 9h12z", x - 12),
    }
}

fn minus(number: impl ToString) -> String {
    number.to_string().replace('-', "−")
}

fn class_of(puzzle: &Puzzle, cell: Cell) -> &'static str {
    let gain = cell.number().unwrap_or(0) * if puzzle.problem().has_potions() { 1 } else { -1 };
    match gain {
        _ if puzzle.blocks(cell) => "wall",
        _ if !puzzle.problem().has_health() => "",
        ..0 => "harm",
        0 => "",
        1.. => "heal",
    }
}

fn file(picture: &Picture<'_>) -> String {
    picture.draw(true).into_string() + "\n"
}

pub(crate) fn grid(grid: &Grid) -> Result<String, DrawError> {
    Ok(file(&Picture { marks_ends: false, ..Picture::of(&grid.clone().into())? }))
}

pub(crate) fn puzzle(puzzle: &Puzzle) -> Result<String, DrawError> {
    Ok(file(&Picture::of(puzzle)?.captioned(None)))
}

pub(crate) fn solution(solution: &Solution, best: Option<&Replay>) -> Result<String, DrawError> {
    let picture = Picture::of(solution.puzzle())?.with_route(best);
    Ok(file(&picture.captioned(Some(format!("Answer: {}", verdict(solution))))))
}

pub(crate) fn replay(replay: &Replay) -> Result<String, DrawError> {
    let picture = Picture::of(replay.puzzle())?.with_route(Some(replay));
    Ok(file(&picture.captioned(Some(format!("This route {}", fate(replay))))))
}
