//! Values written as a script would write them.

use std::fmt::Write;
use std::sync::Arc;

use dungeon_core::{BigCount, Grid, Interrupt, Puzzle, Rule, Trace};
use rhai::{Dynamic, FnPtr};
use serde_json::Value;

use super::{Row, object};
use crate::bindings::{Outcome, convert, fail, stopped};
use crate::render::text::visible;
use crate::render::{Style, counted};
use crate::runtime::runtime;

/// Deeper than any data that was meant, and it ends the walk of a value that holds itself.
pub(super) const MAX_DEPTH: usize = 100;

pub(super) fn too_deep() -> Box<rhai::EvalAltResult> {
    fail(format!("this value is nested more than {MAX_DEPTH} deep"))
}

struct Writer {
    out: String,
    /// About how many characters to write before all else is left out.
    room: usize,
    /// Whether all that was written would read back as the same value.
    is_exact: bool,
}

impl Writer {
    fn write(value: &Dynamic, room: usize) -> Outcome<Self> {
        let mut writer = Self { out: String::new(), room, is_exact: true };
        writer.value(value, 0)?;
        Ok(writer)
    }

    fn inexact(&mut self, text: &str) {
        self.is_exact = false;
        self.out += text;
    }

    fn value(&mut self, value: &Dynamic, depth: usize) -> Outcome<()> {
        if depth > MAX_DEPTH {
            self.inexact("…");
        } else if let Ok(items) = value.as_array_ref() {
            self.list(("[", "]"), items.iter().map(|item| (None, item)), depth)?;
        } else if let Ok(map) = value.as_map_ref() {
            self.list(
                ("#{", "}"),
                map.iter().map(|(key, item)| (Some(key.as_str()), item)),
                depth,
            )?;
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.text(&text);
        } else if let Some(object) = object(value) {
            self.object(value, &format!("<{} {}>", object.name(), object.summary()), depth)?;
        } else if value.is::<FnPtr>() {
            self.inexact("<function>");
        } else if let Ok(character) = value.as_char() {
            let _ = write!(self.out, "{character:?}");
        } else if value.is_unit() {
            self.out += "()";
        } else {
            self.is_exact &= value.is_int()
                || convert::range(value).is_some()
                || value.is_bool()
                || value.as_float().is_ok_and(f64::is_finite);
            // A variable that a closure has captured would say so.
            let _ = write!(self.out, "{}", value.flatten_clone());
        }
        Ok(())
    }

    fn object(&mut self, value: &Dynamic, stand_in: &str, depth: usize) -> Outcome<()> {
        let fits = |grid: &Grid| grid.cells().len() <= self.room.saturating_sub(self.out.len()) / 4;
        if let Some(grid) = value.read_lock::<Grid>().filter(|grid| fits(grid)) {
            let _ = write!(self.out, "grid({})", grid.json());
        } else if let Some(puzzle) =
            value.read_lock::<Puzzle>().filter(|puzzle| fits(puzzle.grid()))
        {
            self.out += &puzzle_literal(&puzzle);
        } else if let Some(row) = value.read_lock::<Row>() {
            self.value(&row.to_array()?.into(), depth)?;
        } else if let Some(count) = value.read_lock::<BigCount>() {
            self.inexact(&count.to_string());
        } else {
            self.inexact(stand_in);
        }
        Ok(())
    }

    fn list<'a>(
        &mut self,
        (open, close): (&str, &str),
        items: impl ExactSizeIterator<Item = (Option<&'a str>, &'a Dynamic)>,
        depth: usize,
    ) -> Outcome<()> {
        if self.room == usize::MAX && runtime().guard().should_stop() {
            return Err(stopped());
        }
        let count = items.len();
        self.out += open;
        for (index, (key, item)) in items.enumerate() {
            self.out += if index == 0 { "" } else { ", " };
            if self.out.len() >= self.room {
                self.inexact(&format!("… {} more", count - index));
                break;
            }
            match key {
                Some(key) if rhai::is_valid_function_name(key) => self.out += key,
                Some(key) => self.text(key),
                None => {}
            }
            self.out += key.map_or("", |_| ": ");
            self.value(item, depth + 1)?;
        }
        self.out += close;
        Ok(())
    }

    fn text(&mut self, text: &str) {
        let kept =
            &text[..text.floor_char_boundary(self.room.saturating_sub(self.out.len()).max(40))];
        // JSON's escapes are also Rhai's, but for two that it has as `\u`.
        let _ = write!(self.out, "{}", Value::from(kept));
        self.is_exact &= !kept.contains(['\u{8}', '\u{c}']);
        if kept.len() < text.len() {
            self.inexact(&format!("… ({})", counted(text.chars().count(), "character")));
        }
    }
}

