//! A puzzle whose cells are shaded by size, with several routes and marks on it.

use std::collections::{HashMap, HashSet};

use dungeon_core::{Move, Position, Puzzle, Replay, Step, counted};
use maud::{Markup, html};

use super::Style;
use super::objects::legend;
use super::picture::{self, DrawError, Picture};
use super::scale::{COLORS, Field, short_number};
use super::text::{Board, Tile, label};
use super::wording::{heading, outcome, turns};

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
        let wanted = size(&puzzle);
        if let Some(heat) = &heat
            && (heat.rows, heat.cols) != wanted
        {
            return Err(ShadingError::Size {
                what: "the `heat`",
                own: (heat.rows, heat.cols),
                wanted,
            });
        }
        if let Some(own) =
            routes.iter().map(|route| size(route.puzzle())).find(|&own| own != wanted)
        {
            return Err(ShadingError::Size { what: "a route", own, wanted });
        }
        if routes.len() > MOST_ROUTES {
            return Err(ShadingError::TooManyRoutes(routes.len()));
        }
        Ok(Self { puzzle, heat, routes, marks })
    }

    fn field(&self) -> Field {
        self.heat.clone().unwrap_or_else(|| Field::of_grid(self.puzzle.grid()))
    }

    /// A line on each route, which begins with its letter.
    fn route_captions(&self) -> impl Iterator<Item = String> {
        ('a'..).zip(&self.routes).map(|(letter, route)| {
            format!("{letter}: {}, {}", counted(route.length(), "move"), outcome(route))
        })
    }

    /// For each cell, the letters of the routes that visit it, and then a `*` if it is marked.
    fn letters(&self) -> HashMap<Position, String> {
        let mut letters = HashMap::<_, String>::new();
        let mut add = |at: Position, letter: char| {
            let own = letters.entry(at).or_default();
            if !own.ends_with(letter) {
                own.push(letter);
            }
        };
        for (letter, route) in ('a'..).zip(&self.routes) {
            for step in route.steps() {
                add(step.position(), letter);
            }
        }
        for &at in &self.marks {
            add(at, '*');
        }
        letters
    }

    pub(crate) fn text(&self, style: Style) -> String {
        let field = self.field();
        let scale = field.scale();
        let grid = self.puzzle.grid();
        let letters = self.letters();
        let letters_at = |at| letters.get(&at).map_or("", String::as_str);
        let shade = |at| match field.get(at) {
            Some(value) => scale.shade(value),
            None if grid[at].is_wall() => '#',
            None => ' ',
        };

        let mut lines = vec![heading(&self.puzzle)];
        if grid.cols() > 12 && grid.cols() <= style.width.unwrap_or(usize::MAX) {
            let tile = |at| match letters_at(at) {
                "" => Tile::plain(self.puzzle.symbol_at(at).unwrap_or_else(|| shade(at))),
                own if own.ends_with('*') => Tile::plain('*'),
                own => Tile::plain(own.parse().unwrap_or('+')),
            };
            lines.push(Board { rows: grid.rows(), cols: grid.cols(), tile }.as_map(style));
            if self.routes.len() > 1 {
                lines.push("+: on several routes".to_owned());
            }
        } else {
            let room = letters.values().map(String::len).max().unwrap_or(0);
            let tile = |at| {
                Tile::plain(format!(
                    "{}{}{:room$}",
                    label(&self.puzzle, at),
                    shade(at),
                    letters_at(at)
                ))
            };
            lines.push(Board { rows: grid.rows(), cols: grid.cols(), tile }.in_columns(style));
        }
        lines.push(format!("\n{}", scale.key(Style { color: false, ..style })));
        lines.extend(self.route_captions());
        if !self.marks.is_empty() {
            lines.push("*: marked".to_owned());
        }
        lines.extend(legend(&self.puzzle));
        lines.join("\n")
    }

    pub(crate) fn svg(&self) -> Result<String, DrawError> {
        let field = self.field();
        let picture = Picture::of(&self.puzzle)?.captioned(None);
        let scale = field.scale();
        let corner_numbers =
            self.heat.as_ref().map(|heat| move |at| heat.get(at).map(short_number));
        let picture = picture.shaded(
            |at| {
                field.get(at).map(|value| (format!("#{:x}", scale.color(value)), scale.ink(value)))
            },
            |at| corner_numbers.and_then(|number| number(at)),
        );
        let (width, height) = picture.cell_size();
        let mut lines: Vec<String> = self.route_captions().collect();
        if self.routes.iter().any(|route| !turns(route).is_empty()) {
            lines.push(picture::ORDER_CAPTION.to_owned());
        }
        if !self.marks.is_empty() {
            lines.push("A thick frame is a mark".to_owned());
        }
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

fn size(puzzle: &Puzzle) -> (usize, usize) {
    (puzzle.grid().rows(), puzzle.grid().cols())
}

/// A route with its arrows and its jumps. Each has a lane of its own, so that none hides another,
/// and one that comes back to a cell keeps to the right.
fn track(index: usize, route: &Replay, (width, height): (usize, usize)) -> Markup {
    let lane = (index as isize + 1) / 2 * if index % 2 == 1 { -5 } else { 5 };
    let steps: Vec<_> = route
        .steps()
        .filter(|step| step.direction().is_some() || step.arrival().is_none())
        .collect();
    let comes_back = steps.iter().map(Step::position).collect::<HashSet<_>>().len() < steps.len();
    let centre = |step: &Step| {
        let (x, y) = picture::corner(step.position(), width);
        ((x + width / 2) as isize + lane, (y + height / 2) as isize + lane)
    };
    let mut line = String::new();
    let mut heads = String::new();
    let mut jumps = String::new();
    for [from, to] in steps.array_windows() {
        let (x, y) = centre(from);
        let (next_x, next_y) = centre(to);
        let Some((down, right)) = to.direction().map(Move::offset) else {
            let bend_x = (x + next_x) / 2 + (next_y - y) / 4;
            let bend_y = (y + next_y) / 2 - (next_x - x) / 4;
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
