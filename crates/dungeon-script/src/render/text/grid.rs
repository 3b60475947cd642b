//! A rectangle of labels, aligned, perhaps with a route drawn through it.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use dungeon_core::{Move, Position, Replay};

use crate::render::Style;
use crate::render::wording::grave;

/// A grid with more rows than this shows only a few of them.
const MOST_ROWS: usize = 30;
const FEW_ROWS: usize = 13;

/// The indices below `count`, or the first and last few around a gap if there are more than `most`.
pub(crate) fn visible(count: usize, most: usize) -> Vec<Option<usize>> {
    if count <= most {
        return (0..count).map(Some).collect();
    }
    let each_end = (most.saturating_sub(1) / 2).max(1);
    (0..each_end).map(Some).chain([None]).chain((count - each_end..count).map(Some)).collect()
}

pub(crate) struct TextGrid<F> {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) label: F,
}

/// The part of a grid that is shown. `None` is a gap.
struct View {
    rows: Vec<Option<usize>>,
    cols: Vec<Option<usize>>,
    width: usize,
}

impl<F: Fn(Position) -> String> TextGrid<F> {
    /// `frame` is the room that a cell takes beside its label.
    fn view(&self, style: Style, frame: usize) -> View {
        let widest = |rows: &[Option<usize>], cols: &[Option<usize>]| {
            let labels =
                rows.iter().flat_map(|&row| cols.iter().map(move |&col| self.label_at(row, col)));
            labels.map(|label| label.chars().count()).max().unwrap_or(1)
        };
        let is_tall = style.width.is_some() && self.rows > MOST_ROWS;
        let rows = visible(self.rows, if is_tall { FEW_ROWS } else { usize::MAX });
        let most_cols = style.width.map_or(usize::MAX, |screen| {
            screen / (frame + widest(&rows, &visible(self.cols, screen)))
        });
        let cols = visible(self.cols, most_cols.max(3));
        View { width: widest(&rows, &cols), rows, cols }
    }

    fn label_at(&self, row: Option<usize>, col: Option<usize>) -> String {
        match (row, col) {
            (Some(row), Some(col)) => (self.label)(Position::new(row, col)),
            (Some(_), None) => "…".to_owned(),
            (None, _) => "⋮".to_owned(),
        }
    }

    /// Each line of `text` has its end.
    fn finish(&self, view: &View, mut text: String) -> String {
        if view.rows.contains(&None) || view.cols.contains(&None) {
            text += &*format!("({}×{}, shortened)", self.rows, self.cols);
        }
        text.truncate(text.trim_end().len());
        text
    }

    pub(crate) fn plain(&self, style: Style) -> String {
        let view = self.view(style, 1);
        let mut text = String::new();
        for &row in &view.rows {
            for (index, &col) in view.cols.iter().enumerate() {
                let _ = write!(text, "{:>1$}", self.label_at(row, col), view.width + index.min(1));
            }
            text.push('\n');
        }
        self.finish(&view, text)
    }

    /// The route's cells stand in brackets, with arrows between them.
    pub(crate) fn with_route(&self, replay: &Replay, style: Style) -> String {
        let view = self.view(style, 3);
        let exits = exits(replay, &view);
        let grave = grave(replay);
        let leaves = |at: Position, by| exits.get(&at).is_some_and(|moves| moves.contains(&by));
        // What stands between a cell and the next one to the right, or below.
        let link = |at: Position, onward: Move| {
            let (next, back, both) = match onward {
                Move::Right => (Position::new(at.row, at.col + 1), Move::Left, '↔'),
                _ => (Position::new(at.row + 1, at.col), Move::Up, '↕'),
            };
            let arrow = match (leaves(at, onward), leaves(next, back)) {
                (true, true) => both,
                (true, false) => onward.arrow(),
                (false, true) => back.arrow(),
                (false, false) => return " ".to_owned(),
            };
            style.accent(&arrow.to_string())
        };

        // What stands below and to the right of a cell, where two diagonals cross.
        let crossing = |Position { row, col }: Position| {
            let corners = [
                (0, 0, Move::DownRight),
                (1, 1, Move::UpLeft),
                (0, 1, Move::DownLeft),
                (1, 0, Move::UpRight),
            ];
            let taken = corners
                .into_iter()
                .filter(|&(down, right, by)| leaves(Position::new(row + down, col + right), by));
            let arrow = match Vec::from_iter(taken.map(|(.., by)| by))[..] {
                [] => return " ".to_owned(),
                [by] => by.arrow(),
                [Move::DownRight, Move::UpLeft] => '⤡',
                [Move::DownLeft, Move::UpRight] => '⤢',
                _ => '╳',
            };
            style.accent(&arrow.to_string())
        };

        let (mut lines, width) = (Vec::new(), view.width);
        for &row in &view.rows {
            let (mut cells, mut between) = (String::new(), String::new());
            for &col in &view.cols {
                let label = self.label_at(row, col);
                let Some(at) = row.zip(col).map(|(row, col)| Position::new(row, col)) else {
                    cells += &format!(" {label:>width$}  ");
                    between += &" ".repeat(width + 3);
                    continue;
                };
                cells += &if grave == Some(at) {
                    style.strong(&format!("†{label:>width$}†"))
                } else if exits.contains_key(&at) {
                    style.accent(&format!("[{label:>width$}]"))
                } else {
                    format!(" {label:>width$} ")
                };
                cells += &link(at, Move::Right);
                between += &format!("{:width$}{} {}", "", link(at, Move::Down), crossing(at));
            }
            lines.extend([cells, between]);
        }
        lines.pop();
        self.finish(&view, lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect())
    }
}

/// The moves by which the route leaves each of its cells that is in view.
fn exits(replay: &Replay, view: &View) -> HashMap<Position, Vec<Move>> {
    let rows: HashSet<_> = view.rows.iter().flatten().collect();
    let cols: HashSet<_> = view.cols.iter().flatten().collect();
    let mut exits: HashMap<_, Vec<_>> = HashMap::new();
    let onward = replay.steps().skip(1).map(|step| step.direction()).chain([None]);
    for (at, by) in replay.steps().map(|step| step.position()).zip(onward) {
        if rows.contains(&at.row) && cols.contains(&at.col) {
            exits.entry(at).or_default().extend(by);
        }
    }
    exits
}
