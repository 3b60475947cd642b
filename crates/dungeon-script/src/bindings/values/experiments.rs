//! Tables, plots, reports and worksheets.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use rhai::{Array, Dynamic, FuncRegistration, INT, Module};

use super::saving::json_line;
use super::{Content, Getter, Kind};
use crate::bindings::{OrFail, Outcome, convert, fail, make_room};
use crate::experiment::Table;
use crate::judge::Checked;
use crate::render::page::Worksheet;
use crate::render::plot::Plot;
use crate::render::{Style, counted, json, table, text};
use crate::runtime::runtime;

fn row(table: &Table, index: usize) -> Dynamic {
    convert::map(table.row(index).map(|(name, datum)| (name, convert::from_datum(datum))))
}

pub(super) fn register(module: &mut Module) {
    FuncRegistration::new_index_getter().set_into_module(
        module,
        |table: &mut Arc<Table>, index: INT| {
            convert::index(index, table.len, "row").map(|index| row(table, index))
        },
    );
    // Rhai also calls the setter after a method, with the row as it was.
    FuncRegistration::new_index_setter().set_into_module(module, |table: &mut Arc<Table>, index: INT, new: Dynamic| {
        match super::equal(&row(table, convert::index(index, table.len, "row")?), &new)? {
            true => Ok(()),
            false => Err(fail("a Table cannot be changed; change to_array(t), and make a new one with table(rows)")),
        }
    });
    FuncRegistration::new("len")
        .in_global_namespace()
        .set_into_module(module, |table: Arc<Table>| table.len as INT);
    module.set_iter(std::any::TypeId::of::<Arc<Table>>(), |table| {
        let table: Arc<Table> = table.cast();
        Box::new((0..table.len).map(move |index| row(&table, index)))
    });
}

fn streamed(
    table: &Arc<Table>,
    write: fn(&Table, &mut Formatter<'_>) -> fmt::Result,
) -> Outcome<Content> {
    let table = table.clone();
    Ok(Box::new(fmt::from_fn(move |f| write(&table, f))))
}

impl Kind for Arc<Table> {
    const NAME: &str = "Table";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("len", |table| Ok((table.len as INT).into())),
        ("columns", |table| Ok(table.names().map(Into::into).collect::<Array>().into())),
    ];
    const FORMATS: &[&str] = &["csv", "json", "jsonl"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(table::text(self, style))
    }

    fn summary(&self) -> String {
        counted(self.len, "row")
    }

    fn json(&self) -> Outcome<Content> {
        streamed(self, table::json)
    }

    fn saved(&self, format: &str) -> Outcome<Content> {
        match format {
            "csv" => streamed(self, table::csv),
            "jsonl" => streamed(self, table::json_lines),
            _ => json_line(self.json()),
        }
    }

    fn items(&self) -> Option<Outcome<Array>> {
        Some(
            make_room::<[u8; 512]>(self.len)
                .map(|()| (0..self.len).map(|index| row(self, index)).collect()),
        )
    }
}

impl Kind for Arc<Plot> {
    const NAME: &str = "Plot";
    const FORMATS: &[&str] = &["svg"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(self.text(style))
    }

    fn summary(&self) -> String {
        self.title.clone()
    }

    fn saved(&self, _format: &str) -> Outcome<Content> {
        Ok(Box::new(self.svg()))
    }
}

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
            Ok(convert::or_unit(
                checked
                    .report
                    .failure()
                    .map(|failure| Dynamic::from(failure.counterexample().clone())),
            ))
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
