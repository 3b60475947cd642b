//! A puzzle whose cells are shaded by size, with several routes and marks on it.

use std::collections::{HashMap, HashSet};

use dungeon_core::{Move, Position, Puzzle, Replay, Step, counted};
use maud::{Markup, html};

use super::Style;
use super::objects::legend;
use super::picture::{self, DrawError, Picture};
use super::scale::{COLORS, Field, spelt};
use super::text::{TextGrid, label};
use super::wording::{fate, heading, turns};

/// With the colours, these tell the routes apart.
const DASHES: [&str; 4] = ["none", "10 5", "2 5", "12 4 2 4"];
const MOST_ROUTES: usize = 7;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ShadingError {
    #[error("{what} is for a grid of {}×{}, but the puzzle's is {}×{}", own.0, own.1, wanted.0, wanted.1)]
    Size { what: &'static str, own: (usize, usize), wanted: (usize, usize) },
    #[error("{0} routes could not be told apart; the limit is {MOST_ROUTES}")]
    TooManyRoutes(usize),
    #[error(transparent)]
    Draw(#[from] DrawError),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shading {
    pub(crate) puzzle: Puzzle,
    /// Without it, the cells' own numbers are shaded.
    heat: Option<Field>,
    routes: Vec<Replay>,
    marks: Vec<Position>,
}

impl Shading {
    pub(crate) const KEYS: &[&str] = &["heat", "routes", "marks"];

    pub(crate) fn new(
        puzzle: Puzzle,
        heat: Option<Field>,
        routes: Vec<Replay>,
        marks: Vec<Position>,
    ) -> Result<Self, ShadingError> {
        picture::require_legible(puzzle.grid())?;
        let size = |puzzle: &Puzzle| (puzzle.grid().rows(), puzzle.grid().cols());
        let mut sizes = heat
            .iter()
            .map(|heat| ("the `heat`", (heat.rows, heat.cols)))
            .chain(routes.iter().map(|route| ("a route", size(route.puzzle()))));
        if let Some((what, own)) = sizes.find(|&(_, own)| own != size(&puzzle)) {
            return Err(ShadingError::Size { what, own, wanted: size(&puzzle) });
        } else if routes.len() > MOST_ROUTES {
            return Err(ShadingError::TooManyRoutes(routes.len()));
        }
        Ok(Self { puzzle, heat, routes, marks })
    }

    fn field(&self) -> Field {
        self.heat.clone().unwrap_or_else(|| Field::of_grid(self.puzzle.grid()))
    }

    /// Each route's letter, and a line on it.
    fn named_routes(&self) -> impl Iterator<Item = (char, String)> {
        let line = |(letter, route): (char, &Replay)| {
            (letter, format!("{letter}: {}, {}", counted(route.length(), "move"), fate(route)))
        };
        ('a'..).zip(&self.routes).map(line)
    }

    pub(crate) fn text(&self, style: Style) -> String {
        let (field, grid, mut letters) =
            (self.field(), self.puzzle.grid(), HashMap::<_, String>::new());
        for ((letter, _), route) in self.named_routes().zip(&self.routes) {
            let cells: HashSet<_> = route.steps().map(|step| step.position()).collect();
            cells.into_iter().for_each(|at| letters.entry(at).or_default().push(letter));
        }
        HashSet::<&Position>::from_iter(&self.marks)
            .into_iter()
            .for_each(|&at| letters.entry(at).or_default().push('*'));
        let scale = field.scale();
        let shade = |at| {
            field
                .get(at)
                .map_or(if grid[at].is_wall() { '#' } else { ' ' }, |value| scale.shade(value))
        };
        let drawing = if grid.cols() > 12 && grid.cols() <= style.width.unwrap_or(usize::MAX) {
            let one = |at: Position| match letters.get(&at).map(String::as_str) {
                Some(own) if own.ends_with('*') => '*',
                Some(own) => own.parse().unwrap_or('+'),
                None => self.puzzle.symbol_at(at).unwrap_or_else(|| shade(at)),
            };
            let line =
                |row| (0..grid.cols()).map(|col| one(Position::new(row, col))).collect::<String>();
            let shared = (self.routes.len() > 1).then(|| "+: on several routes".to_owned());
            Vec::from_iter((0..grid.rows()).map(line).chain(shared)).join("\n")
        } else {
            let room = letters.values().map(String::len).max().unwrap_or(0);
            let label = |at| {
                format!(
                    "{}{}{:room$}",
                    label(&self.puzzle, at),
                    shade(at),
                    letters.get(&at).map_or("", String::as_str)
                )
            };
            TextGrid { rows: grid.rows(), cols: grid.cols(), label }.plain(style)
        };
        let mut lines = vec![heading(&self.puzzle)];
        lines.extend(drawing.lines().map(|line| line.trim_end().to_owned()));
        lines.push(format!("\n{}", scale.key(Style { color: false, ..style })));
        lines.extend(
            self.named_routes()
                .map(|(_, line)| line)
                .chain(self.marks.first().map(|_| "*: marked".to_owned())),
        );
        lines.extend(legend(&self.puzzle));
        lines.join("\n")
    }

    pub(crate) fn svg(&self) -> Result<String, DrawError> {
        let (field, picture) = (self.field(), Picture::of(&self.puzzle)?.captioned(None));
        let scale = field.scale();
        let corner_numbers = self.heat.as_ref().map(|heat| move |at| heat.get(at).map(spelt));
        let picture = picture.shaded(
            |at| {
                field.get(at).map(|value| (format!("#{:x}", scale.color(value)), scale.ink(value)))
            },
            |at| corner_numbers.and_then(|number| number(at)),
        );
        let (width, height) = picture.cell_size();
        let marks = (!self.marks.is_empty()).then(|| "A thick frame is a mark".to_owned());
        let order = self
            .routes
            .iter()
            .any(|route| !turns(route).is_empty())
            .then(|| picture::ORDER_CAPTION.to_owned());
        let lines =
            Vec::from_iter(self.named_routes().map(|(_, line)| line).chain(order).chain(marks));
        let over = html! {
            @for (index, route) in self.routes.iter().enumerate() {
                                (track(index, route, (width, height)))
            }
            @for (index, route) in self.routes.iter().enumerate() {
                (picture::order(route, width, color(index), index))
            }
            @for &at in &self.marks {
                @let (x, y) = picture::corner(at, width);
                @for (color, thickness) in [("#fff", 6), ("#000", 3)] {
                    rect x=(x - 2) y=(y - 2) width=(width + 4) height=(height + 4) rx="7" fill="none" stroke=(color) stroke-width=(thickness) {}
                }
            }
        };
        let below = html! {
            (scale.bar(240))
            @for (index, line) in lines.iter().enumerate() {
                @let y = 46 + 20 * index;
                @if index < self.routes.len() { (stroke(index, &format!("M0 {y}h44"))) }
                text.caption x=(if index < self.routes.len() { 54 } else { 0 }) y=(y + 4) { (line) }
            }
        };
        let widest =
            lines.iter().map(|line| 60 + line.chars().count() * 15 / 2).fold(240, usize::max);
        Ok(picture::file(&picture.with_layers(over, below, (widest, 40 + 20 * lines.len()))))
    }
}

/// A route with its arrows and its jumps. Each has a lane of its own, so that none hides another,
/// and one that comes back to a cell keeps to the right.
fn track(index: usize, route: &Replay, (width, height): (usize, usize)) -> Markup {
    let lane = (index as isize + 1) / 2 * if index % 2 == 1 { -5 } else { 5 };
    let steps = Vec::from_iter(
        route.steps().filter(|step| step.direction().is_some() || step.arrival().is_none()),
    );
    let comes_back = HashSet::<_>::from_iter(steps.iter().map(Step::position)).len() < steps.len();
    let centre = |step: &Step| {
        let (x, y) = picture::corner(step.position(), width);
        ((x + width / 2) as isize + lane, (y + height / 2) as isize + lane)
    };
    let (mut line, mut heads, mut jumps) = (String::new(), String::new(), String::new());
    for [from, to] in steps.array_windows() {
        let ((x, y), (next_x, next_y)) = (centre(from), centre(to));
        let Some((down, right)) = to.direction().map(Move::offset) else {
            let (bend_x, bend_y) =
                ((x + next_x) / 2 + (next_y - y) / 4, (y + next_y) / 2 - (next_x - x) / 4);
            jumps += &format!("M{x} {y}Q{bend_x} {bend_y} {next_x} {next_y}");
            // Half way along, the curve runs parallel to the line between its ends.
            let middle = ((x + 2 * bend_x + next_x) / 4, (y + 2 * bend_y + next_y) / 4);
            heads += &arrowhead(middle, (next_x - x, next_y - y));
            continue;
        };
        let (side_x, side_y) = if comes_back { (-6 * down, 6 * right) } else { (0, 0) };
        let command = if from.direction().is_some() { 'L' } else { 'M' };
        line += &format!(
            "{command}{} {}L{} {}",
            x + side_x,
            y + side_y,
            next_x + side_x,
            next_y + side_y
        );
        heads += &arrowhead(((x + next_x) / 2 + side_x, (y + next_y) / 2 + side_y), (right, down));
    }
    html! {
        (stroke(index, &line))
        @for (color, thickness) in [("#fff", 5), (color(index), 3)].into_iter().filter(|_| !jumps.is_empty()) {
            path d=(jumps) fill="none" stroke=(color) stroke-width=(thickness) stroke-dasharray="1 7" stroke-linecap="round" {}
        }
        path d=(heads) fill=(color(index)) stroke="#fff" {}
    }
}

fn arrowhead((x, y): (isize, isize), (right, down): (isize, isize)) -> String {
    let (sin, cos) = (down as f64).atan2(right as f64).sin_cos();
    let corner = |(ahead, aside): (f64, f64)| {
        format!(
            "{:.0} {:.0} ",
            x as f64 + ahead * cos - aside * sin,
            y as f64 + ahead * sin + aside * cos
        )
    };
    format!("M{}z", [(6.0, 0.0), (-5.0, 5.0), (-5.0, -5.0)].map(corner).concat())
}

fn color(route: usize) -> &'static str {
    COLORS[(route + 6) % COLORS.len()]
}

/// A route's line, edged with white so that it shows on any shade.
fn stroke(index: usize, path: &str) -> Markup {
    html! {
        g fill="none" stroke-linejoin="round" {
            path d=(path) stroke="#fff" stroke-width="5" {}
            path d=(path) stroke=(color(index)) stroke-width="3" stroke-dasharray=(DASHES[index % DASHES.len()]) {}
        }
    }
}
