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
    #[error(
        "the legend's key `{key}` is not a single character; draw the map with one, and give its object this as `icon`"
    )]
    LongKey { key: String },
    #[error("in the legend of `{symbol}`, {cause}")]
    Meaning { symbol: char, cause: PuzzleError },
    #[error("the legend has no character for {what} at {at}")]
    NoCharacter { what: String, at: Position },
    #[error(
        "this map would read back differently, as its spaces would pass for an indent; give them another character"
    )]
    Indented,
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

impl Legend {
    /// Reads a map from characters to what they mean, or text such as `^=-3,A=start`.
    pub fn parse(value: &Value) -> Result<Self, LegendError> {
        let mut entries = Vec::new();
        let mut add = |key: &str, value: &Value| {
            let symbol = one_character(key);
            if symbol.is_none() && key.chars().nth(1).is_some() {
                return Err(LegendError::LongKey { key: excerpt(key) });
            }
            let is_new = |symbol: &char| entries.iter().all(|(known, _)| known != symbol);
            let symbol = symbol.filter(is_new).ok_or(LegendError::Malformed)?;
            let meaning = Meaning::parse(symbol, value)
                .map_err(|cause| LegendError::Meaning { symbol, cause })?;
            entries.push((symbol, meaning));
            Ok::<_, LegendError>(())
        };
        match value {
            Value::Object(members) => {
                members.iter().try_for_each(|(key, value)| add(key, value))?
            }
            // The reader takes `{}` for an empty list.
            Value::Array(items) if items.is_empty() => {}
            _ => {
                // A key may itself be a comma or an equals sign.
                let mut rest = value.as_str().ok_or(LegendError::Malformed)?.chars();
                while let Some(symbol) = rest.next() {
                    if !rest.as_str().contains('=') {
                        return Err(LegendError::Malformed);
                    }
                    let key =
                        [symbol].into_iter().chain(rest.by_ref().take_while(|&next| next != '='));
                    add(
                        &String::from_iter(key),
                        &typed_value(
                            String::from_iter(rest.by_ref().take_while(|&next| next != ',')).trim(),
                        ),
                    )?;
                }
            }
        }
        Ok(Self(entries))
    }

    /// Whether it gives this character a meaning of its own.
    pub(super) fn has(&self, symbol: char) -> bool {
        self.0.iter().any(|&(own, _)| own == symbol)
    }

    /// Its own entries, and then the usual ones that they leave.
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
