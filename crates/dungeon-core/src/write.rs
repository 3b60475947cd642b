//! Grids and puzzles as text that [`Reader`](crate::Reader) reads back equal.
//!
//! Each form is a [`Display`], so that a large grid can stream to a file.

use std::fmt::{self, Display};

use crate::{Cell, Grid, Puzzle};

/// The version of the saved form of a puzzle.
pub(crate) const VERSION: i64 = 1;

impl Grid {
    /// A JSON array of rows, with `"#"` for a wall.
    pub fn json(&self) -> impl Display {
        fmt::from_fn(|f| {
            for (index, row) in self.iter_rows().enumerate() {
                f.write_str(if index == 0 { "[[" } else { "],[" })?;
                write_row(f, row, "\"#\"")?;
            }
            f.write_str("]]")
        })
    }

    /// A line of cells and commas for each row, with `#` for a wall.
    pub fn csv(&self) -> impl Display {
        fmt::from_fn(|f| {
            self.iter_rows().try_for_each(|row| {
                write_row(f, row, "#")?;
                f.write_str("\n")
            })
        })
    }
}

fn write_row(f: &mut fmt::Formatter<'_>, row: &[Cell], wall: &str) -> fmt::Result {
    for (index, cell) in row.iter().enumerate() {
        if index > 0 {
            f.write_str(",")?;
        }
        match cell.number() {
            Some(number) => write!(f, "{number}")?,
            None => f.write_str(wall)?,
        }
    }
    Ok(())
}

impl Puzzle {
    /// The saved form: a JSON object on one line.
    ///
    /// ```
    /// use dungeon_core::{Grid, Puzzle};
    ///
    /// let puzzle = Puzzle::from(Grid::from_numbers([[0, -3]])?);
    /// let saved = r#"{"version":1,"problem":"dungeon","grid":[[0,-3]]}"#;
    /// assert_eq!(puzzle.json().to_string(), saved);
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    pub fn json(&self) -> impl Display {
        fmt::from_fn(|f| {
            let (problem, grid) = (self.problem(), self.grid().json());
            write!(f, r#"{{"version":{VERSION},"problem":"{problem}","grid":{grid}"#)?;
            let expected = self.expected().map(|answer| ("expected", answer.to_json()));
            for (key, value) in self.rules().settings().map(|rule| rule.to_json()).chain(expected) {
                write!(f, r#","{key}":{value}"#)?;
            }
            f.write_str("}")
        })
    }
}
