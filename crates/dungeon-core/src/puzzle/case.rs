//! A number that a cell has only at times.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::PuzzleError;
use super::given::{Given, cell_json, items_json, members, names, natural};
use crate::{Cell, Items, Moves, UnknownName};

/// A number, or a wall, that stands in for the grid's while all its conditions hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Case {
    /// What the cell then is.
    pub cell: Cell,
    /// What the knight holds.
    pub has: Items,
    /// The beats of the `period` on which it holds.
    pub beats: Option<BTreeSet<u32>>,
    /// The directions of the step by which he enters.
    pub by: Option<Moves>,
}

impl Case {
    /// The keys of a case in scripts and files.
    pub const KEYS: &[&str] = &["cell", "has", "beats", "by"];

    /// A case that has no conditions yet.
    pub fn new(cell: Cell) -> Self {
        Self { cell, ..Self::default() }
    }

    pub(super) fn parse_all(when: &Given) -> Result<Vec<Self>, PuzzleError> {
        let wanted =
            r#"an array of cases, each with its `cell`, such as [#{has: "boots", cell: 0}]"#;
        let mut cases = Vec::new();
        for entry in when.read(wanted, Value::as_array)?.into_iter().flatten() {
            let mut case = Self::default();
            for (key, value) in entry.as_object().ok_or_else(|| when.bad(wanted))? {
                case.set(&Given { key, value })?;
            }
            if entry["cell"].is_null() {
                return Err(when.bad(wanted));
            }
            cases.push(case);
        }
        Ok(cases)
    }

    fn set(&mut self, given: &Given) -> Result<(), PuzzleError> {
        let beats = |value: &Value| value.as_array()?.iter().map(natural).collect();
        match given.key {
            "cell" => self.cell = given.cell()?.unwrap_or_default(),
            "has" => self.has = given.items()?,
            "beats" => self.beats = given.read("an array of beats, counted from 0", beats)?,
            "by" => self.by = given.moves()?,
            key => return Err(UnknownName::new("key of a case", key, Self::KEYS).into()),
        }
        Ok(())
    }

    pub(super) fn to_json(&self) -> Value {
        let Self { cell, has, beats, by } = self;
        members(Self::KEYS, [cell_json(*cell), items_json(has), json!(beats), json!(by.map(names))])
    }
}
