use dungeon_core::Design;

use super::{OptionError, Options, Setting};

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
