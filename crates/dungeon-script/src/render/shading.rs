//! A puzzle whose cells are shaded by size, with several routes and marks on it.

use std::collections::{HashMap, HashSet};

use dungeon_core::{Position, Puzzle, Replay, counted};
use maud::{Markup, html};

use super::Style;
use super::picture::{self, DrawError, Picture};
use super::scale::{COLORS, Field, spelt};
use super::text::{TextGrid, label};
use super::wording::{fate, heading, legend, symbol};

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
                None => self.puzzle.object_at(at).map_or_else(|| shade(at), symbol),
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
        let lines = Vec::from_iter(self.named_routes().map(|(_, line)| line).chain(marks));
        let over = html! {
            @for (index, route) in self.routes.iter().enumerate() {
                (stroke(index, &path(index, route, (width, height))))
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

/// Each route has a lane of its own, so that none hides another.
fn path(index: usize, route: &Replay, (width, height): (usize, usize)) -> String {
    let lane = (index as isize + 1) / 2 * if index % 2 == 1 { -5 } else { 5 };
    let point = |step: dungeon_core::Step| {
        let (x, y) = picture::corner(step.position(), width);
        let command = if step.arrival().is_some() { 'L' } else { 'M' };
        format!(
            "{command}{} {}",
            (x + width / 2).saturating_add_signed(lane),
            (y + height / 2).saturating_add_signed(lane)
        )
    };
    route.steps().map(point).collect()
}

/// A route's line, edged with white so that it shows on any shade.
fn stroke(index: usize, path: &str) -> Markup {
    html! {
        g fill="none" stroke-linejoin="round" {
            path d=(path) stroke="#fff" stroke-width="5" {}
            path d=(path) stroke=(COLORS[(index + 6) % COLORS.len()]) stroke-width="3" stroke-dasharray=(DASHES[index % DASHES.len()]) {}
        }
    }
}
