//! Rows and columns that count up, as the labels do that pandas and R add to a table.

use super::{Cell, Grid};

/// Fewer numbers than this count up too often by chance.
pub(crate) const FEWEST_LABELS: usize = 3;

impl Grid {
    /// Whether the first row is `first`, `first + 1` and so on.
    pub(crate) fn first_row_counts_from(&self, first: i32) -> bool {
        counts_from(first, self.row(0).iter().copied())
    }

    /// Whether the first column is `first`, `first + 1` and so on.
    pub(crate) fn first_column_counts_from(&self, first: i32) -> bool {
        counts_from(first, self.iter_rows().map(|row| row[0]))
    }

    /// Whether the first row or column could be taken for labels in a table without a header.
    pub(crate) fn resembles_labels(&self) -> bool {
        if self.rows() < 2 || self.cols() < 2 {
            return false;
        }
        self.cols() >= FEWEST_LABELS && self.first_row_counts_from(0)
            || self.rows() >= FEWEST_LABELS && self.first_column_counts_from(0)
    }
}

fn counts_from(first: i32, cells: impl Iterator<Item = Cell>) -> bool {
    cells.zip(first..).all(|(cell, number)| cell.number() == Some(number))
}
