//! A script's values as the entries of a table, and back.

use dungeon_core::BigCount;
use rhai::Dynamic;

use crate::experiments::table::Datum;
use crate::values::{describe, source_literal};

/// A value that a table can hold as it is.
pub(crate) fn datum(value: &Dynamic) -> Option<Datum> {
    (value.as_int().map(Datum::Int))
        .or_else(|_| value.as_float().map(Datum::Float))
        .or_else(|_| value.as_bool().map(Datum::Bool))
        .or_else(|_| value.as_unit().map(|()| Datum::Missing))
        .or_else(|_| value.as_char().map(Datum::text))
        .or_else(|_| value.as_immutable_string_ref().map(|text| Datum::text(text.as_str())))
        .ok()
        .or_else(|| value.read_lock::<BigCount>().map(|count| Datum::Count(count.clone().into())))
}

/// Any other value, such as a range, goes into a table as its code.
pub(crate) fn datum_or_text(value: &Dynamic) -> Datum {
    datum(value)
        .unwrap_or_else(|| Datum::text(source_literal(value).unwrap_or_else(|| describe(value))))
}

pub(crate) fn from_datum(datum: &Datum) -> Dynamic {
    match datum {
        Datum::Missing => Dynamic::UNIT,
        Datum::Bool(truth) => (*truth).into(),
        Datum::Int(int) => (*int).into(),
        Datum::Float(float) => (*float).into(),
        Datum::Text(text) => text.as_str().into(),
        Datum::Count(count) => Dynamic::from(BigCount::clone(count)),
    }
}
