//! The one reader of puzzles: for files, for text in scripts, and for pastes.
//!
//! The text is first put into plain characters. Its look then decides which of three readers takes
//! it. Each yields drafts, which become puzzles once the caller's rules are added. Where a text has
//! two readings, the reader refuses it and names both (see [`Doubt`]).
//!
//! # Grammar
//!
//! ```text
//! input      = map | listing | layout
//! cell       = whole number, such as -3, +3, 3.0, 3e2, 1_000 or 3L | "#"
//!
//! (* If there is a legend, or only digits, ".", "#", "S" and "G". See `map`. *)
//! map        = [ size line ] row of characters { newline row of characters }
//!
//! (* If there is data in brackets. See `listing`. *)
//! listing    = { [ name [ "=" | ":" ] ] value | skipped word | comment }
//! name       = grid name | rule key | "Input" | "Output" | "Expected" | "version"
//! value      = number | string | word | list | object
//! list       = [ constructor, such as vec! or np.array ] open { value [ "," ] } close
//!            | "[" cells { ( ";" | newline ) cells } "]"
//! object     = [ "#" ] "{" { key ":" value [ "," ] } "}"
//!
//! (* Anything else. See `layout`. *)
//! layout     = ( table | sized | digits ) with settings and comments on any lines
//! table      = { title } row { newline row }
//! row        = field { separator field }
//! field      = cell, perhaps quoted, or marked with "(K)" or "(P)"
//! separator  = "|" | ";" | tab | "," | spaces
//! sized      = [ count of grids ] { rows cols newline table } | side newline table
//! digits     = [ size line ] { line of digits, "." and "#" }
//! setting    = ( rule key | "Output" | "Expected" ) [ "=" | ":" ] text
//! comment    = ( "//" | "#" ) text
//! ```

mod cell;
mod decode;
mod doubt;
mod draft;
mod drawing;
mod error;
mod foreign;
mod layout;
mod legend;
mod listing;
mod map;
mod names;
mod note;
mod thousands;

pub use decode::{Decoded, decode};
pub use doubt::Doubt;
pub use error::{ReadError, ReadFault};
pub use layout::Format;
pub use legend::{Legend, LegendError};
pub use note::Note;

use serde::de::IgnoredAny;

use self::draft::Drafts;
use self::error::{Read, count_lines};
use crate::interrupt::InterruptPoll;
use crate::typography::plain_except;
use crate::{Grid, Interrupt, Puzzle, Rule};

/// Reads puzzles from text in any of the forms in which people hold them.
///
/// ```
/// use dungeon_core::{Never, Problem, Reader};
///
/// let reading = Reader::default().read("Input: grid = [[1,0,1],[1,0,0]], health = 2", &Never)?;
/// assert_eq!(reading.entries()[0].puzzle().problem(), Problem::SafeWalk);
/// # Ok::<(), dungeon_core::ReadError>(())
/// ```
///
/// # Complexity
/// Time and memory are linear in the text.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    rules: Vec<Rule>,
    legend: Option<Legend>,
    /// The format that the caller chose, which also settles every [`Doubt`].
    format: Option<Format>,
    /// The format that the file's name implies.
    implied_format: Option<Format>,
}

