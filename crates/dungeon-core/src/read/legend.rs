//! What the characters of a map stand for, and the map of a puzzle.

use std::collections::HashMap;

use serde_json::Value;

use crate::puzzle::given::{Given, character};
use crate::words::typed_value;
use crate::{Cell, Grid, Never, Object, Position, Puzzle, PuzzleError, Reader};

/// The characters of a map. Unless it says otherwise, `.` is 0, `#` a wall, a digit itself, `S` a
/// start and `G` a goal.
///
/// ```
/// use dungeon_core::{Legend, Never, Reader};
///
/// let legend = Legend::parse(&"^=-3".into())?;
/// let level = Reader::default().legend(Some(legend.clone())).read("S^G", &Never)?.into_puzzles().remove(0);
/// assert_eq!(level.min_health(&Never)?, Some(4));
/// assert_eq!(legend.draw(&level)?, "S^G\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(Vec<(char, Meaning)>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Meaning {
    pub(super) cell: Cell,
    pub(super) is_start: bool,
    pub(super) is_goal: bool,
    /// Without its place or its `to`.
    pub(super) object: Option<Object>,
    pub(super) to: Option<char>,
}

/// Why a legend cannot be read, or cannot draw a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LegendError {
    #[error(r#"`legend` must be a map such as #{{"^": -3}}, or text such as "^=-3,*=#", whose keys are single characters, each given once"#)]
    Malformed,
    #[error("in the legend of `{symbol}`, {cause}")]
    Meaning { symbol: char, cause: PuzzleError },
    #[error("the legend has no character for {what} at {at}")]
    NoCharacter { what: String, at: Position },
    #[error(
        "this map would read back differently, as its spaces would pass for an indent; give them another character"
    )]
    Indented,
}

impl Legend {
    /// Reads a map from characters to what they mean, or text such as `^=-3,A=start`.
    pub fn parse(value: &Value) -> Result<Self, LegendError> {
        let mut entries = Vec::new();
        let mut add = |symbol: Option<char>, value: &Value| {
            let is_new = |symbol: &char| {
                !symbol.is_control() && entries.iter().all(|(known, _)| known != symbol)
            };
            let symbol = symbol.filter(is_new).ok_or(LegendError::Malformed)?;
            let meaning = Meaning::parse(symbol, value)
                .map_err(|cause| LegendError::Meaning { symbol, cause })?;
            entries.push((symbol, meaning));
            Ok(())
        };
        match value {
            Value::Object(members) => {
                members.iter().try_for_each(|(key, value)| add(key.parse().ok(), value))?
            }
            // The reader takes `{}` for an empty list.
            Value::Array(items) if items.is_empty() => {}
            _ => {
                // A key may itself be a comma or an equals sign.
                let mut rest = value.as_str().ok_or(LegendError::Malformed)?.chars();
                while let Some(symbol) = rest.next() {
                    let symbol = rest.next().filter(|&next| next == '=').map(|_| symbol);
                    add(
                        symbol,
                        &typed_value(
                            String::from_iter(rest.by_ref().take_while(|&next| next != ',')).trim(),
                        ),
                    )?;
                }
            }
        }
        Ok(Self(entries))
    }

    /// Its own entries, and then the usual ones that they leave.
    pub(super) fn entries(&self) -> Vec<(char, Meaning)> {
        let plain = Meaning::of(Cell::ZERO);
        let ends = [
            ('S', Meaning { is_start: true, ..plain.clone() }),
            ('G', Meaning { is_goal: true, ..plain }),
        ];
        let cells = ".#0123456789"
            .chars()
            .filter_map(|symbol| Some((symbol, Meaning::of(super::cell::from_character(symbol)?))));
        let usual =
            cells.chain(ends).filter(|(symbol, _)| self.0.iter().all(|(own, _)| own != symbol));
        self.0.iter().cloned().chain(usual).collect()
    }

