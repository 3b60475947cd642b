//! What the characters of a map stand for.

use serde_json::Value;

use crate::puzzle::given::{Given, cell, character, one_character};
use crate::words::{excerpt, typed_value};
use crate::{Cell, Interrupted, Object, Position, PuzzleError};

/// A start that is also a goal. No map has it by chance, as it could a letter or a star.
pub(super) const BOTH_ENDS: char = '◎';

/// The characters of a map. Unless it says otherwise, `.` is 0, `#` a wall, a digit itself, `S` a
/// start, `G` a goal and `◎` both.
///
/// ```
/// use dungeon_core::{Legend, Never, Reader};
///
/// let legend = Legend::parse(&"^=-3".into())?;
/// let level = Reader::default().legend(Some(legend.clone())).read("S^G", &Never)?.into_puzzles().remove(0);
/// assert_eq!(level.min_health(&Never)?, Some(4));
/// assert_eq!(legend.draw(&level, &Never)?, "S^G\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(Vec<(char, Meaning)>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Meaning {
    pub(super) cell: Cell,
    pub(super) is_start: bool,
    pub(super) is_goal: bool,
    /// The object, without its position and its `to`.
    pub(super) object: Option<Object>,
    pub(super) to: Option<char>,
}

/// Why a legend cannot be read, or cannot draw a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LegendError {
    #[error(r#"`legend` must be a map such as #{{"^": -3}}, or text such as "^=-3,*=#", whose keys are single characters, each given once"#)]
    Malformed,
    #[error(
        "the legend's key `{key}` is not a single character; draw the map with one, and give \
         its object this as `icon`"
    )]
    LongKey { key: String },
    #[error("in the legend of `{symbol}`, {cause}")]
    Meaning { symbol: char, cause: PuzzleError },
    #[error("the legend has no character for {what} at {at}")]
    NoCharacter { what: String, at: Position },
    #[error(
        "this map would read back differently, as its spaces would look like an indent; give \
         them another character"
    )]
    Indented,
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

impl Legend {
    /// Reads a map from characters to what they mean, or text such as `^=-3,A=start`.
    pub fn parse(value: &Value) -> Result<Self, LegendError> {
        let mut legend = Self::default();
        match value {
            Value::Object(members) => {
                for (key, meaning) in members {
                    legend.add(key, meaning)?;
                }
            }
            // The reader takes `{}` for an empty list.
            Value::Array(items) if items.is_empty() => {}
            Value::String(text) => legend.add_pairs(text)?,
            _ => return Err(LegendError::Malformed),
        }
        Ok(legend)
    }

    /// Adds the entries of a text such as `^=-3,A=start`. A key may itself be `,` or `=`.
    fn add_pairs(&mut self, mut text: &str) -> Result<(), LegendError> {
        while let Some(first) = text.chars().next() {
            let equals = text[first.len_utf8()..].find('=').ok_or(LegendError::Malformed)?;
            let (key, rest) = text.split_at(first.len_utf8() + equals);
            let (meaning, rest) = rest[1..].split_once(',').unwrap_or((&rest[1..], ""));
            self.add(key, &typed_value(meaning.trim()))?;
            text = rest;
        }
        Ok(())
    }

    fn add(&mut self, key: &str, meaning: &Value) -> Result<(), LegendError> {
        let symbol = one_character(key);
        if symbol.is_none() && key.chars().nth(1).is_some() {
            return Err(LegendError::LongKey { key: excerpt(key) });
        }
        let symbol = symbol.filter(|&symbol| !self.has(symbol)).ok_or(LegendError::Malformed)?;
        let meaning = Meaning::parse(symbol, meaning)
            .map_err(|cause| LegendError::Meaning { symbol, cause })?;
        self.0.push((symbol, meaning));
        Ok(())
    }

    /// Whether it gives this character a meaning of its own.
    pub(super) fn has(&self, symbol: char) -> bool {
        self.0.iter().any(|&(own, _)| own == symbol)
    }

    /// Its own entries, and then the default ones that they do not replace.
    pub(super) fn entries(&self) -> Vec<(char, Meaning)> {
        let plain = Meaning::of(Cell::ZERO);
        let ends = [
            ('S', Meaning { is_start: true, ..plain.clone() }),
            ('G', Meaning { is_goal: true, ..plain.clone() }),
            (BOTH_ENDS, Meaning { is_start: true, is_goal: true, ..plain }),
        ];
        let cells = ".#0123456789"
            .chars()
            .filter_map(|symbol| Some((symbol, Meaning::of(super::cell::from_character(symbol)?))));
        let usual = cells.chain(ends).filter(|(symbol, _)| !self.has(*symbol));
        self.0.iter().cloned().chain(usual).collect()
    }
}

impl Meaning {
    fn of(cell: Cell) -> Self {
        Self { cell, is_start: false, is_goal: false, object: None, to: None }
    }

    fn parse(symbol: char, value: &Value) -> Result<Self, PuzzleError> {
        let mut meaning = Self::of(Cell::ZERO);
        let Some(members) = value.as_object() else {
            meaning.is_start = value == "start";
            meaning.is_goal = value == "goal";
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
                "cell" => meaning.cell = given.cell()?.unwrap_or(Cell::ZERO),
                "is_start" => meaning.is_start = truth()?,
                "is_goal" => meaning.is_goal = truth()?,
                "to" => meaning.to = given.read("a character of the map", character)?,
                "at" | "symbol" => return Err(given.bad("left out, since the map gives it")),
                _ => object.set(&given, &["cell", "is_start", "is_goal"], &["at", "symbol"])?,
            }
        }
        if !object.is_blank() || meaning.to.is_some() {
            meaning.object = Some(Object { symbol: Some(symbol), ..object });
        }
        Ok(meaning)
    }
}
