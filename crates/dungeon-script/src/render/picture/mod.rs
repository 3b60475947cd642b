//! Grids as SVG: the pictures that are saved, and the boards in every page.

mod route;

use dungeon_core::{Cell, DpTable, Grid, Position, Puzzle, Replay, Solution, SolveError};
use maud::{Markup, PreEscaped, html};

pub(crate) use self::route::order;
use self::route::{Visit, visits};
use super::objects::legend;
use super::wording::{death, holdings, measure, obstacle, outcome, plain_verdict, title, turns};

pub(crate) const ORDER_CAPTION: &str = "Circled numbers: where he turns back or jumps, in order";

pub(crate) const STYLES: &str = include_str!("picture.css");

/// LeetCode's largest grid, which is already more than a picture can show legibly.
const MAX_CELLS: usize = 40_000;

/// The size of a cell's number in [`STYLES`].
pub(crate) const NUMBER_SIZE: f64 = 15.0;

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

pub(crate) fn require_legible(grid: &Grid) -> Result<(), DrawError> {
    let cells = grid.cells().len();
    if cells > MAX_CELLS { Err(DrawError::TooLarge(cells)) } else { Ok(()) }
}

/// What a shaded picture adds to a cell.
struct Shade {
    /// The cell's colour, and that of its text.
    colors: Option<(String, &'static str)>,
    small_number: Option<String>,
}

/// A grid or a table, ready to be drawn.
pub(crate) struct Picture<'a> {
    puzzle: &'a Puzzle,
    /// For each cell in reading order, its label and its class.
    cells: Vec<(String, &'static str)>,
    marks_ends: bool,
    numbers_turns: bool,
    route: Option<&'a Replay>,
    visits: Vec<Visit>,
    captions: Vec<String>,
    /// One for each cell, or none.
    shades: Vec<Shade>,
    /// What is drawn between the cells and their labels.
    over: Markup,
    /// What stands under the captions, with its width and height.
    below: (Markup, (usize, usize)),
}

impl<'a> Picture<'a> {
    pub(crate) fn of(puzzle: &'a Puzzle) -> Result<Self, DrawError> {
        let cells = puzzle.grid().cells();
        require_legible(puzzle.grid())?;
        let cell =
            |(at, &cell): (Position, &Cell)| match (puzzle.symbol_at(at), class_of(puzzle, cell)) {
                (Some(symbol), _) if cell == Cell::ZERO => (symbol.to_string(), "object"),
                (Some(symbol), class) => (format!("{symbol} {}", minus(cell)), class),
                (None, class) => (minus(cell), class),
            };
        let cells = puzzle.grid().positions(|_| true).zip(cells).map(cell).collect();
        Ok(Self {
            puzzle,
            cells,
            marks_ends: true,
            numbers_turns: false,
            route: None,
            visits: Vec::new(),
            captions: legend(puzzle),
            shades: Vec::new(),
            over: Markup::default(),
            below: Default::default(),
        })
    }

    /// The table's values in place of the cells. A route on it has no numbers of its own.
    pub(crate) fn showing(mut self, table: &DpTable) -> Self {
        let counts = self.puzzle.problem().counts_routes();
        for (at, (label, class)) in self.puzzle.grid().positions(|_| true).zip(&mut self.cells) {
            let placeholder = if counts {
                "0"
            } else if *class == "wall" {
                "#"
            } else {
                "·"
            };
            *label = table.get(at).map_or_else(|| placeholder.to_owned(), minus);
            *class = if *class == "wall" { "wall" } else { "" };
        }
        Self { marks_ends: false, visits: Vec::new(), captions: Vec::new(), ..self }
    }

    pub(crate) fn with_route(self, route: Option<&'a Replay>) -> Self {
        Self { route, visits: route.map(visits).unwrap_or_default(), ..self }
    }

    /// With numbers on the cells at which the route turns back or jumps, which show their order.
    pub(crate) fn with_numbered_turns(self) -> Self {
        Self { numbers_turns: true, ..self }
    }

    /// A sentence on each of the less usual marks that the route has.
    pub(crate) fn explanations(&self) -> Vec<&'static str> {
        let Some(route) = self.route else { return Vec::new() };
        let mut sentences = Vec::new();
        if self.visits.iter().any(|visit| visit.inset > 0) {
            sentences.push(
                "A › separates the visits to one cell: 5›3 is 5 on the first and 3 on the next.",
            );
        }
        if self.numbers_turns && !turns(route).is_empty() {
            sentences.push("Circled numbers show where the knight turns back or jumps, in order.");
        }
        if !route.survived() {
            sentences.push("† marks where the knight dies.");
        }
        sentences
    }