    /// The puzzle's map, with a line end after each row.
    pub fn draw(&self, puzzle: &Puzzle) -> Result<String, LegendError> {
        let (entries, grid) = (self.entries(), puzzle.grid());
        // An end that is the default or an edge is known without a character.
        let (rules, lists) = (puzzle.rules(), puzzle.lists().cloned().unwrap_or_default());
        let is_implied = |single: Option<Position>, places: Option<crate::Places>| {
            single.is_none() && places.is_none_or(|places| places.edge().is_some())
        };
        let implied = [is_implied(rules.start, lists.starts), is_implied(rules.goal, lists.goals)];
        // A character to which a teleporter leads may stand only there.
        let leads_to = |object: &Object| {
            let fitting = entries
                .iter()
                .filter(|(_, meaning)| meaning.fits(puzzle, object.at, (false, false)));
            let (_, meaning) = fitting.min_by_key(|(symbol, _)| Some(*symbol) != object.symbol)?;
            Some((object.to?, meaning.to?))
        };
        let landings: HashMap<Position, char> =
            puzzle.objects().iter().filter_map(leads_to).collect();
        let symbol = |at: Position, [starts, goals]: [bool; 2]| {
            let ends = (starts && puzzle.is_start(at), goals && puzzle.is_goal(at));
            let own = puzzle
                .object_at(at)
                .and_then(|object| object.symbol)
                .or(landings.get(&at).copied());
            let fitting = entries.iter().filter(|(_, meaning)| meaning.fits(puzzle, at, ends));
            let is_landing = |symbol| entries.iter().any(|(_, meaning)| meaning.to == Some(symbol));
            fitting
                .map(|&(symbol, _)| symbol)
                .min_by_key(|&symbol| (Some(symbol) != own, is_landing(symbol), symbol == ' '))
        };
        let can_mark =
            |ends: Vec<Position>, marks| ends.into_iter().all(|at| symbol(at, marks).is_some());
        let starts = !implied[0] || can_mark(puzzle.starts(), [true, !implied[1]]);
        let marks = [starts, !implied[1] || can_mark(puzzle.goals(), [starts, true])];
        let mut text = String::new();
        for at in grid.positions(|_| true) {
            let missing = || {
                let what = match puzzle.object_at(at) {
                    Some(_) => "the object".to_owned(),
                    None if marks[0] && puzzle.is_start(at) => format!("a start on {}", grid[at]),
                    None if marks[1] && puzzle.is_goal(at) => format!("a goal on {}", grid[at]),
                    None => format!("the {}", grid[at]),
                };
                LegendError::NoCharacter { what, at }
            };
            text.push(symbol(at, marks).ok_or_else(missing)?);
            text.extend((at.col + 1 == grid.cols()).then_some('\n'));
        }
        // Each teleporter must lead where it did.
        let rows = Vec::from_iter(text.lines().map(|row| (0, row)));
        let drawn = super::map::objects_of(&rows, self).unwrap_or_default();
        let is_astray = |&(index, object): &(usize, &Object)| {
            drawn.get(index).is_none_or(|drawn| drawn.to != object.to)
        };
        match puzzle
            .objects()
            .iter()
            .enumerate()
            .filter(|(_, object)| object.to.is_some())
            .find(is_astray)
        {
            Some((_, object)) => Err(LegendError::NoCharacter {
                what: "the end of the teleporter".to_owned(),
                at: object.at,
            }),
            None => self.unmistakable(text, grid),
        }
    }

    /// The map, after a line with its size if it could pass for something else, such as a number.
    fn unmistakable(&self, map: String, grid: &Grid) -> Result<String, LegendError> {
        let reader = Reader::default().legend((!self.0.is_empty()).then(|| self.clone()));
        let reads_back = |text: &String| {
            reader
                .read(text.as_str(), &Never)
                .is_ok_and(|reading| reading.entries()[0].puzzle().grid() == grid)
        };
        let sized = format!("{} {}\n{map}", grid.rows(), grid.cols());
        [map, sized].into_iter().find(reads_back).ok_or(LegendError::Indented)
    }
}

impl Meaning {
    fn of(cell: Cell) -> Self {
        Self { cell, is_start: false, is_goal: false, object: None, to: None }
    }

    fn parse(symbol: char, value: &Value) -> Result<Self, PuzzleError> {
        let cell = |value: &Value| {
            if value == "#" {
                Some(Cell::WALL)
            } else {
                Cell::new(crate::Answer::from_json(value)?.number()?).ok()
            }
        };
        let mut meaning = Self::of(Cell::ZERO);
        let Some(members) = value.as_object() else {
            (meaning.is_start, meaning.is_goal) = (value == "start", value == "goal");
            if !meaning.is_start && !meaning.is_goal {
                let wanted = r##"a cell's number, "#", "start", "goal" or an object"##;
                meaning.cell = cell(value)
                    .ok_or_else(|| Given { key: &symbol.to_string(), value }.bad(wanted))?;
            }
            return Ok(meaning);
        };
        let mut object = Object::default();
        for (key, value) in members {
            let given = Given { key, value };
            let truth =
                || given.read("true or false", Value::as_bool).map(|truth| truth == Some(true));
            match key.as_str() {
                "cell" => {
                    meaning.cell =
                        given.read("a whole number within ±10⁹", cell)?.unwrap_or(Cell::ZERO)
                }
                "is_start" => meaning.is_start = truth()?,
                "is_goal" => meaning.is_goal = truth()?,
                "to" => meaning.to = given.read("a character of the map", character)?,
                "at" | "symbol" => return Err(given.bad("left out, since the map gives it")),
                _ => object.set(&given)?,
            }
        }
        if object != Object::default() || meaning.to.is_some() {
            meaning.object = Some(Object { symbol: Some(symbol), ..object });
        }
        Ok(meaning)
    }

    fn fits(&self, puzzle: &Puzzle, at: Position, ends: (bool, bool)) -> bool {
        let bare = |object: &Object| Object { at, to: None, symbol: None, ..object.clone() };
        let object = puzzle.object_at(at);
        (self.cell, (self.is_start, self.is_goal)) == (puzzle.grid()[at], ends)
            && self.object.as_ref().map(bare) == object.map(bare)
            && self.to.is_some() == object.is_some_and(|object| object.to.is_some())
    }
}
