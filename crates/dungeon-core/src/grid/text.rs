//! Grids as text. Each form is a [`Display`], so that a large grid can stream to a file.

use std::fmt::{self, Display};

use super::{Cell, Grid};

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
    ///
    /// If the first row or column counts 0, 1, 2, the first cell is written `+0`. That is still a
    /// number to other programs, and it tells the reader that these are not labels.
    pub fn csv(&self) -> impl Display {
        fmt::from_fn(|f| {
            if self.resembles_labels() {
                f.write_str("+")?;
            }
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
