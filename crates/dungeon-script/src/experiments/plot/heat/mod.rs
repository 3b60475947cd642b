//! Heat maps: of the cells of a grid, or of a table's means.

mod picture;
mod text;

use super::{Body, Plot, captions};
use crate::experiments::table::{Datum, Groups, Table, TableError};
use crate::render::rounding;
use crate::render::scale::{Field, Scale};

const MOST_MEANS: usize = 25_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Heat {
    field: Field,
    scale: Scale,
    /// From left to right, and from the top down.
    x: Side,
    y: Side,
    /// What the colours stand for.
    measure: String,
}

#[derive(Clone, Debug, PartialEq)]
struct Side {
    title: String,
    /// Without them, each line has its number.
    values: Option<Vec<Datum>>,
}

impl Heat {
    pub(super) fn titles(&mut self) -> [&mut String; 2] {
        [&mut self.x.title, &mut self.y.title]
    }
}

impl Side {
    fn label(&self, index: usize) -> String {
        let label = match self.values.as_ref().map(|values| &values[index]) {
            Some(Datum::Missing) => "()".to_owned(),
            // Fewer digits drop the noise of a sum such as 0.1 + 0.2.
            Some(Datum::Float(float)) => rounding::significant(*float, 10).to_string(),
            Some(value) => value.to_string(),
            None => index.to_string(),
        };
        label.chars().map(|c| if c.is_control() { ' ' } else { c }).take(24).collect()
    }

    /// The distinct values of a column, with numbers in order, and each row's place among them.
    fn of(table: &Table, name: &str, is_reversed: bool) -> Result<(Self, Vec<u32>), TableError> {
        let data = table.column(name)?;
        let Groups { mut of_row, firsts } = Groups::of_values(data);
        let mut order: Vec<_> = (0..firsts.len()).collect();
        let number = |&group: &usize| data[firsts[group]].number().unwrap_or(f64::INFINITY);
        order.sort_by(|a, b| number(a).total_cmp(&number(b)));
        if is_reversed {
            order.reverse();
        }
        let mut places = vec![0; order.len()];
        for (&group, place) in order.iter().zip(0..) {
            places[group] = place;
        }
        for group in &mut of_row {
            *group = places[*group as usize];
        }
        let values = order.into_iter().map(|group| data[firsts[group]].clone()).collect();
        Ok((Self { title: name.to_owned(), values: Some(values) }, of_row))
    }
}

impl Plot {
    pub(crate) fn heat_of_cells(field: Field, title: Option<&str>) -> Self {
        let [x, y] = ["column", "row"].map(|title| Side { title: title.to_owned(), values: None });
        let title =
            title.map_or_else(|| format!("Heat map, {}×{}", field.rows, field.cols), str::to_owned);
        Self {
            title,
            body: Body::Heat(Heat { scale: field.scale(), field, x, y, measure: String::new() }),
            captions: Vec::new(),
        }
    }

    /// As in any plot, `y` grows upward.
    pub(crate) fn heat_of_means(
        table: &Table,
        axes: [&str; 2],
        value: Option<&str>,
        title: Option<&str>,
    ) -> Result<Self, TableError> {
        let (name, data) = table.measured(value, &axes)?;
        let (x, across) = Side::of(table, axes[0], false)?;
        let (y, down) = Side::of(table, axes[1], true)?;
        let [rows, cols] = [&y, &x].map(|side| side.values.as_ref().map_or(0, Vec::len));
        if rows * cols > MOST_MEANS {
            return Err(TableError::TooManyValues(rows, cols));
        }
        let mut values = vec![0.0; rows * cols];
        let mut counts = vec![0u32; rows * cols];
        for ((datum, row), col) in data.iter().zip(down).zip(across) {
            if let Some(number) = datum.number().filter(|number| number.is_finite()) {
                let cell = row as usize * cols + col as usize;
                values[cell] += number;
                counts[cell] += 1;
            }
        }
        for (sum, &count) in values.iter_mut().zip(&counts) {
            *sum /= f64::from(count);
        }
        let drawn: usize = counts.iter().map(|&count| count as usize).sum();
        if drawn == 0 {
            return Err(TableError::NothingToDraw { column: name.to_owned() });
        }
        let pooled = table.pooled(&axes, name);
        let measure = if counts.iter().any(|&count| count > 1) {
            format!("mean {name}")
        } else {
            name.to_owned()
        };
        let field = Field { rows, cols, values };
        Ok(Self {
            title: title
                .map_or_else(|| format!("{name} by {} and {}", x.title, y.title), str::to_owned),
            captions: captions(table, name, &pooled, drawn),
            body: Body::Heat(Heat { scale: field.scale(), field, x, y, measure }),
        })
    }
}

/// Says so if blocks of cells are shown as one.
fn coarseness([high, wide]: [usize; 2]) -> Option<String> {
    (high * wide > 1).then(|| format!("Each spot is the mean of {high}×{wide} cells."))
}
