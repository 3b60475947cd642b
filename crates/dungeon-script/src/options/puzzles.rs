//! The options that describe a puzzle: its rules, or an order for one.

use dungeon_core::{Answer, Change, Design, Format, Legend, Puzzle, Reader, Tuning};
use serde_json::Value;

use super::{OptionError, Options, Setting};

/// What a caller puts over a puzzle's own rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) rules: Vec<Change>,
    format: Option<Format>,
    pub(crate) legend: Option<Legend>,
    expected: Option<Answer>,
}

impl Overrides {
    pub(crate) fn keys() -> Vec<&'static str> {
        Change::keys().chain(["expected", "format", "legend"]).collect()
    }

    pub(crate) fn parse(options: &Options) -> Result<Self, OptionError> {
        let mut overrides = Self::default();
        // Most calls have none, and may come by the million.
        if options.iter().len() > 0 {
            options.allow_only("rule", &Self::keys())?;
        }
        for setting in options.iter() {
            match setting.key {
                "format" | "legend" if setting.value.is_null() => {}
                "format" => overrides.format = Some(setting.choice()?),
                "legend" => overrides.legend = Some(Legend::parse(setting.value)?),
                "expected" => {
                    overrides.expected = Some(setting.read("an answer", Answer::from_json)?)
                }
                key => overrides.rules.push(Change::parse(key, setting.value)?),
            }
        }
        if overrides.format.is_some() && overrides.legend.is_some() {
            return Err(OptionError::FormatWithLegend);
        }
        Ok(overrides)
    }

    pub(crate) fn reader(&self) -> Reader {
        Reader::default()
            .changes(self.rules.clone())
            .legend(self.legend.clone())
            .format(self.format)
    }

    pub(crate) fn with_expected(&self, puzzle: Puzzle) -> Puzzle {
        if self.expected.is_some() { puzzle.expecting(self.expected.clone()) } else { puzzle }
    }
}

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
    let numbers = |cells: Setting| {
        let each = |value: &Value| {
            value.as_array()?.iter().map(|cell| cell.as_i64().map(|cell| cell..=cell)).collect()
        };
        cells
            .range()
            .map(|range| vec![range])
            .or_else(|_| cells.read("a range or an array of whole numbers", each))
    };
    Ok(options.get("cells", numbers)?.into_iter().fold(tuning, Tuning::cells))
}
