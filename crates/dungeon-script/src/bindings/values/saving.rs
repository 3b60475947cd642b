//! Values as the contents of files. They are written as they go, since one may be too large to
//! hold twice.

use std::borrow::Borrow;
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;

use dungeon_core::Puzzle;
use rhai::Dynamic;
use serde_json::Value;

use super::literal::MAX_DEPTH;
use super::{describe, object};
use crate::bindings::puzzles::to_grid;
use crate::bindings::runtime::runtime;
use crate::bindings::{OrFail, Outcome, convert, fail};
use crate::files;

/// Saves a value in the format that the path ends with.
pub(crate) fn save(value: &Dynamic, path: &Path) -> Outcome<()> {
    let ending = &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let write = |content: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let host = &runtime().host;
        host.changes.excusing(|| files::save(path, content, &host.guard)).or_fail()
    };
    if let Ok(text) = value.as_immutable_string_ref() {
        return write(&|out| out.write_all(text.as_bytes()));
    }
    match (ending, object(value), value.as_array_ref()) {
        ("csv", ..) if value.is::<Puzzle>() => {
            Err(fail("a .csv has no place for a Puzzle's rules; save p.grid, or save it as .json"))
        }
        (_, Some(object), _) if !object.formats().contains(&ending) => {
            Err(unsupported(&format!("a {}", object.name()), object.formats()))
        }
        ("json", ..) => write(&|out| write_line(value, out)),
        (_, Some(object), _) => write(&|out| object.write(ending, out)),
        ("jsonl", _, Ok(items)) => {
            write(&|out| items.iter().try_for_each(|item| write_line(item, out)))
        }
        ("csv" | "svg" | "npy", _, Ok(rows)) if rows.first().is_some_and(Dynamic::is_array) => {
            save(&Dynamic::from(to_grid(value)?), path)
        }
        ("html", _, Ok(_)) => {
            Err(fail("an array is no page; save playable(levels) or worksheet(puzzles)"))
        }
        (.., Ok(_)) => Err(unsupported("this array", &["json", "jsonl"])),
        (.., Err(_)) => Err(unsupported("this value", &["json"])),
    }
}

fn unsupported(what: &str, formats: &[&str]) -> Box<rhai::EvalAltResult> {
    let formats = formats.join(" or .");
    fail(format!("{what} can be saved as .{formats}; end the file's name with one of those"))
}

pub(super) fn no_json(kind: &str) -> io::Error {
    io::Error::other(format!("a {kind} cannot be written as JSON"))
}

/// Writes a text, unless it could not be made.
pub(super) fn written(
    text: Result<String, impl Error + Send + Sync + 'static>,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(text.map_err(io::Error::other)?.as_bytes())
}

pub(crate) fn to_json(value: &Dynamic) -> Outcome<String> {
    let mut text = Vec::new();
    let write = |out: &mut dyn Write| write_json(value, 0, out);
    files::write_watched(&mut text, write, runtime().guard()).or_fail()?;
    String::from_utf8(text).or_fail()
}

/// A small value, such as an option, as JSON. A range becomes `{"from": …, "to": …}`.
pub(crate) fn to_value(value: &Dynamic) -> Outcome<Value> {
    match (convert::datum(value), convert::range(value)) {
        (Some(datum), _) => Ok(datum.to_json()),
        (_, Some(range)) => Ok(serde_json::json!({ "from": range.start(), "to": range.end() })),
        _ => to_json(value)?.parse().or_fail(),
    }
}

fn write_line(value: &Dynamic, out: &mut dyn Write) -> io::Result<()> {
    write_json(value, 0, out).and_then(|()| writeln!(out))
}

pub(crate) fn write_json(value: &Dynamic, depth: usize, out: &mut dyn Write) -> io::Result<()> {
    if let Some(datum) = convert::datum(value) {
        write!(out, "{}", datum.to_json())
    } else if depth > MAX_DEPTH {
        Err(io::Error::other(format!("this value is nested more than {MAX_DEPTH} deep")))
    } else if let Ok(items) = value.as_array_ref() {
        write_items(["[", "]"], items.iter().map(|item| (None, item)), depth, out)
    } else if let Ok(map) = value.as_map_ref() {
        write_items(["{", "}"], map.iter().map(|(key, item)| (Some(&**key), item)), depth, out)
    } else if let Some(object) = object(value) {
        object.write("json", out)
    } else {
        Err(io::Error::other(format!("{} cannot be written as JSON", describe(value))))
    }
}

pub(super) fn write_list(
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
