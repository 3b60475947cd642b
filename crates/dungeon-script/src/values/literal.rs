//! Values written as a script would write them.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use dungeon_core::{BigCount, Grid, Law, Puzzle, Rule, counted};
use rhai::{Dynamic, FnPtr};
use serde_json::Value;

use super::kind::Object;
use super::{Outcome, object, plain, poll};

/// Deeper than any data that was meant, and it ends the walk of a value that holds itself.
pub(crate) const MAX_DEPTH: usize = 100;

/// The most characters of a value that is written into a saved script.
const MODERATE_SIZE: usize = 100_000;

struct Writer {
    out: String,
    /// About how many characters to write before all else is left out.
    room: usize,
    /// Whether all that was written would read back as the same value.
    is_exact: bool,
    /// The addresses of the containers that have been begun, each with whether it is still open.
    containers: HashMap<usize, bool>,
    /// Whether a container has been found inside itself.
    has_cycle: bool,
}

impl Writer {
    fn write(value: &Dynamic, room: usize) -> Outcome<Self> {
        let mut writer = Self {
            out: String::new(),
            room,
            is_exact: true,
            containers: HashMap::new(),
            has_cycle: false,
        };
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
            let entries = map.iter().map(|(key, item)| (Some(key.as_str()), item));
            self.list(("#{", "}"), entries, depth)?;
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.text(&text);
        } else if let Some(object) = object(value) {
            let stand_in = format!("<{} {}>", object.name(), object.summary());
            match object.address() {
                Some(address) => self.container(&*object, address, &stand_in, depth)?,
                None => self.object(value, &stand_in, depth)?,
            }
        } else if value.is::<FnPtr>() {
            self.inexact("<function>");
        } else if plain::is_stepped_range(value) {
            self.inexact("<range with a step>");
        } else if let Ok(character) = value.as_char() {
            let _ = write!(self.out, "{character:?}");
        } else if value.is_unit() {
            self.out += "()";
        } else {
            self.is_exact &= value.is_int()
                || plain::range(value).is_some()
                || value.is_bool()
                || value.as_float().is_ok_and(f64::is_finite);
            // A variable that a closure has captured would say so.
            let _ = write!(self.out, "{}", value.flatten_clone());
        }
        Ok(())
    }

    fn container(
        &mut self,
        container: &dyn Object,
        address: usize,
        stand_in: &str,
        depth: usize,
    ) -> Outcome<()> {
        if let Some(&is_open) = self.containers.get(&address) {
            // Read back, the second mention would make a second container.
            self.is_exact = false;
            self.has_cycle |= is_open;
            // Among containers that all hold each other, there are too many paths to write.
            if self.has_cycle {
                self.out += stand_in;
                return Ok(());
            }
        }
        let Some(call) = container.constructor().transpose()? else { return Ok(()) };
        self.containers.insert(address, true);
        let items = (!call.items.is_empty()).then(|| Dynamic::from(call.items));
        let arguments: Vec<_> = call.default.into_iter().chain(items).collect();
        self.out += call.function;
        self.out += "(";
        for (index, argument) in arguments.iter().enumerate() {
            self.out += if index == 0 { "" } else { ", " };
            self.value(argument, depth + 1)?;
        }
        self.out += ")";
        self.containers.insert(address, false);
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
        } else if let Some(items) = object(value).and_then(|object| object.as_array()) {
            self.value(&items?.into(), depth)?;
        } else if let Some(law) = value.read_lock::<Law>() {
            let _ = write!(self.out, "{}", *law);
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
            if self.room == usize::MAX {
                poll()?;
            }
            self.value(item, depth + 1)?;
        }
        self.out += close;
        Ok(())
    }

    fn text(&mut self, text: &str) {
        let kept =
            &text[..text.floor_char_boundary(self.room.saturating_sub(self.out.len()).max(40))];
        // JSON's escapes are also Rhai's, but for two that it has as `\u`.
        for character in Value::from(kept).to_string().chars() {
            // JSON leaves some control characters as they are, which a terminal would act on.
            let _ = match character.is_control() {
                true => write!(self.out, "\\u{:04x}", u32::from(character)),
                false => self.out.write_char(character),
            };
        }
        self.is_exact &= !kept.contains(['\u{8}', '\u{c}']);
        if kept.len() < text.len() {
            self.inexact(&format!("… ({})", counted(text.chars().count(), "character")));
        }
    }
}

/// Code that gives this puzzle.
pub(crate) fn puzzle_literal(puzzle: &Puzzle) -> String {
    let rules = [Rule::Problem(puzzle.problem())].into_iter().chain(puzzle.stated_settings());
    let expected = puzzle.expected().map(|answer| ("expected", answer.to_json()));
    let mut entries = Vec::new();
    for (key, value) in rules.map(|rule| rule.to_json()).chain(expected) {
        let code = match value {
            Value::Array(_) if key != "objects" => value.to_string(),
            _ => literal(&plain::from_json(value)).unwrap_or_default(),
        };
        entries.push(format!("{key}: {code}"));
    }
    format!("puzzle({}, #{{{}}})", puzzle.grid().json(), entries.join(", "))
}

/// Code for all of a value, however long.
pub(crate) fn literal(value: &Dynamic) -> Outcome<String> {
    Ok(Writer::write(value, usize::MAX)?.out)
}

/// Code for a value, cut short after about `room` characters.
pub(crate) fn literal_within(value: &Dynamic, room: usize) -> String {
    Writer::write(value, room).map_or_else(|_| "…".to_owned(), |writer| writer.out)
}

/// The addresses of the containers in a value, as far as a literal of a moderate size would show.
pub(crate) fn container_addresses(value: &Dynamic) -> HashSet<usize> {
    let writer = Writer::write(value, MODERATE_SIZE);
    writer.map(|writer| writer.containers.into_keys().collect()).unwrap_or_default()
}

/// Code that gives this value, if it is data of a moderate size.
pub(crate) fn source_literal(value: &Dynamic) -> Option<String> {
    Writer::write(value, MODERATE_SIZE)
        .ok()
        .filter(|writer| writer.is_exact)
        .map(|writer| writer.out)
}
