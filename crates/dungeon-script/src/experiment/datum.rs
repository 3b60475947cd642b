use std::fmt;
use std::sync::Arc;

use dungeon_core::BigCount;
use serde_json::Value;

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
}

impl Datum {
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

    pub(crate) fn to_json(&self) -> Value {
        match self {
            Self::Missing => Value::Null,
            Self::Bool(truth) => (*truth).into(),
            Self::Int(int) => (*int).into(),
            Self::Float(float) => (*float).into(),
            Self::Text(_) | Self::Count(_) => self.to_string().into(),
        }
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
        }
    }
}
