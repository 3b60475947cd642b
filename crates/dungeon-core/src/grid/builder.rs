use super::{Cell, Grid, GridError};
use crate::memory;

/// Collects a [`Grid`] of unknown height, a row at a time.
#[derive(Clone, Debug, Default)]
pub struct GridBuilder {
    rows: usize,
    cols: usize,
    cells: Vec<Cell>,
}

impl GridBuilder {
    /// Adds a row, which must be as wide as those before it.
    pub fn push_row(&mut self, row: &[Cell]) -> Result<(), GridError> {
        if self.rows > 0 && row.len() != self.cols {
            return Err(GridError::Ragged {
                row: self.rows,
                found: row.len(),
                expected: self.cols,
            });
        }
        Grid::area(self.rows + 1, row.len())?;
        memory::reserve(&mut self.cells, row.len())?;
        self.cells.extend_from_slice(row);
        (self.rows, self.cols) = (self.rows + 1, row.len());
        Ok(())
    }

    /// The grid of the rows so far.
    pub fn finish(mut self) -> Result<Grid, GridError> {
        Grid::area(self.rows, self.cols)?;
        self.cells.shrink_to_fit();
        Ok(Grid::from_cells(self.cols, self.cells))
    }
}
