//! The options of `design` and `tune`.

use std::ops::RangeInclusive;

use dungeon_core::{Design, Tuning};

use crate::host::options::{OptionError, Options, Setting};

pub(crate) const DESIGN_KEYS: &[&str] =
    &["rows", "cols", "min_health", "problem", "cells", "one_route", "defeats"];

/// The order that a spec describes.
pub(crate) fn design(spec: &Options) -> Result<Design, OptionError> {
    spec.allow_only("demand", DESIGN_KEYS)?;
    let mut design = Design::new(
        spec.get("problem", Setting::choice)?.unwrap_or_default(),
        spec.require("rows", Setting::count)?,
        spec.require("cols", Setting::count)?,
        spec.require("min_health", Setting::range)?,
    );
    if let Some(cells) = spec.get("cells", Setting::range)? {
        design = design.cells(cells);
    }
    for name in spec.get("defeats", Setting::names)?.unwrap_or_default() {
        design = design.defeats(name.parse()?);
    }
    Ok(design.one_route(spec.get("one_route", Setting::truth)?.unwrap_or(false)))
}

pub(crate) const TUNING_KEYS: &[&str] = &["min_health", "fixed", "cells"];

/// The tuning that some options describe, apart from what is `fixed`.
pub(crate) fn tuning(options: &Options) -> Result<Tuning, OptionError> {
    options.allow_only("option", TUNING_KEYS)?;
    let tuning = Tuning::new(options.require("min_health", Setting::range)?);
    Ok(match options.get("cells", allowed_cells)? {
        Some(cells) => tuning.cells(cells),
        None => tuning,
    })
}

/// A range, or an array of numbers, as a list of ranges.
fn allowed_cells(cells: Setting) -> Result<Vec<RangeInclusive<i64>>, OptionError> {
    if let Ok(range) = cells.range() {
        return Ok(vec![range]);
    }
    cells.read("a range or an array of whole numbers", |value| {
        value.as_array()?.iter().map(|cell| cell.as_i64().map(|cell| cell..=cell)).collect()
    })
}
