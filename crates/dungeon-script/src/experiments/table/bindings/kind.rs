//! A Table as a script's value.

use std::io::{self, Write};
use std::sync::Arc;

use dungeon_core::counted;
use rhai::{Array, Dynamic, FuncRegistration, INT, Module};

use super::data;
use crate::experiments::table::{Compound, Datum, Table, aligned, writing};
use crate::render::Style;
use crate::strict::as_record;
use crate::values::{Getter, Kind, OrFail, Outcome, convert, fail, make_room, room_to_show};

pub(super) fn row(table: &Table, index: usize) -> Dynamic {
    as_record(convert::map(table.row(index).map(|(name, datum)| (name, data::from_datum(datum)))))
}

fn get_row(table: &mut Arc<Table>, index: INT) -> Outcome<Dynamic> {
    Ok(row(table, convert::index(index, table.len(), "row")?))
}

/// Rhai also calls the setter after a method, with the row as it was.
fn set_row(table: &mut Arc<Table>, index: INT, new: Dynamic) -> Outcome<()> {
    let index = convert::index(index, table.len(), "row")?;
    let old = table.row(index).map(|(name, datum)| (name.to_owned(), datum.clone()));
    let old = Datum::from(Compound::Map(old.collect()));
    // Keys are compared, since NaN does not equal itself.
    if data::datum(&new).is_ok_and(|new| new.key() == old.key()) {
        return Ok(());
    }
    Err(fail("a Table cannot be changed; change to_array(t), and make a new one with table(rows)"))
}

pub(crate) fn register_operators(module: &mut Module) {
    FuncRegistration::new_index_getter().set_into_module(module, get_row);
    FuncRegistration::new_index_setter().with_purity(true).set_into_module(module, set_row);
    let len = |table: Arc<Table>| table.len() as INT;
    FuncRegistration::new("len").in_global_namespace().set_into_module(module, len);
    FuncRegistration::new("+").in_global_namespace().set_into_module(
        module,
        |t: Arc<Table>, u: Arc<Table>| {
            make_room::<Datum>((t.len() + u.len()) * (t.names().count() + u.names().count()))?;
            t.joined(&u).map(Arc::new).or_fail()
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
        Ok(aligned(self, style))
    }

    fn summary(&self) -> String {
        counted(self.len(), "row")
    }

    fn write(&self, format: &str, out: &mut dyn Write) -> io::Result<()> {
        match format {
            "csv" => writing::csv(self, out),
            _ => writing::json(self, format == "jsonl", out),
        }
    }

    fn items(&self) -> Option<Outcome<Array>> {
        let rows = || (0..self.len()).map(|index| row(self, index)).collect();
        Some(make_room::<[u8; 512]>(self.len()).map(|()| rows()))
    }
}
