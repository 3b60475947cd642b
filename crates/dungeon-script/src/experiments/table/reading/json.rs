//! An object for each row: in an array, or one after another.

use std::collections::HashMap;

use dungeon_core::{Interrupt, Interrupted};
use serde_json::{Deserializer, Value};

use super::ReadTableError;
use crate::experiments::table::{Datum, Table};

pub(super) fn read(text: &str, interrupt: &dyn Interrupt) -> Result<Table, ReadTableError> {
    let (mut columns, mut places, mut len) =
        (Vec::<(String, Vec<Datum>)>::new(), HashMap::new(), 0);
    for value in Deserializer::from_str(text).into_iter() {
        let rows = match value? {
            Value::Array(rows) => rows,
            row => vec![row],
        };
        for row in rows {
            let Value::Object(members) = row else { return Err(ReadTableError::NotAnObject(len)) };
            for (name, value) in members {
                let place = *places.entry(name).or_insert_with_key(|name| {
                    columns.push((name.clone(), Vec::new()));
                    columns.len() - 1
                });
                columns[place].1.resize(len, Datum::Missing);
                columns[place].1.push(datum(value));
            }
            len += 1;
            if interrupt.should_stop() {
                return Err(Interrupted.into());
            }
        }
    }
    columns.iter_mut().for_each(|(_, data)| data.resize(len, Datum::Missing));
    Ok(Table::from_columns(len, columns)?)
}

fn datum(value: Value) -> Datum {
    match value {
        Value::String(text) => Datum::big_count(&text).unwrap_or_else(|| Datum::text(text)),
        other => Datum::from_json(other).unwrap_or_else(|nested| Datum::text(nested.to_string())),
    }
}
