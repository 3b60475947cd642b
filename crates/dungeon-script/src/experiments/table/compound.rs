//! Entries of a table that are more than one number or text: arrays, maps, grids and puzzles.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};

use dungeon_core::{Grid, Never, Problem, Puzzle, Reader, Rule, counted};
use serde_json::Value;

use super::Datum;

/// The longest text with which a compound value is shown in a printed table.
const MOST_CHARACTERS: usize = 40;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "it is always behind an `Arc`")]
pub(crate) enum Compound {
    Array(Vec<Datum>),
    Map(BTreeMap<String, Datum>),
    Grid(Grid),
    Puzzle(Puzzle),
}

impl Compound {
    /// Reads a grid from the JSON that [`Self::level_json`] gives.
    pub(crate) fn grid_from_json(json: &Value) -> Option<Self> {
        // Only the cells are wanted, and any cells make a dungeon.
        let reader = Reader::default().rules([Rule::Problem(Problem::Dungeon)]);
        Some(Self::Grid(read_one(&reader, json)?.grid().clone()))
    }

    /// Reads a puzzle from the JSON that [`Self::level_json`] gives.
    pub(crate) fn puzzle_from_json(json: &Value) -> Option<Self> {
        read_one(&Reader::default(), json).map(Self::Puzzle)
    }

    /// The JSON of a grid or a puzzle, given as its `json()`.
    pub(crate) fn level_json(json: impl fmt::Display) -> Value {
        json.to_string().parse().expect("the core writes valid JSON")
    }

    /// What sort of value this is, in the plural.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Array(_) => "arrays",
            Self::Map(_) => "maps",
            Self::Grid(_) => "Grids",
            Self::Puzzle(_) => "Puzzles",
        }
    }

    /// The value in a few characters, for a printed table.
    pub(super) fn abbreviated(&self) -> String {
        let summary = match self {
            Self::Grid(grid) => return format!("<Grid {}×{}>", grid.rows(), grid.cols()),
            Self::Puzzle(puzzle) => {
                return format!("<Puzzle {}×{}>", puzzle.grid().rows(), puzzle.grid().cols());
            }
            Self::Array(items) => format!("<array of {}>", counted(items.len(), "item")),
            Self::Map(entries) => format!("<map of {}>", counted(entries.len(), "key")),
        };
        let whole = self.to_string();
        if whole.chars().count() <= MOST_CHARACTERS { whole } else { summary }
    }
}

fn read_one(reader: &Reader, json: &Value) -> Option<Puzzle> {
    let mut puzzles = reader.read(json.to_string().as_str(), &Never).ok()?.into_puzzles();
    if puzzles.len() == 1 { puzzles.pop() } else { None }
}

/// Items are compared by their keys, so that `[1]` equals `[1.0]`.
impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Array(a), Self::Array(b)) => {
                a.iter().map(Datum::key).eq(b.iter().map(Datum::key))
            }
            (Self::Map(a), Self::Map(b)) => {
                a.keys().eq(b.keys()) && a.values().map(Datum::key).eq(b.values().map(Datum::key))
            }
            (Self::Grid(a), Self::Grid(b)) => a == b,
            (Self::Puzzle(a), Self::Puzzle(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Compound {}

impl Hash for Compound {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Array(items) => items.iter().for_each(|item| item.key().hash(state)),
            Self::Map(entries) => entries.values().for_each(|item| item.key().hash(state)),
            Self::Grid(grid) => grid.cells().hash(state),
            Self::Puzzle(puzzle) => puzzle.grid().cells().hash(state),
        }
    }
}

/// Arrays and maps are written as in a script. Grids and puzzles are written as JSON, which `grid`
/// and `puzzle` read.
impl fmt::Display for Compound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Array(items) => {
                let items: Vec<String> = items.iter().map(literal).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Map(entries) => {
                let entries: Vec<String> =
                    entries.iter().map(|(key, item)| map_entry(key, item)).collect();
                write!(f, "#{{{}}}", entries.join(", "))
            }
            Self::Grid(grid) => write!(f, "{}", grid.json()),
            Self::Puzzle(puzzle) => write!(f, "{}", puzzle.json()),
        }
    }
}

fn literal(item: &Datum) -> String {
    match item {
        Datum::Missing => "()".to_owned(),
        Datum::Text(text) => Value::from(text.as_str()).to_string(),
        other => other.to_string(),
    }
}

fn map_entry(key: &str, item: &Datum) -> String {
    let is_name = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let key = if is_name { key.to_owned() } else { Value::from(key).to_string() };
    format!("{key}: {}", literal(item))
}