impl Reader {
    /// Rules that override those of the input.
    #[must_use]
    pub fn rules(self, rules: impl Into<Vec<Rule>>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// With a legend, the text is a map, or JSON that holds one as a list of strings.
    #[must_use]
    pub fn legend(self, legend: Option<Legend>) -> Self {
        Self { legend, ..self }
    }

    /// The layout of a text without brackets, or `None` to tell it from the text.
    #[must_use]
    pub fn format(self, format: Option<Format>) -> Self {
        Self { format, ..self }
    }

    /// Takes the format from a file's name, unless one was chosen: a `.csv` is a table.
    #[must_use]
    pub fn for_file(self, name: &str) -> Self {
        let implied_format = name.to_lowercase().ends_with(".csv").then_some(Format::Table);
        Self { implied_format, ..self }
    }

    /// Reads one or more puzzles. A `String` is taken over, so that a large text is never copied.
    pub fn read(
        &self,
        text: impl Into<String>,
        interrupt: &dyn Interrupt,
    ) -> Result<Reading, ReadError> {
        let mut text = text.into();
        if !text.is_ascii() && self.legend.is_none() && !is_json(&text) {
            thousands::refuse_ambiguous(&text).map_err(|error| error.locate(&text))?;
        }
        // The strings of JSON and the characters of a legend are kept as they are.
        if text.is_ascii() || !is_json(&text) {
            let is_symbol = |c| self.legend.as_ref().is_some_and(|legend| legend.has(c));
            text = plain_except(text, is_symbol).into_owned();
        } else if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        self.read_plain(&text, &mut InterruptPoll::new(interrupt))
            .map_err(|error| error.locate(&text))
    }

    fn read_plain(&self, text: &str, poll: &mut InterruptPoll) -> Read<Reading> {
        if text.trim().is_empty() {
            return Err(ReadFault::Empty.into());
        }
        if text.bytes().take(1024).any(|byte| byte < b'\t') {
            return Err(ReadFault::Binary.into());
        }
        match foreign::refuse(text) {
            // In valid JSON, what looks like another format may only be part of a name.
            Err(foreign) if is_json(text) => self.read_any(text, poll).map_err(|_| foreign.into()),
            Err(foreign) => Err(foreign.into()),
            Ok(()) => self.read_any(text, poll),
        }
    }

    fn read_any(&self, text: &str, poll: &mut InterruptPoll) -> Read<Reading> {
        let mut drafts = Drafts::with(self.legend.clone());
        drafts.has_chosen_format = self.format.is_some();
        let format = self.format.or(self.implied_format);
        let is_map = match &self.legend {
            Some(legend) => {
                let is_opener = |c: char| "[{".contains(c) && !legend.has(c);
                !(text.trim_start().starts_with(is_opener) || text.contains('"') && is_json(text))
            }
            None => format != Some(Format::Table) && map::is_plain(text),
        };
        if is_map {
            map::read_text(text, &mut drafts, poll)?;
        } else if listing::is_listing(text) {
            listing::read(text, &mut drafts, poll)?;
        } else if format.is_none() && map::lacks_legend(text) {
            map::read_text(text, &mut drafts, poll)?;
        } else if let Err(error) = layout::read(text, format, &mut drafts, poll) {
            if error.is_doubt() {
                return Err(error);
            }
            return Err(map::fault(text, poll).unwrap_or(error));
        }
        self.finish(text, drafts, poll)
    }

    /// The puzzle that a grid from elsewhere makes under these rules.
    pub fn read_grid(&self, grid: Grid) -> Result<Reading, ReadError> {
        let mut drafts = Drafts::with(self.legend.clone());
        let added = drafts.grid(0, None, grid);
        added
            .and_then(|()| self.finish("", drafts, &mut InterruptPoll::new(&crate::Never)))
            .map_err(|error| error.unplaced())
    }

    fn finish(&self, text: &str, mut drafts: Drafts, poll: &mut InterruptPoll) -> Read<Reading> {
        let mut line = 1;
        let mut counted_to = 0;
        let mut entries = Vec::new();
        let all = drafts.take_all()?;
        draft::refuse_rule_for_some(&all, &self.rules)?;
        for draft in all {
            let at = draft.at.max(counted_to);
            line += count_lines(&text[counted_to..at]);
            counted_to = at;
            let name = draft.name.clone();
            let puzzle = draft.into_puzzle(&self.rules, |note| drafts.note(note))?;
            entries.push(ReadPuzzle { puzzle, line, name });
            poll.advance(64)?;
        }
        if entries.is_empty() {
            return Err(ReadFault::NoGrid.into());
        }
        let line_of = |at| 1 + count_lines(&text[..at]);
        let (notes, note_lines) =
            drafts.notes.into_iter().map(|(note, at)| (note, at.map(line_of))).unzip();
        Ok(Reading { entries, notes, note_lines })
    }
}

/// Whether the text is one or more lists or objects of valid JSON.
fn is_json(text: &str) -> bool {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).trim_ascii_start();
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    text.starts_with(['[', '{']) && values.all(|value| value.is_ok())
}

/// The puzzles of an input, of which there is at least one.
#[derive(Clone, Debug)]
pub struct Reading {
    entries: Vec<ReadPuzzle>,
    notes: Vec<Note>,
    note_lines: Vec<Option<usize>>,
}

impl Reading {
    /// The puzzles, in the order of the input.
    pub fn entries(&self) -> &[ReadPuzzle] {
        &self.entries
    }

    /// The choices that the reader had to make.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Each note with its message, which begins with its line if it has one.
    pub fn messages(&self) -> impl Iterator<Item = (&Note, String)> {
        self.notes.iter().zip(&self.note_lines).map(|(note, line)| {
            (note, line.map_or_else(|| note.to_string(), |line| format!("line {line}: {note}")))
        })
    }

    /// The puzzles alone.
    pub fn into_puzzles(self) -> Vec<Puzzle> {
        self.entries.into_iter().map(|entry| entry.puzzle).collect()
    }
}

/// A puzzle, and how it stood in the input.
#[derive(Clone, Debug)]
pub struct ReadPuzzle {
    puzzle: Puzzle,
    line: usize,
    name: Option<String>,
}

impl ReadPuzzle {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The line on which its grid begins, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The name that the input gave its grid.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}
