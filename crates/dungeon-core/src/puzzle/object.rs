//! Keys, doors, teleporters and one-way tiles.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::PuzzleError;
use super::given::{Given, character, names, pair, position, whole};
use crate::{Cell, MoveSet, Position, UnknownName};

/// How many there are of each item, by its name.
pub type Items = BTreeMap<String, i64>;

/// What a cell does besides its number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// Its cell.
    pub at: Position,
    /// What the knight gets at his first entry.
    pub gives: Items,
    /// What he must hold at each entry.
    pub needs: Items,
    /// What he must hold at his first entry, and spends there.
    pub takes: Items,
    /// The cell that he enters next, in the same move.
    pub to: Option<Position>,
    /// The only moves by which he may leave.
    pub exits: Option<MoveSet>,
    /// Its character in pictures and maps.
    pub symbol: Option<char>,
}

impl Object {
    /// The keys of an object in scripts and files.
    pub const KEYS: &[&str] = &["at", "gives", "needs", "takes", "to", "exits", "symbol"];

    /// An object that does nothing yet.
    pub fn new(at: Position) -> Self {
        Self { at, ..Self::default() }
    }

    /// Reads an object that has no `at` yet, and the `cell` that goes under it.
    pub fn parse_unplaced(members: &Map<String, Value>) -> Result<(Self, Cell), PuzzleError> {
        let (mut object, mut under) = (Self::default(), None);
        for (key, value) in members {
            let given = Given { key, value };
            match key.as_str() {
                "at" => return Err(given.bad("left out, since the place is drawn")),
                "cell" => {
                    under = given.read("a whole number within ±10⁹", |value| {
                        Cell::new(whole(value)?).ok()
                    })?
                }
                _ => object.set(&given)?,
            }
        }
        Ok((object, under.unwrap_or(Cell::ZERO)))
    }

    pub(super) fn parse(value: &Value) -> Result<Self, PuzzleError> {
        let wanted =
            r#"an array of maps, each with its place, such as #{at: [0, 2], gives: "key"}"#;
        let members = value.as_object().filter(|_| !value["at"].is_null());
        let mut object = Self::default();
        for (key, value) in members.ok_or_else(|| Given { key: "objects", value }.bad(wanted))? {
            object.set(&Given { key, value })?;
        }
        Ok(object)
    }

    pub(crate) fn set(&mut self, given: &Given) -> Result<(), PuzzleError> {
        let place = || given.read("[row, col], counted from 0", position);
        let items = || {
            let wanted = "an item's name, or a map such as #{coin: 2} with counts from 1 to 10⁹";
            given.read(wanted, items).map(Option::unwrap_or_default)
        };
        match given.key {
            "at" => self.at = place()?.unwrap_or_default(),
            "gives" => self.gives = items()?,
            "needs" => self.needs = items()?,
            "takes" => self.takes = items()?,
            "to" => self.to = place()?,
            "exits" => self.exits = given.moves()?,
            "symbol" => self.symbol = given.read("one character", character)?,
            key => return Err(UnknownName::new("key of an object", key, Self::KEYS).into()),
        }
        Ok(())
    }

    pub(super) fn to_json(&self) -> Value {
        let items = |items: &Items| match Vec::from_iter(items)[..] {
            [] => Value::Null,
            [(name, 1)] => json!(name),
            _ => json!(items),
        };
        let values = [
            pair(self.at),
            items(&self.gives),
            items(&self.needs),
            items(&self.takes),
            json!(self.to.map(pair)),
            json!(self.exits.map(names)),
            json!(self.symbol),
        ];
        Self::KEYS.iter().copied().zip(values).filter(|(_, value)| !value.is_null()).collect()
    }

    /// Whether it asks for any item.
    pub fn is_door(&self) -> bool {
        !self.needs.is_empty() || !self.takes.is_empty()
    }

    /// Whether a move may go on from it.
    pub(crate) fn sends_on(&self) -> bool {
        self.to.is_some()
    }

    /// What a first entry adds to the knight's items; what it takes is negative.
    pub(crate) fn trade(&self) -> impl Iterator<Item = (&str, i64)> {
        let taken = self.takes.iter().map(|(item, count)| (item.as_str(), -count));
        taken.chain(self.gives.iter().map(|(item, &count)| (item.as_str(), count)))
    }

    pub(super) fn has_valid_counts(&self) -> bool {
        [&self.gives, &self.needs, &self.takes].into_iter().flat_map(Items::values).all(is_count)
    }
}

fn is_count(count: &i64) -> bool {
    (1..=1_000_000_000).contains(count)
}

fn items(value: &Value) -> Option<Items> {
    let item = |name: &str, count: Option<i64>| {
        let is_name = !name.is_empty() && !name.contains(char::is_control);
        Some((name.to_owned(), count.filter(|count| is_name && is_count(count))?))
    };
    match value {
        Value::String(name) => item(name, Some(1)).map(|item| Items::from([item])),
        _ => value.as_object()?.iter().map(|(name, count)| item(name, whole(count))).collect(),
    }
}
