//! An object for each row, in an array or one after another; or for each column, as pandas has it.

use std::collections::HashMap;

use dungeon_core::{Interrupt, Interrupted};
use serde_json::{Deserializer, Map, Value};

use super::ReadTableError;
use crate::experiments::table::{Datum, Table};

/// A `.json` file, whose one object may be a whole table.
pub(super) fn read_document(
    text: &str,
    note: &dyn Fn(String),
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
    let labels = Vec::from_iter(labels.keys().cloned());
    let are_numbers = labels.iter().all(|label| label.parse::<u64>().is_ok());
    if labels.iter().zip(0u64..).any(|(label, row)| label.parse() != Ok(row)) && are_numbers {
        note("the rows' labels were left out; to keep them, save df.reset_index()".to_owned());
    }
    let column = |(name, value)| match value {
        Value::Object(cells) if are_numbers && cells.keys().eq(&labels) => {
            Ok((name, cells.into_values().map(datum).collect()))
        }
        _ => Err(ReadTableError::NotRecords),
    };
    Ok(Table::from_columns(
        labels.len(),
        columns.into_iter().map(column).collect::<Result<_, _>>()?,
    )?)
}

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
