//! Values as people see them: whole, shortened to a screen, or in a few words.

use std::sync::Arc;

use dungeon_core::Trace;
use rhai::{Dynamic, FnPtr};

use super::literal::{literal, literal_within};
use super::{Outcome, make_room, object, runtime};
use crate::host::printable;
use crate::render::Style;
use crate::render::elision::visible;

const MOST_LINES: usize = 25;

/// A value as `print` gives it: whole, and a string without its quotes.
pub(crate) fn text(value: &Dynamic) -> Outcome<String> {
    shown(value, Style::WHOLE)
}

/// Like [`text`], for the console. A trace is for reading, so a terminal gets it in short; any
/// other value may be the input of another program.
pub(crate) fn printed(value: &Dynamic) -> Outcome<String> {
    let style = Style::of(&*runtime().host.console);
    shown(value, Style { width: style.width.filter(|_| value.is::<Arc<Trace>>()), ..style })
}

/// A value as it is shown. With a width it is shortened, and a string of one line is quoted.
pub(crate) fn shown(value: &Dynamic, style: Style) -> Outcome<String> {
    if let Some(object) = object(value) {
        return object.show(style);
    }
    match (value.as_immutable_string_ref(), style.width) {
        (Ok(text), None) => Ok(text.to_string()),
        (Ok(text), Some(width)) if text.contains('\n') && text.len() <= width * MOST_LINES * 4 => {
            Ok(printable(&text))
        }
        _ => as_literal(value, style),
    }
}

/// A value as the code that would make it, shortened if the style has a width.
pub(crate) fn as_literal(value: &Dynamic, style: Style) -> Outcome<String> {
    style.width.map_or_else(|| literal(value), |width| Ok(shortened(value, width)))
}

/// On one line, unless it is a long array of other collections, which get a line each.
fn shortened(value: &Dynamic, width: usize) -> String {
    let line = literal_within(value, width * 4);
    let Ok(items) = value.as_array_ref() else { return line };
    let is_nested = |item: &Dynamic| item.is_map() || item.is_array() || item.is_variant();
    if line.chars().count() <= width.min(80) || !items.iter().any(is_nested) {
        return line;
    }
    let shown = visible(items.len(), MOST_LINES);
    let lines = shown.iter().map(|index| match index {
        Some(index) => format!("  {},\n", literal_within(&items[*index], width * 2)),
        None => format!("  … {} more\n", items.len() + 1 - shown.len()),
    });
    format!("[\n{}]", lines.collect::<String>())
}

/// A value in a few words, for a message or a list of variables.
pub(crate) fn describe(value: &Dynamic) -> String {
    match object(value) {
        Some(object) => format!("a {} ({})", object.name(), object.summary()),
        None if value.is::<FnPtr>() => "a function".to_owned(),
        None => literal_within(value, 40),
    }
}

/// A value in about a line.
pub(crate) fn short_literal(value: &Dynamic) -> String {
    literal_within(value, 80)
}

/// Refuses to show so many cells whole, if their text would break the memory limit.
pub(crate) fn room_to_show(cells: usize, style: Style) -> Outcome<()> {
    make_room::<[u8; 16]>(if style.width.is_none() { cells } else { 0 })
}
