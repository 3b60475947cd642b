//! A route on a picture, with the number that each step leaves on its cell.

use std::collections::{BTreeMap, HashMap};

use dungeon_core::{Move, Position, Replay};
use maud::{Markup, html};

use super::{HEIGHT, corner, minus, place};
use crate::render::wording::turns;

/// For each cell entered: its frame, the arrow that led in, and the number after it.
pub(super) fn draw(replay: &Replay, visits: &[Visit], width: usize) -> Markup {
    let befores = [None].into_iter().chain(replay.steps().map(|step| Some(step.position())));
    let fatal = replay.fatal_step().unwrap_or(usize::MAX);
    html! {
        @for (index, (step, before)) in replay.steps().zip(befores).enumerate() {
            g.step.fatal[index == fatal].unwalked[index > fatal]
                transform=(place(step.position(), width))
            {
                rect width=(width) height=(HEIGHT) rx="5" {}
                @if let Some(by) = step.direction() { path d=(arrow(by, width)) {} }
                @if let Some(from) = before.filter(|_| step.is_teleport()) {
                    path.teleport d=(leap(from, step.position(), width)) {}
                }
                @if let Some(visit) = visits.get(index).filter(|visit| visit.width() > 0) {
                    text x=(width - 4 - visit.inset) y=(HEIGHT - 4) { (visit.label) }
                }
                @if index == fatal { text.grave x=(width - 3) y="14" { "†" } }
            }
        }
    }
}

/// Numbers, in order, the cells at which a route turns back or jumps.
pub(crate) fn order(replay: &Replay, width: usize, color: &str, lane: usize) -> Markup {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for ((at, _), number) in turns(replay).into_iter().zip(1usize..) {
        cells.entry(at).or_default().push(number.to_string());
    }
    let y = 13 * lane as isize - 6;
    html! {
        @for (&at, numbers) in &cells {
            @let label = numbers.join(" ");
            @let wide = 7 + 6 * label.len();
            g.turn transform=(place(at, width)) {
                rect x=(width as isize + 4 - wide as isize) y=(y) width=(wide) height="13" rx="6.5" fill=(color) {}
                text x=(width as isize + 4 - wide as isize / 2) y=(y + 10) { (label) }
            }
        }
    }
}

/// The small number that a step leaves on its cell.
#[derive(Default)]
pub(super) struct Visit {
    label: String,
    /// The room that the numbers of later visits take, to its right.
    pub(super) inset: usize,
}

impl Visit {
    pub(super) fn width(&self) -> usize {
        7 * self.label.chars().count()
    }
}

/// One for each step that the knight lives to take. A cell has room for its last few.
pub(super) fn visits(replay: &Replay) -> Vec<Visit> {
    const MOST: usize = 4;
    let steps: Vec<_> = replay.steps_alive().collect();
    // For each cell, the number of its later visits and the room that they take.
    let mut later: HashMap<Position, (usize, usize)> = HashMap::new();
    let mut visits = Vec::new();
    for step in steps.iter().rev() {
        let (count, inset) = later.entry(step.position()).or_default();
        let label = match *count {
            0 => minus(step.after()),
            1..MOST => minus(step.after()) + "›",
            MOST => "…".to_owned(),
            _ => {
                visits.push(Visit::default());
                continue;
            }
        };
        let visit = Visit { label, inset: *inset };
        *count += 1;
        *inset += visit.width();
        visits.push(visit);
    }
    visits.reverse();
    visits
}

/// An arrowhead in the gap before a cell. Left and up keep to one side, clear of the way out.
fn arrow(by: Move, width: usize) -> String {
    let x = width / 2;
    let y = HEIGHT / 2;
    match by {
        Move::Right => format!("M0 {y}l-9 -6v12z"),
        Move::Down => format!("M{x} 0l-6 -9h12z"),
        Move::Left => format!("M{width} {}l9 -6v12z", y - 12),
        Move::Up => format!("M{} {HEIGHT}l-6 9h12z", x - 12),
        _ => {
            let (down, right) = by.offset();
            let x = if right > 0 { 1 } else { width - 1 };
            let y = if down > 0 { 1 } else { HEIGHT - 1 };
            format!("M{x} {y}l{} {}l{} {}z", -12 * right, -3 * down, 9 * right, -9 * down)
        }
    }
}

/// A curve to a cell from the teleporter that led there.
fn leap(from: Position, to: Position, width: usize) -> String {
    let (from_x, from_y) = corner(from, width);
    let (to_x, to_y) = corner(to, width);
    let x = from_x as isize - to_x as isize;
    let y = from_y as isize - to_y as isize;
    format!("M{} {HEIGHT}q{} {} {x} {y}", width / 4, x / 2, y / 2 + 14)
}
