//! Tables and plots.

use std::io::{self, Write};
use std::sync::Arc;

use dungeon_core::counted;
use rhai::{Array, Dynamic, FuncRegistration, INT, Module};

use super::saving::no_json;
use super::showing::room_to_show;
use super::{Getter, Kind};
use crate::bindings::{OrFail, Outcome, convert, fail, make_room};
use crate::experiment::{Datum, Table};
use crate::render::plot::Plot;
use crate::render::{Style, csv, json, text};

pub(in crate::bindings) fn row(table: &Table, index: usize) -> Dynamic {
    convert::map(table.row(index).map(|(name, datum)| (name, convert::from_datum(datum))))
}

fn get_row(table: &mut Arc<Table>, index: INT) -> Outcome<Dynamic> {
    Ok(row(table, convert::index(index, table.len(), "row")?))
}

/// Rhai also calls the setter after a method, with the row as it was.
fn set_row(table: &mut Arc<Table>, index: INT, new: Dynamic) -> Outcome<()> {
    if super::equal(&get_row(table, index)?, &new)? {
        return Ok(());
    }
    Err(fail("a Table cannot be changed; change to_array(t), and make a new one with table(rows)"))
}

pub(super) fn register(module: &mut Module) {
    FuncRegistration::new_index_getter().set_into_module(module, get_row);
    FuncRegistration::new_index_setter().set_into_module(module, set_row);
    let len = |table: Arc<Table>| table.len() as INT;
    FuncRegistration::new("len").in_global_namespace().set_into_module(module, len);
    FuncRegistration::new("+").in_global_namespace().set_into_module(
        module,
        |t: Arc<Table>, u: Arc<Table>| {
            make_room::<Datum>((t.len() + u.len()) * (t.names().count() + u.names().count()))?;
            t.followed_by(&u).map(Arc::new).or_fail()
        },
    );
    module.set_iter(std::any::TypeId::of::<Arc<Table>>(), |table| {
        let table: Arc<Table> = table.cast();
        Box::new((0..table.len()).map(move |index| row(&table, index)))
    });
}

impl Kind for Arc<Table> {
    const NAME: &str = "Table";
    const PROPERTIES: &[(&str, Getter<Self>)] = &[
        ("len", |table| Ok((table.len() as INT).into())),
        ("columns", |table| Ok(table.names().map(Into::into).collect::<Array>().into())),
    ];
    const FORMATS: &[&str] = &["csv", "json", "jsonl"];

    fn show(&self, style: Style) -> Outcome<String> {
        room_to_show(4 * self.len() * (1 + self.names().count()), style)?;
        Ok(text::table(self, style))
    }

    fn summary(&self) -> String {
        counted(self.len(), "row")
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "csv" => csv::table(self, out),
            _ => json::table(self, format == "jsonl", out),
        }
    }

    fn items(&self) -> Option<Outcome<Array>> {
        let rows = || (0..self.len()).map(|index| row(self, index)).collect();
        Some(make_room::<[u8; 512]>(self.len()).map(|()| rows()))
    }
}

impl Kind for Arc<Plot> {
    const NAME: &str = "Plot";
    const FORMATS: &[&str] = &["svg", "png"];

    fn show(&self, style: Style) -> Outcome<String> {
        Ok(self.text(style))
    }

    fn summary(&self) -> String {
        self.title.clone()
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "svg" => out.write_all(self.svg()?.as_bytes()),
            "png" => self.write_png(out),
            _ => Err(no_json(Self::NAME)),
        }
    }
}
