//! Telling the labels of a table from its cells.

use crate::Grid;
use crate::grid::labels::FEWEST_LABELS;

/// What stands over the first row of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Header {
    #[default]
    None,
    /// A name for each column.
    Names,
    /// A name for each column but the first.
    NamesButOne,
    /// The rule of a Markdown table comes after the first row, which may so be a header.
    FirstRow,
}

/// "row" or "column", if the first one of the grid could be labels.
pub(super) fn counting_line(grid: &Grid, header: Header) -> Option<&'static str> {
    if grid.rows() < 2 || grid.cols() < 2 {
        return None;
    }
    let is_wide = grid.cols() >= FEWEST_LABELS || header == Header::FirstRow;
    let is_tall = grid.rows() >= FEWEST_LABELS || header == Header::NamesButOne;
    let has_names = matches!(header, Header::Names | Header::NamesButOne);

    let row_counts = grid.first_row_counts_from(0)
        || header == Header::FirstRow && grid.first_row_counts_from(1);
    let column_counts =
        grid.first_column_counts_from(0) || has_names && grid.first_column_counts_from(1);
    if is_wide && !has_names && row_counts {
        Some("row")
    } else if is_tall && column_counts {
        Some("column")
    } else {
        None
    }
}

/// Whether the first cell of a row is written with a `+`, which no label is.
pub(super) fn begins_with_plus(row: &str) -> bool {
    row.trim_start_matches([' ', '\t', ',', ';', '|', '"']).starts_with('+')
}
