//! Worksheets, and the reports of checks.

use std::sync::Arc;

use rhai::Dynamic;

use super::{Content, Getter, Kind};
use crate::bindings::{OrFail, Outcome, convert};
use crate::judge::Checked;
use crate::render::page::Worksheet;
use crate::render::{Style, counted, json, text};
use crate::runtime::runtime;

impl Kind for Arc<Worksheet> {
    const NAME: &str = "Worksheet";
    const FORMATS: &[&str] = &["html"];

    fn show(&self, _style: Style) -> Outcome<String> {
        let key = if self.has_key { " and a key" } else { "" };
        Ok(format!("Worksheet {:?}: {}{key}; save it as .html", self.title, self.summary()))
    }

    fn summary(&self) -> String {
        counted(self.puzzles.len(), "puzzle")
    }

    fn saved(&self, _format: &str) -> Outcome<Content> {
        Ok(Box::new(self.page(runtime().guard()).or_fail()?))
    }
}

fn field(checked: &Checked, name: &str) -> Outcome<Dynamic> {
    Ok(convert::from_json(json::report(checked)[name].take()))
}

impl Kind for Arc<Checked> {
    const NAME: &str = "Report";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("passed", |checked| field(checked, "passed")),
        ("cases", |checked| field(checked, "cases")),
        ("failure", |checked| field(checked, "failure")),
        ("counterexample", |checked| {
            let case = checked.report.failure().map(|failure| failure.counterexample().clone());
            Ok(convert::or_unit(case.map(Dynamic::from)))
        }),
        ("expected", |checked| field(checked, "expected")),
        ("got", |checked| field(checked, "got")),
        ("mistake", |checked| field(checked, "mistake")),
        ("error", |checked| field(checked, "error")),
        ("repeatable", |checked| field(checked, "repeatable")),
        ("seed", |checked| field(checked, "seed")),
    ];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(text::report(self, style))
    }

    fn summary(&self) -> String {
        self.report.failure().map_or("passed", |failure| failure.reply().kind()).to_owned()
    }

    fn json(&self) -> Outcome<Content> {
        Ok(Box::new(json::report(self)))
    }
}
