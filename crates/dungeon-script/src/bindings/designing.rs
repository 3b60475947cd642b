//! Puzzles to order, and sheets of them.

use std::sync::Arc;

use dungeon_core::{Design, Problem, Puzzle};
use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::Value;

use super::puzzles::to_puzzle;
use super::{OrFail, Outcome, convert};
use crate::render::page::Worksheet;
use crate::request::{OptionError, Options, required, settings};
use crate::runtime::runtime;

pub(super) const SPEC_KEYS: &[&str] =
    &["rows", "cols", "min_health", "problem", "cells", "one_route", "defeats"];
pub(super) const SHEET_KEYS: &[&str] = &["title", "key"];

fn order(spec: &Options) -> Result<Design, OptionError> {
    let given: Vec<_> =
        settings("demand", spec, SPEC_KEYS)?.filter(|setting| !setting.value.is_null()).collect();
    let problem = given
        .iter()
        .find(|setting| setting.key == "problem")
        .map_or(Ok(Problem::Dungeon), |problem| Ok::<_, OptionError>(problem.text()?.parse()?))?;
    let (rows, cols) = (required(spec, "rows")?.count()?, required(spec, "cols")?.count()?);
    let design = Design::new(problem, rows, cols, required(spec, "min_health")?.range()?);
    given.into_iter().try_fold(design, |design, setting| match setting.key {
        "cells" => Ok(design.cells(setting.range()?)),
        "one_route" => Ok(design.one_route(setting.read("true or false", Value::as_bool)?)),
        "defeats" => setting
            .names()?
            .into_iter()
            .try_fold(design, |design, name| Ok(design.defeats(name.parse()?))),
        _ => Ok(design),
    })
}

#[export_module]
pub(super) mod functions {
    /// A Puzzle made to order, and verified by the solvers.
    ///
    /// The spec has `rows`, `cols` and `min_health` (a number or a range), and may have `problem`
    /// (`"dungeon"` or `"safe_walk"`), `cells` (by default `-9..=9`), `one_route`, and `defeats`
    /// (the mistakes that must get the least health wrong).
    ///
    /// ```text
    /// >> let p = design(#{rows: 6, cols: 6, min_health: 12, one_route: true, defeats: ["greedy"]});
    /// >> [min_health(p), surviving_routes(p), mistaken_answer("greedy", p) > 12]
    /// [12, 1, true]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn design(spec: Map) -> Outcome<Puzzle> {
        let (order, runtime) = (order(&convert::options(&spec)?).or_fail()?, runtime());
        runtime.draw(|random| order.build(random, runtime.guard())).or_fail()
    }

    /// A Worksheet, which saves as a page that prints well. The options are its `title`, and
    /// `key`: the answers follow on pages of their own unless that is false.
    ///
    /// ```text
    /// >> let sheet = worksheet([[[0, -3], [-10, 0]]], #{title: "Week 3"});
    /// >> save(sheet, "week3.html")
    /// >> sheet
    /// Worksheet "Week 3": 1 puzzle and a key; save it as .html
    /// ```
    #[rhai_fn(return_raw)]
    pub fn worksheet(puzzles: Array) -> Outcome<Arc<Worksheet>> {
        worksheet_with(puzzles, Map::new())
    }

    #[rhai_fn(name = "worksheet", return_raw)]
    pub fn worksheet_with(puzzles: Array, options: Map) -> Outcome<Arc<Worksheet>> {
        let puzzles = puzzles.iter().map(|p| to_puzzle(p, &[])).collect::<Outcome<_>>()?;
        let mut sheet = Worksheet { title: "Grid puzzles".to_owned(), has_key: true, puzzles };
        for setting in settings("option", &convert::options(&options)?, SHEET_KEYS).or_fail()? {
            match setting.key {
                "title" => sheet.title = setting.text().or_fail()?.to_owned(),
                _ => sheet.has_key = setting.read("true or false", Value::as_bool).or_fail()?,
            }
        }
        Ok(Arc::new(sheet))
    }
}
