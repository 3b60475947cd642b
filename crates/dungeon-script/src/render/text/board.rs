//! The one renderer of boards as text.
//!
//! A caller says what each cell shows, as a [`Tile`]. A [`Layout`] says which rows and columns are
//! in view, and how wide a cell is. Grids, tables, maps and the screen of a game differ only in
//! those.

use std::ops::Range;

use dungeon_core::{Position, Replay};
use unicode_width::UnicodeWidthStr;

use super::arrows::Arrows;
use crate::render::Style;
use crate::render::elision::visible;
use crate::render::wording::grave;

/// In a terminal, a board with more rows than this shows only [`FEW_ROWS`] of them.
const MOST_ROWS: usize = 30;
const FEW_ROWS: usize = 13;

/// What one cell shows.
pub(crate) struct Tile {
    pub(crate) text: String,
    pub(crate) paint: anstyle::Style,
}

impl Tile {
    pub(crate) fn plain(text: impl ToString) -> Self {
        Self::painted(text, anstyle::Style::new())
    }

    pub(crate) fn painted(text: impl ToString, paint: anstyle::Style) -> Self {
        Self { text: text.to_string(), paint }
    }
}

/// The part of a board that is in view, and its spacing.
pub(crate) struct Layout {
    /// `None` stands for rows that are left out.
    rows: Vec<Option<usize>>,
    cols: Vec<Option<usize>>,
    /// Each tile is right-aligned in this many columns of the screen.
    cell_width: usize,
    /// What is written between two tiles.
    separator: &'static str,
}

impl Layout {
    /// A rectangle of cells, with nothing between them.
    pub(crate) fn window(rows: Range<usize>, cols: Range<usize>, cell_width: usize) -> Self {
        let rows = rows.map(Some).collect();
        let cols = cols.map(Some).collect();
        Self { rows, cols, cell_width, separator: "" }
    }
}

/// A rectangle of tiles, which are asked for only if they are in view.
pub(crate) struct Board<F> {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) tile: F,
}

impl<F: Fn(Position) -> Tile> Board<F> {
    /// A line of text for each row in view.
    pub(crate) fn lines(&self, layout: &Layout, style: Style) -> Vec<String> {
        let mut lines = Vec::new();
        for &row in &layout.rows {
            let mut line = String::new();
            for (index, &col) in layout.cols.iter().enumerate() {
                if index > 0 {
                    line += layout.separator;
                }
                let tile = self.tile_at(row, col);
                let text = padded(&tile.text, layout.cell_width);
                line += &if style.color { style.paint(tile.paint, &text) } else { text };
            }
            lines.push(line);
        }
        lines
    }

    /// The whole board, as a map with one character for each cell.
    pub(crate) fn as_map(&self, style: Style) -> String {
        let layout = Layout::window(0..self.rows, 0..self.cols, 1);
        self.finish(&layout, self.lines(&layout, style))
    }

    /// The board in aligned columns, shortened to fit a terminal.
    pub(crate) fn in_columns(&self, style: Style) -> String {
        let layout = self.fitted(style, 1);
        self.finish(&layout, self.lines(&layout, style))
    }

    /// The board in aligned columns, with the route's cells in brackets and arrows between them.
    pub(crate) fn with_route(&self, replay: &Replay, style: Style) -> String {
        let layout = self.fitted(style, 3);
        let width = layout.cell_width;
        let arrows =
            Arrows::of(replay, |at| is_in(&layout.rows, at.row) && is_in(&layout.cols, at.col));
        let grave = grave(replay);
        let accented = |arrow: Option<char>| match arrow {
            Some(arrow) => style.accent(&arrow.to_string()),
            None => " ".to_owned(),
        };

        let mut lines = Vec::new();
        for &row in &layout.rows {
            let mut cells = String::new();
            let mut below = String::new();
            for &col in &layout.cols {
                let label = padded(&self.tile_at(row, col).text, width);
                let (Some(row), Some(col)) = (row, col) else {
                    cells += &format!(" {label}  ");
                    below += &" ".repeat(width + 3);
                    continue;
                };
                let at = Position::new(row, col);
                cells += &if grave == Some(at) {
                    style.strong(&format!("†{label}†"))
                } else if arrows.visits(at) {
                    style.accent(&format!("[{label}]"))
                } else {
                    format!(" {label} ")
                };
                cells += &accented(arrows.right_of(at));
                below += &" ".repeat(width);
                below +=
                    &format!("{} {}", accented(arrows.below(at)), accented(arrows.at_corner(at)));
            }
            lines.push(cells);
            lines.push(below);
        }
        lines.pop();
        self.finish(&layout, lines)
    }

    /// As much of the board as fits the screen, if each cell takes `frame` columns beside its text.
    fn fitted(&self, style: Style, frame: usize) -> Layout {
        let is_tall = style.width.is_some() && self.rows > MOST_ROWS;
        let rows = visible(self.rows, if is_tall { FEW_ROWS } else { usize::MAX });
        let most_cols = match style.width {
            Some(screen) => screen / (frame + self.widest(&rows, &visible(self.cols, screen))),
            None => usize::MAX,
        };
        let cols = visible(self.cols, most_cols.max(3));
        Layout { cell_width: self.widest(&rows, &cols), rows, cols, separator: " " }
    }

    fn widest(&self, rows: &[Option<usize>], cols: &[Option<usize>]) -> usize {
        let mut widest = 1;
        for &row in rows {
            for &col in cols {
                widest = widest.max(self.tile_at(row, col).text.width());
            }
        }
        widest
    }

    fn tile_at(&self, row: Option<usize>, col: Option<usize>) -> Tile {
        match (row, col) {
            (Some(row), Some(col)) => (self.tile)(Position::new(row, col)),
            (Some(_), None) => Tile::plain("…"),
            (None, _) => Tile::plain("⋮"),
        }
    }

    /// Joins the lines, and says so if some of the board was left out.
    fn finish(&self, layout: &Layout, mut lines: Vec<String>) -> String {
        for line in &mut lines {
            line.truncate(line.trim_end().len());
        }
        if layout.rows.contains(&None) || layout.cols.contains(&None) {
            lines.push(format!("({}×{}, shortened)", self.rows, self.cols));
        }
        lines.join("\n")
    }
}

/// Whether a row or column is in view. Those in view are the first and last few, or else all.
fn is_in(shown: &[Option<usize>], index: usize) -> bool {
    shown.get(index) == Some(&Some(index)) || shown.contains(&Some(index))
}

fn padded(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}
