//! An object for each row, in an array or one after another; or for each column, as pandas has it.

use std::collections::HashMap;

use dungeon_core::{Interrupt, Interrupted};
use serde_json::{Deserializer, Map, Value};

use super::ReadTableError;
use crate::experiments::table::json_entries::from_json;
use crate::experiments::table::spelling::value;
use crate::experiments::table::{Datum, Table};

/// A `.json` file, whose one object may be a whole table.
pub(super) fn read_document(
    text: &str,
    interrupt: &dyn Interrupt,
) -> Result<Table, ReadTableError> {
    let whole =
        text.trim_start().starts_with('{').then(|| text.parse::<Map<_, _>>().ok()).flatten();
    let Some(columns) = whole.filter(|members| {
        !members.is_empty() && members.values().all(|value| value.is_object() || value.is_array())
    }) else {
        return read(text, interrupt);
    };
    let labels =
        columns.values().next().and_then(Value::as_object).ok_or(ReadTableError::NotRecords)?;
    let labels: Vec<String> = labels.keys().cloned().collect();
    // With other labels, the object could as well have a member for each row.
    let index: Option<Vec<Datum>> =
        labels.iter().map(|label| value(label).filter(|datum| datum.number().is_some())).collect();
    let index = index.ok_or(ReadTableError::NotRecords)?;

    let mut named = Vec::new();
    let only_counts_rows = index.iter().zip(0..).all(|(label, row)| *label == Datum::Int(row));
    if !only_counts_rows {
        named.push(("index".to_owned(), index));
    }
    for (name, column) in columns {
        match column {
            Value::Object(cells) if cells.keys().eq(&labels) => {
                let data = cells.into_values().map(from_json).collect::<Result<_, _>>()?;
                named.push((name, data));
            }
            _ => return Err(ReadTableError::NotRecords),
        }
    }
    Ok(Table::from_columns(labels.len(), named)?)
}

pub(super) fn read(text: &str, interrupt: &dyn Interrupt) -> Result<Table, ReadTableError> {
    let mut columns = Vec::<(String, Vec<Datum>)>::new();
    let mut places = HashMap::new();
    let mut len = 0;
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
                columns[place].1.push(from_json(value)?);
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