    pub(crate) fn shaded(
        self,
        colors: impl Fn(Position) -> Option<(String, &'static str)>,
        small_number: impl Fn(Position) -> Option<String>,
    ) -> Self {
        let shade = |at| Shade { colors: colors(at), small_number: small_number(at).map(minus) };
        Self { shades: self.puzzle.grid().positions(|_| true).map(shade).collect(), ..self }
    }

    pub(crate) fn with_layers(self, over: Markup, below: Markup, size: (usize, usize)) -> Self {
        Self { over, below: (below, size), ..self }
    }

    /// With the puzzle's heading below it, and then a remark if there is one.
    pub(crate) fn captioned(mut self, remark: Option<String>) -> Self {
        self.captions.splice(..0, [title(self.puzzle)].into_iter().chain(remark));
        self.numbers_turns = true;
        let Some(route) = self.route else { return self };

        let revisits = self.visits.iter().any(|visit| visit.inset > 0);
        let again = if revisits { "; 2›4 is a first visit and a second" } else { "" };
        self.captions
            .push(format!("Small numbers: the {} after each cell{again}", measure(route.puzzle())));
        if !turns(route).is_empty() {
            self.captions.push(ORDER_CAPTION.to_owned());
        }
        for change in holdings(route, 24) {
            self.captions.push(format!("He holds {change}"));
        }
        if let Some(death) = death(route) {
            self.captions.push(format!("†: {death}"));
        }
        self
    }

    fn cell_width(&self) -> usize {
        let label = self.cells.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(1);
        let visits = self.visits.iter().map(|visit| visit.inset + visit.width());
        let small = self
            .shades
            .iter()
            .filter_map(|shade| Some(7 * shade.small_number.as_ref()?.chars().count()));
        HEIGHT.max(10 * label + 10).max(visits.chain(small).max().unwrap_or(0) + 8)
    }

    pub(crate) fn cell_size(&self) -> (usize, usize) {
        (self.cell_width(), HEIGHT)
    }

    /// The width and the height.
    pub(crate) fn size(&self) -> (usize, usize) {
        let grid = self.puzzle.grid();
        let (right, bottom) = corner(Position::new(grid.rows(), grid.cols()), self.cell_width());
        let captions =
            self.captions.iter().map(|line| line.chars().count() * 15 / 2 + MARGIN + GAP);
        let (wide, high) = self.below.1;
        (
            captions.fold(right.max(wide + MARGIN + GAP), usize::max),
            bottom + self.captions.len() * CAPTION_HEIGHT + 4 + high,
        )
    }

    /// The `<svg>` element. It needs [`STYLES`], unless it is to stand `alone`.
    pub(crate) fn draw(&self, alone: bool) -> Markup {
        let (width, height) = self.size();
        let cell_width = self.cell_width();
        let below_grid = corner(Position::new(self.puzzle.grid().rows(), 0), cell_width).1;
        let caption_y = |line: usize| below_grid + 12 + line * CAPTION_HEIGHT;
        html! {
            svg.board xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) }
                width=(width) height=(height) preserveAspectRatio="xMinYMin" role="img"
            {
                title { (title(self.puzzle)) }
                @if alone { style { (PreEscaped(STYLES)) } }
                rect.paper width=(width) height=(height) rx="6" {}
                (self.draw_cells(cell_width))
                @if let Some(replay) = self.route { (route::draw(replay, &self.visits, cell_width)) }
                (self.draw_axes(cell_width))
                @if let Some(replay) = self.route.filter(|_| self.numbers_turns) { (order(replay, cell_width, "#5b2bd6", 0)) }
                @for (line, caption) in self.captions.iter().enumerate() {
                    text.caption x=(MARGIN) y=(caption_y(line)) { (caption) }
                }
                @if !self.below.0.0.is_empty() {
                    g transform={ "translate(" (MARGIN) " " (caption_y(self.captions.len()) - 6) ")" } { (self.below.0) }
                }
            }
        }
    }

    /// Each axis has its own paper, so that a page can hold it still over a board that scrolls.
    fn draw_axes(&self, cell_width: usize) -> Markup {
        let x = |col| corner(Position::new(0, col), cell_width).0 + cell_width / 2;
        let y = |row| corner(Position::new(row, 0), cell_width).1 + HEIGHT / 2 + 4;
        let grid = self.puzzle.grid();
        let (right, bottom) = corner(Position::new(grid.rows(), grid.cols()), cell_width);
        html! {
            g.rows {
                rect.paper width=(MARGIN - 3) height=(bottom) {}
                @for row in 0..grid.rows() { text.axis x=(MARGIN / 2) y=(y(row)) { (row) } }
            }
            g.cols {
                rect.paper width=(right) height=(MARGIN - 3) {}
                @for col in 0..grid.cols() { text.axis x=(x(col)) y=(MARGIN - 7) { (col) } }
            }
        }
    }

    /// The background and the text colour of a shaded cell.
    fn shade_colors(&self, at: Position) -> Option<&(String, &'static str)> {
        self.shades.get(at.row * self.puzzle.grid().cols() + at.col)?.colors.as_ref()
    }

    /// The CSS for a cell's background, if it is shaded or its object has a colour.
    fn fill(&self, at: Position) -> Option<String> {
        if let Some((fill, _)) = self.shade_colors(at) {
            return Some(format!("fill: {fill}"));
        }
        let color = self.puzzle.object_at(at)?.looks.color.as_ref()?;
        Some(format!("fill: {color}; fill-opacity: .45"))
    }

    fn draw_cells(&self, cell_width: usize) -> Markup {
        let positions = || self.puzzle.grid().positions(|_| true);

        let ink = |at| self.shade_colors(at).map(|(_, ink)| format!("fill: {ink}"));
        let starts = self.puzzle.starts().into_iter().filter(|&at| !self.puzzle.is_goal(at));
        let goals = self.puzzle.goals().into_iter().map(|at| (at, "GOAL"));
        let ends = starts.map(|at| (at, "START")).chain(goals);
        html! {
            @for (at, (label, class)) in positions().zip(&self.cells) {
                @let class = if *class == "wall" || self.shades.is_empty() { class } else { "" };
                g class={ "cell " (class) } transform=(place(at, cell_width)) {
                    rect width=(cell_width) height=(HEIGHT) rx="5" style=[self.fill(at)] {}
                    @if self.shades.is_empty() { text x=(cell_width / 2) y=(HEIGHT / 2 + 5) { (label) } }
                }
            }
            (self.over)
            // Over the routes, each label has a patch of its cell's colour.
            @for ((at, (label, _)), shade) in positions().zip(&self.cells).zip(&self.shades).filter(|((_, (_, class)), _)| *class != "wall") {
                g transform=(place(at, cell_width)) {
                    @if let Some((fill, _)) = self.shade_colors(at) {
                        @let patch = (10 * label.chars().count() + 8).max(20).min(cell_width);
                        rect x=((cell_width - patch) / 2) y=(HEIGHT / 2 - 10) width=(patch) height="20" rx="6" fill=(fill) {}
                    }
                    text x=(cell_width / 2) y=(HEIGHT / 2 + 5) style=[ink(at)] { (label) }
                    @if let Some(number) = &shade.small_number {
                        text.small x=(cell_width - 3) y=(HEIGHT - 3) style=[ink(at)] { (number) }
                    }
                }
            }
            @for (at, name) in ends.filter(|_| self.marks_ends) {
                text.end transform=(place(at, cell_width)) x="4" y="11" style=[ink(at)] { (name) }
            }
        }
    }
}