/// Code that gives this puzzle.
pub(crate) fn puzzle_literal(puzzle: &Puzzle) -> String {
    let rules = [Rule::Problem(puzzle.problem())].into_iter().chain(puzzle.rules().settings());
    let expected = puzzle.expected().map(|answer| ("expected", answer.to_json()));
    let entry = |(key, value): (&str, Value)| {
        format!("{key}: {}", if value.is_null() { "()".to_owned() } else { value.to_string() })
    };
    let entries: Vec<_> = rules.map(Rule::to_json).chain(expected).map(entry).collect();
    format!("puzzle({}, #{{{}}})", puzzle.grid().json(), entries.join(", "))
}

/// A value in about a line.
pub(crate) fn short_literal(value: &Dynamic) -> String {
    literal_within(value, 80)
}

fn literal_within(value: &Dynamic, room: usize) -> String {
    Writer::write(value, room).map_or_else(|_| "…".to_owned(), |writer| writer.out)
}

/// Code that gives this value, if it is data of a moderate size.
pub(crate) fn source_literal(value: &Dynamic) -> Option<String> {
    Writer::write(value, 100_000).ok().filter(|writer| writer.is_exact).map(|writer| writer.out)
}

/// A value as `print` gives it: whole, and a string without its quotes.
pub(crate) fn text(value: &Dynamic) -> Outcome<String> {
    shown(value, Style::WHOLE)
}

/// Like [`text`], for the console. A trace is for reading, so a terminal gets it in short; any
/// other value may be the input of another program.
pub(crate) fn printed(value: &Dynamic) -> Outcome<String> {
    let style = runtime().host.style();
    shown(value, Style { width: style.width.filter(|_| value.is::<Arc<Trace>>()), ..style })
}

/// A value as it is shown. With a width it is shortened, and a string of one line is quoted.
pub(crate) fn shown(value: &Dynamic, style: Style) -> Outcome<String> {
    const MOST_LINES: usize = 25;
    if let Some(object) = object(value) {
        return object.show(style);
    }
    let text = value.as_immutable_string_ref().ok();
    let Some(width) = style.width else {
        return text.map_or_else(
            || Ok(Writer::write(value, usize::MAX)?.out),
            |text| Ok(text.to_string()),
        );
    };
    if let Some(text) =
        text.filter(|text| text.contains('\n') && text.len() <= width * MOST_LINES * 4)
    {
        return Ok(text.to_string());
    }
    let line = literal_within(value, width * 4);
    let is_nested = |item: &Dynamic| item.is_map() || item.is_array() || item.is_variant();
    match value.as_array_ref() {
        Ok(items) if line.chars().count() > width.min(80) && items.iter().any(is_nested) => {
            let shown = visible(items.len(), MOST_LINES);
            let lines = shown.iter().map(|index| match index {
                Some(index) => format!("  {},\n", literal_within(&items[*index], width * 2)),
                None => format!("  … {} more\n", items.len() + 1 - shown.len()),
            });
            Ok(format!("[\n{}]", lines.collect::<String>()))
        }
        _ => Ok(line),
    }
}

/// A value in a few words, for a message or a list of variables.
pub(crate) fn describe(value: &Dynamic) -> String {
    match object(value) {
        Some(object) => format!("a {} ({})", object.name(), object.summary()),
        None if value.is::<FnPtr>() => "a function".to_owned(),
        None => literal_within(value, 40),
    }
}
