//! The text of a `name=value` argument, as a value.

use rhai::{Array, Dynamic, FLOAT, INT};

use super::convert;

/// A value of the same type as `like`, or else what was wanted.
pub(super) fn parse(text: &str, like: &Dynamic) -> Result<Dynamic, &'static str> {
    let digits = text.trim().replace('_', "");
    if like.is_int() {
        integer(&digits).ok_or("a whole number")
    } else if like.is_float() {
        float(&digits).ok_or("a number")
    } else if like.is_bool() {
        text.trim().to_lowercase().parse::<bool>().map(Into::into).map_err(|_| "true or false")
    } else if let Ok(items) = like.as_array_ref() {
        let like = items.first().cloned().unwrap_or_default();
        list(text, &like).ok_or("a list like the default, with commas between its items")
    } else if convert::range(like).is_some() {
        range(&digits).ok_or("a range such as -9..=9")
    } else {
        Ok(text.into())
    }
}

fn float(text: &str) -> Option<Dynamic> {
    text.parse::<FLOAT>().ok().filter(|float| float.is_finite()).map(Into::into)
}

/// Also one that is written as a float, such as `1e6`.
fn integer(text: &str) -> Option<Dynamic> {
    text.parse::<INT>().ok().or_else(|| convert::whole(&float(text)?)).map(Into::into)
}

fn list(text: &str, like: &Dynamic) -> Option<Dynamic> {
    let inner = text.trim().trim_start_matches('[').trim_end_matches(']');
    let items = inner.split(',').map(str::trim).filter(|item| !item.is_empty());
    let items: Option<Array> = items.map(|item| parse(item.trim_matches('"'), like).ok()).collect();
    items.map(Into::into)
}

fn range(text: &str) -> Option<Dynamic> {
    let (first, end) = text.split_once("..")?;
    let first: INT = first.parse().ok()?;
    Some(match end.strip_prefix('=') {
        Some(last) => Dynamic::from(first..=last.parse().ok()?),
        None => Dynamic::from(first..end.parse().ok()?),
    })
}
