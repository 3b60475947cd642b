//! One entry of a table.

use std::fmt;
use std::sync::Arc;

use dungeon_core::{Answer, BigCount};
use serde_json::Value;

use super::Compound;

/// One entry of a table. It is two words, so that a million rows stay small.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Datum {
    #[default]
    Missing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<String>),
    Count(Arc<BigCount>),
    Compound(Arc<Compound>),
}

/// The same for two entries that are the same value, such as 1 and 1.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key<'a> {
    Missing,
    Bool(bool),
    Whole(i64),
    Bits(u64),
    Text(&'a str),
    Count(&'a BigCount),
    Compound(&'a Compound),
}

impl Datum {
    pub(crate) fn key(&self) -> Key<'_> {
        match *self {
            Self::Missing => Key::Missing,
            Self::Bool(truth) => Key::Bool(truth),
            Self::Int(int) => Key::Whole(int),
            Self::Float(float) if float.fract() == 0.0 && float.abs() < i64::MAX as f64 => {
                Key::Whole(float as i64)
            }
            Self::Float(float) => {
                Key::Bits(if float.is_nan() { f64::NAN } else { float }.to_bits())
            }
            Self::Text(ref text) => Key::Text(text),
            Self::Count(ref count) => Key::Count(count),
            Self::Compound(ref compound) => Key::Compound(compound),
        }
    }

    /// A count that is too large for an integer, from its digits.
    pub(crate) fn big_count(digits: &str) -> Option<Self> {
        match Answer::from_json(&digits.into())
            .filter(|_| digits.bytes().all(|digit| digit.is_ascii_digit()))?
        {
            Answer::Big(count) => Some(Self::Count(count.into())),
            _ => None,
        }
    }

    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(Arc::new(text.into()))
    }

    /// A bool counts as 1 or 0, and "not a number" as missing.
    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Bool(truth) => Some(u8::from(truth).into()),
            Self::Int(int) => Some(int as f64),
            Self::Float(float) if !float.is_nan() => Some(float),
            Self::Count(ref count) => Some(count.to_f64()),
            _ => None,
        }
    }

    /// Reads any JSON value but an array or an object.
    pub(crate) fn from_json(value: Value) -> Option<Self> {
        match value {
            Value::Null => Some(Self::Missing),
            Value::Bool(truth) => Some(Self::Bool(truth)),
            Value::String(text) => Some(Self::text(text)),
            other => other.as_i64().map(Self::Int).or(other.as_f64().map(Self::Float)),
        }
    }

    /// The entry as a JSON value that is no array or object. A compound one becomes its text.
    pub(crate) fn to_json(&self) -> Value {
        match self {
            Self::Missing => Value::Null,
            Self::Bool(truth) => (*truth).into(),
            Self::Int(int) => (*int).into(),
            Self::Float(float) => (*float).into(),
            Self::Text(_) | Self::Count(_) | Self::Compound(_) => self.to_string().into(),
        }
    }
}

impl From<Compound> for Datum {
    fn from(compound: Compound) -> Self {
        Self::Compound(Arc::new(compound))
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => Ok(()),
            Self::Bool(truth) => truth.fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::Float(float) => write!(f, "{float:?}"),
            Self::Text(text) => text.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Compound(compound) => compound.fmt(f),
        }
    }
}
