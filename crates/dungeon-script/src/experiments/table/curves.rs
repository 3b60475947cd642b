//! Turns columns of arrays, such as a sweep's learning curves, into a row for each item.

use super::{Compound, Datum, Table, TableError};

/// The name of the column that has each item's position in its array.
pub(crate) const INDEX: &str = "index";

impl Table {
    /// The table with the arrays in these columns spread over rows, if the columns hold any. With
    /// no names, the column is `value`. Where one array of a row is shorter, its items are missing.
    pub(crate) fn with_a_row_for_each_item(
        &self,
        names: &[&str],
    ) -> Result<Option<Self>, TableError> {
        let names = if names.is_empty() { &["value"] } else { names };
        let columns: Vec<&[Datum]> = names.iter().filter_map(|name| self.get(name)).collect();
        let mut rows = Vec::new();
        let mut indices = Vec::new();
        for row in 0..self.len {
            let longest = columns.iter().map(|data| items(&data[row]).len()).max().unwrap_or(0);
            rows.extend(std::iter::repeat_n(row, longest));
            indices.extend(0..longest);
        }
        if rows.is_empty() {
            return Ok(None);
        }

        let mut table = self.select(&rows);
        for (_, data) in table.columns.iter_mut().filter(|(name, _)| names.contains(&name.as_str()))
        {
            for (entry, &index) in data.iter_mut().zip(&indices) {
                *entry = items(entry).get(index).cloned().unwrap_or_default();
            }
        }
        table.add_column(INDEX, indices.iter().map(|&index| Datum::Int(index as i64)))?;
        Ok(Some(table))
    }
}

fn items(datum: &Datum) -> &[Datum] {
    match datum {
        Datum::Compound(compound) if let Compound::Array(items) = &**compound => items,
        _ => &[],
    }
}