fn place(at: Position, cell_width: usize) -> String {
    let (x, y) = corner(at, cell_width);
    format!("translate({x} {y})")
}

pub(crate) fn corner(at: Position, cell_width: usize) -> (usize, usize) {
    (MARGIN + at.col * (cell_width + GAP), MARGIN + at.row * (HEIGHT + GAP))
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

pub(crate) fn file(picture: &Picture<'_>) -> String {
    svg_file(picture.draw(true))
}

/// XML has no way to write a control character, nor the last two of Unicode's first plane.
pub(crate) fn svg_file(svg: Markup) -> String {
    let is_barred = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    svg.into_string().replace(is_barred, " ") + "\n"
}

pub(crate) fn grid(grid: &Grid) -> Result<String, DrawError> {
    Ok(file(&Picture { marks_ends: false, ..Picture::of(&grid.clone().into())? }))
}

pub(crate) fn puzzle(puzzle: &Puzzle) -> Result<String, DrawError> {
    Ok(file(&Picture::of(puzzle)?.captioned(None)))
}

pub(crate) fn solution(solution: &Solution, best: Option<&Replay>) -> Result<String, DrawError> {
    let picture = Picture::of(solution.puzzle())?.with_route(best);
    let mut picture = picture.captioned(Some(format!("Answer: {}", plain_verdict(solution))));
    picture.captions.extend(obstacle(solution, best));
    Ok(file(&picture))
}

pub(crate) fn replay(replay: &Replay) -> Result<String, DrawError> {
    let picture = Picture::of(replay.puzzle())?.with_route(Some(replay));
    Ok(file(&picture.captioned(Some(format!("This route {}", outcome(replay))))))
}
