//! Values as JSON. They are written as they go, since one may be too large to
//! hold twice.

use std::borrow::Borrow;
use std::error::Error;
use std::io::{self, Write};

use rhai::{Dynamic, Map};
use serde_json::Value;

use super::literal::MAX_DEPTH;
use super::{Constructor, OrFail, Outcome, convert, describe, object, runtime};
use crate::host::disk;
use crate::host::options::Options;

pub(crate) fn no_json(kind: &str) -> io::Error {
    io::Error::other(format!("a {kind} cannot be written as JSON"))
}

/// Writes a text, unless it could not be made.
pub(crate) fn written(
    text: Result<String, impl Error + Send + Sync + 'static>,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(text.map_err(io::Error::other)?.as_bytes())
}

pub(crate) fn to_json(value: &Dynamic) -> Outcome<String> {
    let mut text = Vec::new();
    let write = |out: &mut dyn Write| write_json(value, 0, out);
    disk::write_watched(&mut text, write, runtime().guard()).or_fail()?;
    String::from_utf8(text).or_fail()
}

/// A small value, such as an option, as JSON. A range becomes `{"from": …, "to": …}`.
pub(crate) fn to_value(value: &Dynamic) -> Outcome<Value> {
    if value.as_float().is_ok_and(|float| !float.is_finite()) {
        return Err(convert::mismatch("a finite number", value));
    }
    match (convert::scalar(value), convert::range(value)) {
        (Some(scalar), _) => Ok(scalar),
        (_, Some(range)) => Ok(serde_json::json!({ "from": range.start(), "to": range.end() })),
        _ => to_json(value)?.parse().or_fail(),
    }
}

/// Refuses infinity and NaN, which would be written as `null` and so pass for missing values.
pub(crate) fn require_finite(float: f64) -> io::Result<()> {
    if float.is_finite() {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "JSON cannot hold the number {float}; replace it with (), or save a Table as .csv"
    )))
}

pub(crate) fn write_json(value: &Dynamic, depth: usize, out: &mut dyn Write) -> io::Result<()> {
    if let Ok(float) = value.as_float() {
        require_finite(float)?;
    }
    if let Some(scalar) = convert::scalar(value) {
        write!(out, "{scalar}")
    } else if depth > MAX_DEPTH {
        Err(io::Error::other(format!("this value is nested more than {MAX_DEPTH} deep")))
    } else if let Ok(items) = value.as_array_ref() {
        write_items(["[", "]"], items.iter().map(|item| (None, item)), depth, out)
    } else if let Ok(map) = value.as_map_ref() {
        write_items(["{", "}"], map.iter().map(|(key, item)| (Some(&**key), item)), depth, out)
    } else if let Some(object) = object(value) {
        match object.constructor() {
            Some(call) => write_container(&call.map_err(io::Error::other)?, depth, out),
            None => object.write("json", out),
        }
    } else {
        Err(io::Error::other(format!("{} cannot be written as JSON", describe(value))))
    }
}

/// A dict whose keys are all text is an object. Any other is an array of `[key, value]` pairs.
fn write_container(call: &Constructor, depth: usize, out: &mut dyn Write) -> io::Result<()> {
    let member = |pair: &Dynamic| {
        let pair = pair.as_array_ref().ok()?;
        Some((convert::scalar(&pair[0])?.as_str()?.to_owned(), pair[1].clone()))
    };
    let members: Option<Vec<_>> =
        if call.has_pairs { call.items.iter().map(member).collect() } else { None };
    match members {
        Some(members) => {
            let members = members.iter().map(|(key, value)| (Some(key.as_str()), value));
            write_items(["{", "}"], members, depth, out)
        }
        None => write_items(["[", "]"], call.items.iter().map(|item| (None, item)), depth, out),
    }
}

pub(crate) fn write_list(
    items: impl Iterator<Item = Dynamic>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_items(["[", "]"], items.map(|item| (None, item)), 0, out)
}

fn write_items<'a>(
    [open, close]: [&str; 2],
    items: impl Iterator<Item = (Option<&'a str>, impl Borrow<Dynamic>)>,
    depth: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "{open}")?;
    for (index, (key, item)) in items.enumerate() {
        let key = key.map(|key| format!("{}:", Value::from(key))).unwrap_or_default();
        write!(out, "{}{key}", if index == 0 { "" } else { "," })?;
        write_json(item.borrow(), depth + 1, out)?;
    }
    write!(out, "{close}")
}

/// The entries of a map, for the parsers that the command line and files share.
pub(crate) fn options(map: &Map) -> Outcome<Options> {
    let mut options = Options::default();
    for (key, value) in map {
        options.set(key, to_value(value)?);
    }
    Ok(options)
}

/// Like [`options`], but it refuses a key that is not among the `keys`.
pub(crate) fn checked_options(keys: &[&str], map: &Map) -> Outcome<Options> {
    let options = options(map)?;
    options.allow_only("option", keys).or_fail().map(|()| options)
}

/// Bytes that are the same for plain values that are equal.
pub(crate) fn key(value: &Dynamic) -> io::Result<Vec<u8>> {
    let mut key = Vec::with_capacity(32);
    write_key(value, 0, &mut key).map(|()| key)
}

fn write_key(value: &Dynamic, depth: usize, key: &mut Vec<u8>) -> io::Result<()> {
    if let Some(number) = convert::whole(value) {
        key.push(b'i');
        key.extend(number.to_le_bytes());
    } else if let Ok(float) = value.as_float() {
        key.push(b'f');
        key.extend(float.to_le_bytes());
    } else if let Some(items) = value.as_array_ref().ok().filter(|_| depth < MAX_DEPTH) {
        key.push(b'[');
        items.iter().try_for_each(|item| write_key(item, depth + 1, key))?;
    } else if let Some(map) = value.as_map_ref().ok().filter(|_| depth < MAX_DEPTH) {
        key.push(b'{');
        for (name, item) in map.iter() {
            write!(key, "{:?}", name.as_str())?;
            write_key(item, depth + 1, key)?;
        }
    } else if let Ok(text) = value.as_immutable_string_ref() {
        write_text_key(&text, key);
    } else if let Ok(character) = value.as_char() {
        write_text_key(character.encode_utf8(&mut [0; 4]), key);
    } else if let Some(object) = object(value) {
        if object.address().is_some() {
            return Err(io::Error::other("a container can change, so it is not a plain value"));
        }
        match object.as_array() {
            Some(items) => return write_key(&items.map_err(io::Error::other)?.into(), depth, key),
            None => write_json(value, depth + 1, key)?,
        }
    } else {
        write_json(value, depth + 1, key)?;
    }
    key.push(b';');
    Ok(())
}

fn write_text_key(text: &str, key: &mut Vec<u8>) {
    key.push(b't');
    key.extend(text.len().to_le_bytes());
    key.extend(text.as_bytes());
}
