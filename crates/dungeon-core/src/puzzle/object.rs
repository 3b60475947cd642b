//! What a cell does besides its number: keys, doors, teleporters, monsters, ice and switches.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::given::{
    Given, cell_json, character, is_item, items_json, members, names, pair, position,
};
use super::{Case, Looks, PuzzleError};
use crate::{Cell, Move, Moves, Position, UnknownName};

/// How many there are of each item, by its name.
pub type Items = BTreeMap<String, i64>;

/// What a cell does besides its number.
///
/// ```
/// use dungeon_core::{Case, Cell, Rule, Grid, Never, Object, Position, Puzzle};
///
/// let mut boots = Object::new(Position::new(0, 1));
/// let mut lava = Object::new(Position::new(0, 2));
/// boots.gives.insert("boots".to_owned(), 1);
/// lava.when.push(Case::new(Cell::ZERO));
/// lava.when[0].has = boots.gives.clone();
/// let corridor = Puzzle::from(Grid::from_numbers([[0, 0, -9, 0]])?);
/// let level = corridor.with([Rule::Objects(vec![boots, lava])])?;
/// assert_eq!(level.min_health(&Never)?, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// The only steps by which he may leave.
    pub exits: Option<Moves>,
    /// Its character in pictures and maps.
    pub symbol: Option<char>,
    /// The first of these that holds gives the cell's number.
    pub when: Vec<Case>,
    /// All that the cell is after his first entry, apart from its `exits`.
    pub becomes: Option<Cell>,
    /// An item that each entry gives him, or takes away if he has it.
    pub toggles: Option<String>,
    /// The step that he takes next, in the same move, unless it is refused.
    pub carries: Option<Carry>,
    /// How it is named and drawn.
    pub looks: Looks,
}

/// Where a cell carries the knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carry {
    /// The way that he was going, as on ice.
    Onward,
    /// One way, as on a belt.
    Toward(Move),
}

impl Carry {
    /// `onward`, or the direction's name.
    pub fn name(self) -> &'static str {
        if let Self::Toward(by) = self { by.name() } else { "onward" }
    }

    fn parse(value: &Value) -> Option<Self> {
        if value == "onward" {
            Some(Self::Onward)
        } else {
            value.as_str()?.parse().ok().map(Self::Toward)
        }
    }
}

impl Object {
    /// The keys of an object in scripts and files.
    pub const KEYS: &[&str] = &[
        "at", "gives", "needs", "takes", "to", "exits", "symbol", "when", "becomes", "toggles",
        "carries", "label", "icon", "color",
    ];

    /// An object that does nothing yet.
    pub fn new(at: Position) -> Self {
        Self { at, ..Self::default() }
    }

    /// Reads an object that has no `at` yet, and the `cell` that goes under it.
    pub fn parse_unplaced(members: &Map<String, Value>) -> Result<(Self, Cell), PuzzleError> {
        let mut object = Self::default();
        let mut under = None;
        for (key, value) in members {
            let given = Given { key, value };
            match key.as_str() {
                "at" => return Err(given.bad("left out, since its position is chosen at random")),
                "cell" => under = given.cell()?,
                _ => object.set(&given, &["cell"], &["at"])?,
            }
        }
        Ok((object, under.unwrap_or(Cell::ZERO)))
    }

    pub(super) fn parse(value: &Value) -> Result<Self, PuzzleError> {
        let wanted =
            r#"an array of maps, each with its position, such as #{at: [0, 2], gives: "key"}"#;
        let members = value.as_object().filter(|_| !value["at"].is_null());
        let mut object = Self::default();
        for (key, value) in members.ok_or_else(|| Given { key: "objects", value }.bad(wanted))? {
            object.set(&Given { key, value }, &[], &[])?;
        }
        Ok(object)
    }

    /// Sets one key. For a mistyped key, the suggestions include `extra_keys` and leave out
    /// `forbidden_keys`.
    pub(crate) fn set(
        &mut self,
        given: &Given,
        extra_keys: &[&str],
        forbidden_keys: &[&str],
    ) -> Result<(), PuzzleError> {
        let place = || given.read("[row, col], counted from 0", position);
        let text = |wanted, fits: fn(&str) -> bool| {
            given.read(wanted, |value| value.as_str().filter(|text| fits(text)).map(str::to_owned))
        };
        match given.key {
            "at" => self.at = place()?.unwrap_or_default(),
            "gives" => self.gives = given.items()?,
            "needs" => self.needs = given.items()?,
            "takes" => self.takes = given.items()?,
            "to" => self.to = place()?,
            "exits" => self.exits = given.moves()?,
            "symbol" => self.symbol = given.read("one character", character)?,
            "when" => self.when = Case::parse_all(given)?,
            "becomes" => self.becomes = given.cell()?,
            "toggles" => self.toggles = text("an item's name", is_item)?,
            "carries" => {
                self.carries =
                    given.read(r#""onward", or a direction such as "R""#, Carry::parse)?
            }
            "label" => self.looks.label = text("a line of text", is_item)?,
            "icon" => self.looks.icon = text("one emoji or character", Looks::is_icon)?,
            "color" => {
                self.looks.color =
                    text(r##"a colour's name, or a code such as "#ff8800""##, Looks::is_color)?
            }
            key => {
                let known =
                    extra_keys.iter().chain(Self::KEYS).filter(|key| !forbidden_keys.contains(key));
                return Err(UnknownName::new("key of an object", key, known).into());
            }
        }
        Ok(())
    }

    /// The object as it is saved.
    pub fn to_json(&self) -> Value {
        let Self {
            at,
            gives,
            needs,
            takes,
            to,
            exits,
            symbol,
            when,
            becomes,
            toggles,
            carries,
            looks,
        } = self;
        let values = [
            pair(*at),
            items_json(gives),
            items_json(needs),
            items_json(takes),
            json!(to.map(pair)),
            json!(exits.map(names)),
            json!(symbol),
            if when.is_empty() { Value::Null } else { when.iter().map(Case::to_json).collect() },
            json!(becomes.map(cell_json)),
            json!(toggles),
            json!(carries.map(Carry::name)),
            json!(looks.label),
            json!(looks.icon),
            json!(looks.color),
        ];
        members(Self::KEYS, values)
    }

    /// Whether it has nothing but its place, not even looks.
    pub fn is_blank(&self) -> bool {
        self.to_json() == Self::new(self.at).to_json()
    }

    /// Whether it refuses a knight who lacks some item.
    pub fn is_door(&self) -> bool {
        !self.needs.is_empty() || !self.takes.is_empty()
    }
}
