//! Values as the contents of files.

use std::fmt;

use dungeon_core::{Grid, Puzzle};
use rhai::Dynamic;
use serde_json::Value;

use super::literal::{MAX_DEPTH, too_deep};
use super::{Content, describe, object};
use crate::bindings::puzzles::to_grid;
use crate::bindings::{OrFail, Outcome, convert, fail, poll};

/// What goes into a file whose name has this ending.
pub(crate) fn saved_form(value: &Dynamic, ending: &str) -> Outcome<Content> {
    if let Ok(text) = value.as_immutable_string_ref() {
        return Ok(Box::new(text.clone()));
    }
    if let Some(object) = object(value) {
        return match ending {
            "csv" if value.is::<Puzzle>() => Err(fail(
                "a .csv has no place for a Puzzle's rules; save p.grid, or save it as .json",
            )),
            _ if !object.formats().contains(&ending) => {
                Err(unsupported(&format!("a {}", object.name()), object.formats()))
            }
            "json" => json_line(object.json()),
            _ => object.saved(ending),
        };
    }
    match (ending, value.as_array_ref()) {
        ("json", _) => json_line(to_json(value)),
        ("jsonl", Ok(items)) => {
            let lines = items.iter().map(to_json).collect::<Outcome<Vec<_>>>()?;
            Ok(Box::new(fmt::from_fn(move |f| {
                lines.iter().try_for_each(|line| writeln!(f, "{line}"))
            })))
        }
        ("csv" | "svg", Ok(rows)) if rows.first().is_some_and(Dynamic::is_array) => {
            saved_form(&Dynamic::from::<Grid>(to_grid(value)?), ending)
        }
        (_, Ok(_)) => Err(unsupported("this array", &["json", "jsonl"])),
        (_, Err(_)) => Err(unsupported("this value", &["json"])),
    }
}

fn unsupported(what: &str, formats: &[&str]) -> Box<rhai::EvalAltResult> {
    let formats = formats.join(" or .");
    fail(format!("{what} can be saved as .{formats}; end the file's name with one of those"))
}

pub(super) fn json_line(json: Outcome<Content>) -> Outcome<Content> {
    json.map(|json| Box::new(fmt::from_fn(move |f| writeln!(f, "{json}"))) as Content)
}

pub(crate) fn to_json(value: &Dynamic) -> Outcome<Content> {
    if let Some(object) = object(value) {
        return object.json();
    }
    let mut text = String::new();
    write_json(&mut text, value, 0)?;
    Ok(Box::new(text))
}

/// A small value, such as an option, as JSON. A range becomes `{"from": …, "to": …}`.
pub(crate) fn to_value(value: &Dynamic) -> Outcome<Value> {
    match (scalar(value), convert::range(value)) {
        (Some(scalar), _) => Ok(scalar),
        (_, Some(range)) => Ok(serde_json::json!({ "from": range.start(), "to": range.end() })),
        _ => serde_json::from_str(&to_json(value)?.to_string()).or_fail(),
    }
}

fn scalar(value: &Dynamic) -> Option<Value> {
    convert::datum(value).map(|datum| datum.to_json())
}

fn write_json(out: &mut String, value: &Dynamic, depth: usize) -> Outcome<()> {
    if let Some(scalar) = scalar(value) {
        *out += &scalar.to_string();
        return Ok(());
    }
    if depth > MAX_DEPTH {
        return Err(too_deep());
    }
    poll()?;
    let mut list = |open, close, items: &mut dyn Iterator<Item = (Option<&str>, &Dynamic)>| {
        out.push(open);
        for (index, (key, item)) in items.enumerate() {
            *out += if index == 0 { "" } else { "," };
            *out += &key.map(|key| format!("{}:", Value::from(key))).unwrap_or_default();
            write_json(out, item, depth + 1)?;
        }
        out.push(close);
        Ok(())
    };
    if let Ok(items) = value.as_array_ref() {
        list('[', ']', &mut items.iter().map(|item| (None, item)))
    } else if let Ok(map) = value.as_map_ref() {
        list('{', '}', &mut map.iter().map(|(key, item)| (Some(key.as_str()), item)))
    } else {
        let object = object(value)
            .ok_or_else(|| fail(format!("{} cannot be written as JSON", describe(value))))?;
        *out += &object.json()?.to_string();
        Ok(())
    }
}
