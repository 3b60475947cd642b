//! The answer to a puzzle.

use std::fmt;

use num_bigint::BigUint;
use serde_json::Value;

use crate::number::whole_number;

/// The answer to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// The goal cannot be reached.
    NoRoute,
    /// A least health, a least total, or a count.
    Number(i64),
    /// Whether the `health` rule's health is enough.
    Enough(bool),
    /// A count past [`i64::MAX`].
    Big(BigCount),
}

impl Answer {
    /// The answer's number, if it is one.
    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// `null`, a number, a bool, or the digits of a big count as a string.
    pub fn to_json(&self) -> Value {
        match self {
            Self::NoRoute => Value::Null,
            Self::Number(number) => (*number).into(),
            Self::Enough(enough) => (*enough).into(),
            Self::Big(count) => count.to_string().into(),
        }
    }

    /// The reverse of [`Self::to_json`]. It also takes `7.0`, and any answer in quotes.
    pub fn from_json(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(Self::NoRoute),
            Value::Bool(enough) => Some(Self::Enough(*enough)),
            Value::Number(number) => Self::from_text(&number.to_string()),
            Value::String(text) => Self::from_text(crate::typography::plain(text).trim()),
            Value::Array(_) | Value::Object(_) => None,
        }
    }

    fn from_text(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "true" => Some(Self::Enough(true)),
            "false" => Some(Self::Enough(false)),
            "null" | "none" => Some(Self::NoRoute),
            digits => match whole_number(digits) {
                Some(number) => Some(Self::Number(number)),
                None => digits.parse().ok().map(Self::count),
            },
        }
    }

    pub(crate) fn count(count: BigUint) -> Self {
        i64::try_from(&count).map_or(Self::Big(BigCount(count)), Self::Number)
    }
}

impl From<Option<i64>> for Answer {
    fn from(number: Option<i64>) -> Self {
        number.map_or(Self::NoRoute, Self::Number)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRoute => f.pad("no route"),
            Self::Number(number) => number.fmt(f),
            Self::Enough(enough) => enough.fmt(f),
            Self::Big(count) => count.fmt(f),
        }
    }
}

/// A number of routes that is greater than every `i64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BigCount(BigUint);

impl BigCount {
    /// The remainder on division, unless `divisor` is 0.
    pub fn checked_rem(&self, divisor: i64) -> Option<i64> {
        (divisor != 0).then(|| &self.0 % divisor.unsigned_abs())?.try_into().ok()
    }

    /// The nearest float, which may be infinite.
    pub fn to_f64(&self) -> f64 {
        self.to_string().parse().unwrap_or(f64::INFINITY)
    }
}

impl fmt::Display for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
