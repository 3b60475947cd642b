//! What can be wrong with an input.

use std::fmt;

use super::decode::UNDECODED;
use crate::words::{counted, excerpt};
use crate::{GridError, Interrupted, PuzzleError, UnknownName};

/// A fault in the input, with its place if it has one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    place: Option<(usize, usize)>,
    fault: Box<ReadFault>,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.fault.fmt(f)
    }
}

impl ReadError {
    /// The line and the column, both counted from 1.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place
    }

    /// What is wrong.
    pub fn fault(&self) -> &ReadFault {
        &self.fault
    }
}

/// What is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ReadFault {
    #[error("the input is empty")]
    Empty,
    #[error("this is not UTF-8 text; save it as UTF-8, and from a spreadsheet as CSV")]
    Binary,
    #[error("some of this is not UTF-8; save the file as UTF-8")]
    Undecodable,
    #[error("found no grid; write one as [[1,2],[3,4]], or as a table with a row on each line")]
    NoGrid,
    #[error("expected {wanted}, found {found}")]
    Expected { wanted: &'static str, found: String },
    #[error("the input ends before this `{opener}` is closed")]
    Unclosed { opener: char },
    #[error("the brackets are nested more than {limit} deep")]
    TooDeep { limit: usize },
    #[error("a cell is empty; write 0, or # for a wall")]
    EmptyCell,
    #[error(
        "the first cell is empty; if the first row and column are labels, save the table without \
         them (in pandas: header=False, index=False)"
    )]
    EmptyCorner,
    #[error("{text} is not a whole number")]
    Fraction { text: String },
    #[error("{text} is out of range: a cell lies within ±1,000,000,000")]
    OutOfRange { text: String },
    #[error(
        "{text} could have decimals or a thousands separator; write the number without its comma \
         or point"
    )]
    AmbiguousNumber { text: String },
    #[error(
        "the no-break space in `{text}` could separate thousands or cells; remove it for one \
         number, or write a plain space for two"
    )]
    AmbiguousSpace { text: String },
    #[error(transparent)]
    Doubt(#[from] super::Doubt),
    #[error(
        "a `grid` with no negative cell and no health could be any of the problems; choose with \
         --problem min_path_sum, safe_walk, unique_paths or dungeon, or in a script with \
         #{{problem: \"min_path_sum\"}}"
    )]
    UnknownProblem,
    #[error(
        "the {number} after this grid could be a health or the answer; write `health = \
         {number}` or `Output: {number}`, or choose --problem safe_walk"
    )]
    UnnamedNumber { number: i64 },
    #[error("`{text}` is not a rule; write a rule as in `health = 2`, or put // before a comment")]
    NoSuchRule { text: String },
    #[error(
        "`{key}` is given for only some of the grids, and could be meant for all; give it for each \
         one, or as a flag, or put `Input:` before each puzzle"
    )]
    RuleForSome { key: &'static str },
    #[error(
        "every row begins with a space, which could be an indent or a cell; remove an indent, or \
         give the rows as a list of strings"
    )]
    AmbiguousIndent,
    #[error("this row has {}, but the rows above it have {expected}", counted(found, "cell"))]
    Ragged { found: usize, expected: usize },
    #[error("this row has {}, but the size line says {expected}", counted(found, "cell"))]
    WrongWidth { found: usize, expected: usize },
    #[error("the size line promises {expected} {things}, but {found} follow")]
    WrongCount { things: &'static str, found: usize, expected: usize },
    #[error(
        "this could be {first} or {second}; choose with --format {0} or --format {1}, \
         or in a script with #{{format: \"{0}\"}}", formats[0].name(), formats[1].name()
    )]
    Ambiguous { first: String, second: String, formats: [super::Format; 2] },
    #[error("found {} for {}", counted(found, "answer"), counted(expected, "grid"))]
    AnswerCount { found: usize, expected: usize },
    #[error(
        "the map has {character:?}, which needs a legend: say what it is, as in --legend \
         '{character}=-3' or '{character}=#', or in a script #{{legend: #{{{:?}: -3}}}}", character.to_string()
    )]
    NotInLegend { character: char },
    #[error(
        "`{symbol}` teleports to `{end}`, which appears {}; it must appear once, or twice if it \
         is the teleporter's own character",
        counted(count, "time")
    )]
    TeleporterEnd { symbol: char, end: char, count: usize },
    #[error("a legend needs a map, but this grid is written in numbers")]
    LegendWithoutMap,
    #[error(transparent)]
    Legend(#[from] super::LegendError),
    #[error("this is {name}, which cannot be read; {advice}")]
    Foreign { name: &'static str, advice: &'static str },
    #[error("`{key}` does not fit the grid, which is {rows}×{cols}; write it as a list of rows")]
    WrongSize { key: String, rows: usize, cols: usize },
    #[error(
        "`{key}` is outside the list of puzzles; put it in each of them, or give it when loading"
    )]
    SharedRule { key: &'static str },
    #[error("`{key}` is given twice for one puzzle")]
    Duplicate { key: String },
    #[error(
        "this puzzle was saved in format version {version}, and this release reads version 1; \
         upgrade dungeon to open it"
    )]
    LaterVersion { version: i64 },
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

/// A fault at a byte of the text. Lines are counted only if it is reported.
#[derive(Debug)]
pub(super) struct LocatedError {
    at: Option<usize>,
    fault: Box<ReadFault>,
}

pub(super) type Read<T> = Result<T, LocatedError>;

impl LocatedError {
    pub(super) fn at(at: usize, fault: impl Into<ReadFault>) -> Self {
        Self { at: Some(at), fault: Box::new(fault.into()) }
    }

    pub(super) fn expected(at: usize, wanted: &'static str, found: impl fmt::Display) -> Self {
        let found = format!("`{}`", excerpt(&found.to_string()));
        Self::at(at, ReadFault::Expected { wanted, found })
    }

    /// A fault in building a grid, told in terms of the text.
    pub(super) fn in_row(at: usize, error: GridError) -> Self {
        match error {
            GridError::Ragged { found, expected, .. } => {
                Self::at(at, ReadFault::Ragged { found, expected })
            }
            other => Self::at(at, other),
        }
    }

    pub(super) fn is_doubt(&self) -> bool {
        matches!(*self.fault, ReadFault::Doubt(_))
    }

    pub(super) fn moved_to(self, at: usize) -> Self {
        Self { at: Some(at), ..self }
    }

    pub(super) fn unplaced(self) -> ReadError {
        ReadError { place: None, fault: self.fault }
    }

    pub(super) fn locate(self, text: &str) -> ReadError {
        let Some(at) = self.at.map(|at| text.floor_char_boundary(at)) else {
            return self.unplaced();
        };
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or("");
        let line_number = 1 + count_lines(&text[..at]);
        // Whatever else is wrong with this line, the bytes that were lost are the likely cause.
        let (before, fault) = match line.find(UNDECODED) {
            Some(offset) => (&line[..offset], Box::new(ReadFault::Undecodable)),
            None => (&text[line_start..at], self.fault),
        };
        ReadError { place: Some((line_number, 1 + before.chars().count())), fault }
    }
}

impl<F: Into<ReadFault>> From<F> for LocatedError {
    fn from(fault: F) -> Self {
        Self { at: None, fault: Box::new(fault.into()) }
    }
}

pub(super) fn count_lines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
